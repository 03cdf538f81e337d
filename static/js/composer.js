// The form in which a move is put together. The server redraws it, with its odds, on each change and push.
import { all, announce, byId, latestOnly, memory, morph, OFFLINE, on, onClick, toast } from "./page.js";

const composer = byId("composer");
const askForForm = latestOnly();
let offer = null;

const form = () => composer.firstElementChild;
const choices = () => new URLSearchParams(new FormData(form()));

export const composing = () => offer !== null;

export function close() {
  offer = null;
  memory.set("composer", null);
  composer.replaceChildren();
  announce("drawn");
  announce("composed");
}

async function load(fields) {
  const reply = await askForForm("compose", fields);
  if (offer !== fields.get("offer")) return;
  if (reply?.ok) {
    const opening = !form();
    morph(composer, reply.text);
    // The server does not echo text, so that it can never overwrite what is being typed.
    for (const input of opening ? all("input:not([type])", composer) : []) input.value = fields.get(input.name) ?? "";
    memory.set("composer", choices().toString());
    announce("composed");
  } else if (!form()) {
    close();
    toast(reply?.text ?? OFFLINE);
  } else if (reply?.status === 409) {
    byId("compose-problem").textContent = reply.text;
    byId("compose-confirm").disabled = true;
  }
}

export function open(fields) {
  close();
  offer = fields.get("offer");
  return load(fields);
}

/** The inputs that can be chosen by clicking a piece on the board, in the order of the form. */
export const boardInputs = () => all("[data-on-board] input", composer);

/** Puts a unit or a tile into the field that takes any place. The server says if it will not do. */
export function pickPlace(value) {
  const field = composer.querySelector("[data-anywhere]");
  if (!field) return;
  const listed = all("input", field).find((input) => input.value === value);
  if (listed) return listed.click();
  const fields = choices();
  fields.set(field.dataset.anywhere, value);
  load(fields);
}

onClick("[data-offer]", async (button) => {
  await open(new URLSearchParams({ offer: button.dataset.offer }));
  // The button has just been hidden, and would take the keyboard's place with it.
  form()?.querySelector("input:checked, button:last-child:enabled, [data-back]")?.focus({ preventScroll: true });
});
function goBack() {
  const opener = byId(`move-${offer}`);
  close();
  opener?.focus({ preventScroll: true });
}

onClick("[data-back]", goBack);
// It is not a submit button until clicked, so that Enter in a text field still means Confirm.
onClick("[data-sets]", ({ dataset }) => {
  const submitter = Object.assign(document.createElement("button"), { name: dataset.sets, value: true, hidden: true });
  form().append(submitter);
  form().requestSubmit(submitter);
  submitter.remove();
});
composer.addEventListener("keydown", (event) => event.key === "Escape" && !event.isComposing && goBack());
composer.addEventListener("input", () => memory.set("composer", choices().toString()));
composer.addEventListener("change", () => form() && load(choices()));
on("pushed", () => form() && load(choices()));
on("sent", (sent) => sent === form() && close());

if (memory.get("composer")) open(new URLSearchParams(memory.get("composer")));
