// Sends the forms of the house rules' pages, and has the server draw the editor again after each change.
import { ask, byId, latestOnly, OFFLINE, onClick, tabMemory, toast } from "../page.js";

const editor = byId("rule");
const draftName = `house rule ${location.pathname}${location.search}`;
const askLatest = latestOnly();
const fieldsOf = (form) => new URLSearchParams(new FormData(form));

function refuse(reply) {
  const sentence = reply?.text ?? OFFLINE;
  if (editor) byId("refusal").textContent = sentence;
  else toast(sentence);
}

function keepDraft() {
  tabMemory.set(draftName, `${fieldsOf(editor)}`);
}

/** Leaves alone the parts that are as they were, so that a click which is under way still lands. */
function show(html) {
  const fields = byId("rule-fields");
  const focused = document.activeElement;
  const place = [...document.getElementsByName(focused.name)].indexOf(focused);
  const fresh = [...Object.assign(document.createElement("template"), { innerHTML: html }).content.children];
  const kept = fresh.map((part) => [...fields.children].find((old) => old.isEqualNode(part)) ?? part);
  for (const old of [...fields.children]) if (!kept.includes(old)) old.remove();
  kept.forEach((part, index) => {
    if (fields.children[index] !== part) fields.insertBefore(part, fields.children[index] ?? null);
  });
  if (!focused.isConnected) document.getElementsByName(focused.name)[place]?.focus({ preventScroll: true });
}

/** `button` is one that adds or removes an effect. */
async function redraw(button, fields = fieldsOf(editor)) {
  const asSent = `${fieldsOf(editor)}`;
  if (button) fields.set(button.name, button.value);
  const reply = await askLatest(editor.dataset.redraw, fields);
  if (!reply?.ok) return refuse(reply);
  // Something else has been typed meanwhile, and the reply would overwrite it.
  if (asSent !== `${fieldsOf(editor)}`) return redraw(button);
  show(reply.text);
  byId("refusal").textContent = "";
  keepDraft();
}

document.addEventListener("submit", async (event) => {
  if (event.target.method !== "post") return;
  event.preventDefault();
  const reply = await ask(event.target.getAttribute("action"), fieldsOf(event.target));
  if (!reply?.ok) return refuse(reply);
  tabMemory.set(draftName, null);
  location.assign(reply.text);
});

if (editor) {
  editor.addEventListener("input", keepDraft);
  editor.addEventListener("change", ({ target }) => target.matches("textarea") || redraw());
  onClick('[name="add"], [name="remove"]', (button) => redraw(button));
  onClick("#start-again", () => {
    tabMemory.set(draftName, null);
    location.reload();
  });
  const draft = tabMemory.get(draftName);
  if (draft) redraw(null, new URLSearchParams(draft));
}
