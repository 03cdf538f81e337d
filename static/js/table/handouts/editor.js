// The GM's form for a handout, with its preview. Each handout has its own draft, until that is saved or discarded.
import { hasDraft, keep, restore } from "../../forms/form-drafts.js";
import { all, byId, latestOnly, on, onClick } from "../../page.js";

const FIELDS = ["handout", "title", "text", "picture"];
const [dialog, form] = [byId("editing"), byId("handout-form")];
const askForPreview = latestOnly();
const typed = () => Object.fromEntries(FIELDS.map((name) => [name, form.elements[name].value]));
// The handout as the table holds it, in JSON.
let stored = "";

async function preview() {
  const { title, text, picture } = typed();
  const image = form.querySelector(".preview img");
  form.querySelector(".preview h2").textContent = title;
  image.hidden = byId("drop-picture").hidden = !picture;
  if (picture && !image.src.endsWith(picture)) image.src = `pictures/${picture}`;
  const reply = await askForPreview("preview", new URLSearchParams({ text }));
  if (reply?.ok) form.querySelector(".preview .prose").innerHTML = reply.text;
}

function setPicture(name) {
  form.elements.picture.value = name;
  keep(form);
  preview();
}

const handoutIn = (json) => JSON.parse(json || '{"handout": 0}');
const draftName = ({ handout }) => `handout ${handout}`;

function markDrafts() {
  for (const button of all("[data-edit-handout]")) {
    button.toggleAttribute("data-ui-drafted", hasDraft(draftName(handoutIn(button.dataset.editHandout))));
  }
}

function fill(json) {
  stored = json;
  const values = handoutIn(json);
  form.dataset.draft = draftName(values);
  for (const name of FIELDS) {
    const value = values[name] ?? "";
    Object.assign(form.elements[name], { defaultValue: value, value });
  }
  restore(form);
  preview();
}

onClick("[data-edit-handout]", (button) => {
  fill(button.dataset.editHandout);
  for (const problem of form.querySelectorAll(".problem")) problem.textContent = "";
  dialog.showModal();
});
// It may be edited on another device while it is open here.
on("pushed", () => {
  markDrafts();
  const button = dialog.open && byId(`handout-${typed().handout}`)?.querySelector("[data-edit-handout]");
  if (button && button.dataset.editHandout !== stored) fill(button.dataset.editHandout);
});
onClick("#stop-editing, #discard-handout", () => dialog.close());
onClick("#drop-picture", () => setPicture(""));
form.addEventListener("input", (event) => event.target.type !== "file" && preview());
// The fields change only after this event.
form.addEventListener("reset", () => setTimeout(preview));
dialog.addEventListener("close", markDrafts);
on("uploaded", setPicture);
on("uploading", (busy) => {
  form.querySelector(".primary").disabled = busy;
});
// A toast would be behind the dialog.
on("toast", (sentence) => {
  byId("handout-problem").textContent = sentence;
});
on("sent", (sent) => sent === form && dialog.close());
