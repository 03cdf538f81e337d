// The form in which a move is put together. The server redraws it, with its odds, on each change and push.
// Each move keeps a draft of its form until it is sent, or started over.
import { drafts } from "../../forms/drafts.js";
import { all, announce, byId, isAnswer, morph, OFFLINE, on, onClick, toast } from "../../page.js";
import { Pane } from "../socket.js";

const composer = byId("composer");
const pane = new Pane("compose");
let offer = null;

const form = () => composer.firstElementChild;
const choices = (from = form()) => new URLSearchParams(new FormData(from));
const draftName = (key) => `move ${key}`;
const draftOf = (key) => drafts.get(draftName(key));
const fieldsOf = (key) => new URLSearchParams(draftOf(key)?.fields ?? { offer: key });

function textsOf(drawn, fields) {
  const names = all("input:not([type])", drawn).map((input) => input.name);
  return [...fields].filter(([name, value]) => value && names.includes(name));
}

export const composing = () => offer !== null;

function keep(fields) {
  drafts.set(draftName(offer), { fields: fields.toString(), base: fields.get("command") });
  drafts.set("open move", offer);
}

export function close() {
  offer = null;
  pane.close();
  drafts.discard("open move");
  composer.replaceChildren();
  announce("drawn");
  announce("composed");
}

function draw(html, fields) {
  const opening = !form();
  morph(composer, html);
  if (opening) {
    // The server does not echo text, so that it can never overwrite what is being typed.
    for (const input of all("input:not([type])", composer)) input.value = fields.get(input.name) ?? "";
    form().toggleAttribute("data-ui-drafted", Boolean(draftOf(offer)));
  }
  // A form that holds only its ready-made choices has no draft.
  if (draftOf(offer) || (opening && fields.has("command"))) keep(choices());
  drafts.set("open move", offer);
  announce("composed");
}

function failToOpen(reply) {
  const answered = reply && isAnswer(reply.status, reply.type);
  // Choices that the server cannot read would keep the move from ever opening.
  if ([400, 422].includes(reply?.status)) drafts.discard(draftName(offer));
  // Otherwise it is tried again once the server is back.
  if ([400, 409, 422].includes(reply?.status)) drafts.discard("open move");
  offer = null;
  pane.close();
  toast(answered ? reply.text : OFFLINE);
  announce("composed");
}

/** If the choices were made for another ready-made command than `base`, as in an earlier turn, only text is kept. */
async function load(fields, base) {
  const reply = await pane.ask(fields);
  if (offer !== fields.get("offer")) return;
  if (reply?.ok) {
    const drawn = base && new DOMParser().parseFromString(reply.text, "text/html").forms[0];
    if (drawn && drawn.elements.command.value !== base) await startOver(textsOf(drawn, fields));
    else draw(reply.text, fields);
  } else if (!form()) {
    failToOpen(reply);
  } else if (reply?.status === 409) {
    byId("compose-problem").textContent = reply.text;
    byId("compose-confirm").disabled = true;
  }
}

export function open(fields, base) {
  close();
  offer = fields.get("offer");
  return load(fields, base);
}

function startOver(texts = []) {
  const fields = new URLSearchParams([["offer", offer], ...texts]);
  if (texts.length) keep(fields);
  else drafts.discard(draftName(offer));
  return open(fields);
}

/** After a reload, the move that was open comes back as soon as the server can draw it. */
function resume() {
  const key = drafts.get("open move");
  if (!key) return;
  // The table has left the fight for a scene.
  if (composer.parentElement.hidden) return close();
  offer = key;
  load(fieldsOf(key));
}

function focusForm() {
  form()?.querySelector("input:checked, #compose-confirm:enabled, [data-back]")?.focus({ preventScroll: true });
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
  keep(fields);
  load(fields);
}

// The button has just been hidden, and would take the keyboard's place with it.
onClick("[data-offer]", ({ dataset: { offer: key } }) => open(fieldsOf(key), draftOf(key)?.base).then(focusForm));
onClick("[data-start-over]", () => startOver().then(focusForm));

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
composer.addEventListener("input", () => keep(choices()));
composer.addEventListener("change", () => form() && load(choices()));
on("pushed", () => (form() ? load(choices()) : resume()));

on("sent", (sent) => {
  if (!sent.matches(".composer")) return;
  const fields = choices(sent);
  drafts.discard(draftName(fields.get("offer")));
  drafts.set("sent move", { fields: fields.toString(), latest: true });
  if (sent === form()) close();
});
// A move that is taken back is a draft again. "Undo mine" takes back only the latest thing sent.
on("answered", ({ ok, command }) => {
  const sent = drafts.get("sent move");
  if (!ok || !sent) return;
  if (command.choice === "withdraw" || (command.type === "retract" && sent.latest)) {
    drafts.set(draftName(new URLSearchParams(sent.fields).get("offer")), { fields: sent.fields });
    drafts.discard("sent move");
  } else {
    drafts.set("sent move", { ...sent, latest: false });
  }
});

resume();
