// Chat. A line leaves the box at once and is sent alone. Until the server has it, it waits in a list above the box.

import { drafts } from "../../forms/drafts.js";
import { _ } from "../../messages.js";
import { announce, byId, isAnswer, memory, newId, OFFLINE, onClick, replyTo, toast } from "../../page.js";
import { postCommand } from "../socket.js";
import "../../forms/form-drafts.js";

// How long a line that gets no answer holds up the next one.
const PATIENCE_MS = 3000;
const LINES_RECALLED = 20;
const NO_ANSWER = _("The server has not answered.");
const [form, box, list] = [byId("chat"), byId("chat-text"), byId("unsent")];
// Each has an `id`, its `text`, a `problem` once it has failed, and a `state`. That is "sending", "failed" (it may have
// been said), "refused" (it was not said) or "malformed" (it never will be, as it is written).
const lines = new Set(drafts.get("chat lines"));
let queue = Promise.resolve();

const itemOf = (line) => byId(`unsent-${line.id}`);
const lineOf = (button) => [...lines].find((line) => itemOf(line).contains(button));
const said = () => memory.get("said") ?? [];
const store = () => drafts.set("chat lines", [...lines]);

function draw(line) {
  if (!itemOf(line)) {
    const item = byId("unsent-line").content.firstElementChild.cloneNode(true);
    item.id = `unsent-${line.id}`;
    item.querySelector("q").textContent = line.text;
    list.append(item);
  }
  const item = itemOf(line);
  item.dataset.state = line.state ?? "failed";
  const remark = item.querySelector("small");
  remark.role = line.problem ? "alert" : null;
  remark.textContent = line.problem || _("Sending…");
  if (line.problem) item.scrollIntoView({ block: "nearest" });
}

function update(line, state, problem = "") {
  if (!lines.has(line)) return;
  Object.assign(line, { state, problem });
  store();
  draw(line);
}

function remove(line) {
  itemOf(line)?.remove();
  lines.delete(line);
  store();
}

async function post(line) {
  // With the same id each time, it is said once however often it is sent.
  const command = JSON.stringify({ type: "say", text: line.text });
  const reply = await replyTo(postCommand({ id: line.id, command }));
  if (reply?.ok) {
    remove(line);
    toast("");
    announce("sent", form);
  } else if (reply && isAnswer(reply.status, reply.type)) {
    update(line, reply.status === 400 ? "malformed" : "refused", reply.text);
  } else if (lines.has(line)) {
    update(line, "failed", NO_ANSWER);
    toast(OFFLINE);
  }
}

/** Resolves once the next line may go. A late answer still counts. */
function attempt(line) {
  return new Promise((next) => {
    const timer = setTimeout(() => next(update(line, "failed", NO_ANSWER)), PATIENCE_MS);
    post(line).then(() => next(clearTimeout(timer)));
  });
}

function send(line) {
  update(line, "sending");
  announce("saying");
  queue = queue.then(() => lines.has(line) && attempt(line));
}

function add(text) {
  const line = { id: newId(), text: text.toWellFormed() };
  lines.add(line);
  return line;
}

export const say = (text) => send(add(text));

form.addEventListener("submit", (event) => {
  event.preventDefault();
  memory.set("said", [...new Set([box.value, ...said()])].slice(0, LINES_RECALLED));
  say(box.value);
  form.reset();
});
// Up and Down go through the lines that were sent, and never replace one that is being typed.
box.addEventListener("keydown", (event) => {
  const [by, earlier] = [{ ArrowUp: 1, ArrowDown: -1 }[event.key], ["", ...said()]];
  const line = earlier.includes(box.value) ? earlier[earlier.indexOf(box.value) + by] : undefined;
  if (line === undefined || event.isComposing) return;
  event.preventDefault();
  box.value = line;
  box.dispatchEvent(new Event("input", { bubbles: true }));
});
// The button is about to go, and would take the keyboard's place with it.
onClick("[data-unsent]", (_button, event) => event.detail === 0 && box.focus());
onClick("[data-unsent=retry]", (button) => send(lineOf(button)));
onClick("[data-unsent=discard]", (button) => remove(lineOf(button)));
onClick("[data-unsent=edit]", (button) => {
  const line = lineOf(button);
  if (box.value) update(add(box.value), "refused", _("Set aside while you edit another line."));
  box.value = line.text;
  box.dispatchEvent(new Event("input", { bubbles: true }));
  remove(line);
  box.focus();
});

// Those that were on their way when the page was left go on. Those that failed wait for Retry.
for (const line of lines) {
  if (line.problem) draw(line);
  else send(line);
}
