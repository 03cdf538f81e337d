// Pasting cards: the server reads them as they are typed, and sends the preview.

import { leaving } from "../forms/form-drafts.js";
import { ask, byId, latestOnly, morph, newId, OFFLINE } from "../page.js";

const PAUSE_MS = 350;
const form = byId("paste");
const address = location.pathname + location.search;
const askForPreview = latestOnly();
let commandId, timer;

const fields = (more) => new URLSearchParams({ ...Object.fromEntries(new FormData(form)), ...more });

function showProblem(reply) {
  byId("paste-problem").textContent = reply?.ok ? "" : (reply?.text ?? OFFLINE);
}

async function preview() {
  const reply = await askForPreview(address, fields({ do: "preview" }));
  showProblem(reply);
  if (reply?.ok) morph(byId("pasted-cards"), reply.text);
}

form.addEventListener("input", () => {
  commandId = undefined;
  clearTimeout(timer);
  timer = setTimeout(preview, PAUSE_MS);
});

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const button = event.submitter;
  // Sending the same text again, after a lost reply, must not bring the army twice.
  commandId ??= newId();
  clearTimeout(timer);
  button.disabled = true;
  const reply = await ask(address, fields({ do: button.value, id: commandId }));
  if (reply?.ok) {
    // The opponent may decline an army, and its text is then wanted again.
    if (button.value !== "use") leaving(form);
    location.assign(reply.text);
  } else {
    await preview();
    showProblem(reply);
  }
  button.disabled = false;
});

// A draft may have come back.
if (form.elements.text.value) preview();
