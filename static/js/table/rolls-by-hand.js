// The dialog that adjusts a coming roll, or rolls again or cancels a past one. It is loaded when first opened.
import { keep } from "../forms/form-drafts.js";
import { all, ask, byId, morph, OFFLINE, on, onClick, toast } from "../page.js";

const dialog = byId("help-dialog");
const isOpen = () => dialog.open && byId("rolls-by-hand");

/** The button is on a roll's line in the log, in the form of a move, or anywhere else. */
export async function open(button) {
  const line = button.closest(".roll");
  const entry = line?.closest(".entry");
  const query = line ? `?seq=${entry.dataset.seq}&line=${all(".roll", entry).indexOf(line)}` : "";
  const move = button.closest(".composer");
  const reply = await ask(`rolls${query}`, new URLSearchParams(move ? new FormData(move) : {}));
  if (!reply?.ok) return toast(reply?.text ?? OFFLINE);
  byId("help-dialog-contents").replaceChildren();
  await morph(byId("help-dialog-contents"), reply.text);
  // What was typed before comes back, but the roll is the one that was pointed at now.
  const pointedAt = (name) => byId("adjust-roll").querySelector(`[name=${name}] [selected]`)?.value;
  if (byId("adjust-roll") && pointedAt("kind")) choose(pointedAt("whose"), pointedAt("kind"));
  dialog.showModal();
  byId("help-dialog-title").focus();
}

function choose(whose, kind) {
  const form = byId("adjust-roll");
  form.elements.whose.value = whose;
  form.elements.kind.value = kind;
  keep(form);
  markChosen();
}

function markChosen() {
  const { whose, kind } = byId("adjust-roll").elements;
  for (const chip of all("#adjust-roll [data-whose]")) {
    chip.setAttribute("aria-pressed", chip.dataset.whose === whose.value && chip.dataset.kind === kind.value);
  }
}

onClick("#adjust-roll [data-whose]", ({ dataset }) => choose(dataset.whose, dataset.kind));
onClick("#adjust-roll [data-step]", ({ dataset, form }) => {
  form.elements.modifier.stepUp(Number(dataset.step));
  keep(form);
});
dialog.addEventListener("change", () => byId("adjust-roll") && markChosen());

// The page's own message would be behind the dialog.
on("toast", (sentence) => {
  if (isOpen()) byId("rolls-problem").textContent = sentence;
});
on("sent", () => {
  if (!isOpen()) return;
  byId("adjust-roll")?.reset();
  dialog.close();
});
