// The GM's form for a handout, with its preview. A draft is kept until it is saved.
import { byId, latestOnly, memory, on, onClick } from "./page.js";

const FIELDS = ["handout", "title", "text", "picture"];
const [dialog, form] = [byId("editing"), byId("handout-form")];
const askForPreview = latestOnly();
const draftName = (id) => `handout ${id}`;
const typed = () => Object.fromEntries(FIELDS.map((name) => [name, form.elements[name].value]));

async function preview() {
  const { title, text, picture } = typed();
  const image = form.querySelector(".preview img");
  form.querySelector(".preview h2").textContent = title;
  image.hidden = byId("drop-picture").hidden = !picture;
  if (picture && !image.src.endsWith(picture)) image.src = `pictures/${picture}`;
  const reply = await askForPreview("preview", new URLSearchParams({ text }));
  if (reply?.ok) form.querySelector(".preview .prose").innerHTML = reply.text;
}

function changed() {
  memory.set(draftName(typed().handout), typed());
  preview();
}

function setPicture(name) {
  form.elements.picture.value = name;
  changed();
}

onClick("[data-edit-handout]", (button) => {
  const stored = JSON.parse(button.dataset.editHandout || '{"handout": 0}');
  const values = memory.get(draftName(stored.handout)) ?? stored;
  for (const name of FIELDS) form.elements[name].value = values[name] ?? "";
  for (const problem of form.querySelectorAll(".problem")) problem.textContent = "";
  dialog.showModal();
  preview();
});
onClick("#stop-editing", () => dialog.close());
onClick("#drop-picture", () => setPicture(""));
form.addEventListener("input", (event) => event.target.type !== "file" && changed());
on("uploaded", setPicture);
on("uploading", (busy) => {
  form.querySelector(".primary").disabled = busy;
});
// A toast would be behind the dialog.
on("toast", (sentence) => {
  byId("handout-problem").textContent = sentence;
});
on("sent", (sent) => {
  if (sent !== form) return;
  memory.set(draftName(typed().handout), null);
  dialog.close();
});
