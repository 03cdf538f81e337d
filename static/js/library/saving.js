// Sends edits in order, and redraws the editor from each reply. An edit waits here until the server has it.

import { drafts } from "../forms/drafts.js";
import { _ } from "../messages.js";
import { announce, byId, headers, morph, OFFLINE, toast } from "../page.js";

const RETRY_MS = 2000;
const CHANGED = _("This has been saved since you made your last changes, which were not. Apply them on top of it?");
const REARRANGED = _("This has been rearranged since your last changes, so check that they are here.");
const queue = [];
const undone = [];
let working = null;

export const busy = () => queue.length > 0;
export const settled = () => working;
/** Whether the server has yet to hear of a change to this field. */
export const waitsFor = (at) => queue.some(({ edit }) => edit?.at === at || at in (edit?.values ?? {}));

/** The latest text for this field that the server has yet to take. */
export const typedAt = (at) => queue.findLast(({ edit }) => edit?.do === "type" && edit.at === at)?.edit.text;

/** Keeps the edits that the server has yet to take, with the version that they were made to. */
function keepUnsaved() {
  const { layout, version } = byId("editor").dataset;
  const edits = queue.map((job) => job.edit).filter(Boolean);
  if (edits.length) drafts.set("edits", { edits, layout, version });
  else drafts.discard("edits");
}

function address(path) {
  const query = new URLSearchParams(location.search);
  return `${location.pathname}${path}?${query}`;
}

async function attempt({ edit }) {
  const body = edit && JSON.stringify({ ...edit, layout: Number(byId("editor").dataset.layout) });
  try {
    const response = await fetch(address(edit ? "/edits" : ""), { method: edit ? "POST" : "GET", headers, body });
    return response.status >= 500 || response.status === 429 ? null : [response.status, await response.text()];
  } catch {
    return null;
  }
}

async function draw(html) {
  await morph(byId("editor"), html, "outerMorph");
  announce("redrawn");
}

async function finish(job, status, text) {
  if (status !== 200) {
    if (!job.quiet) toast(text);
    // Those behind it were meant for a page that is out of date.
    if (status === 409) for (const dropped of queue.splice(0)) dropped.resolve({ problem: text });
    if (status === 409) undone.length = 0;
    if (job.edit && !job.quiet) queue.push({ resolve() {} });
    return { problem: text };
  }
  if (!job.edit) return draw(text);
  const reply = JSON.parse(text);
  // A run of typing in one field is undone at once.
  const typing = job.edit.do === "type" && undone.at(-1)?.typing === job.edit.at;
  if (typing) undone.at(-1).values = { ...reply.undo, ...undone.at(-1).values };
  else if (!job.undoing && Object.keys(reply.undo).length) {
    undone.push({ values: reply.undo, typing: job.edit.do === "type" && job.edit.at });
  }
  await draw(reply.html);
  return reply;
}

async function work() {
  let failing = false;
  while (queue.length) {
    const [job] = queue;
    job.sent = true;
    const reply = await attempt(job);
    if (reply) {
      queue.shift();
      const result = await finish(job, ...reply);
      keepUnsaved();
      job.resolve(result);
    } else {
      if (!failing) toast(OFFLINE);
      failing = true;
      byId("saving").textContent = _("Not saved yet");
      await new Promise((resume) => setTimeout(resume, RETRY_MS));
    }
  }
  if (byId("toast").textContent === OFFLINE) toast("");
  byId("saving").textContent = _("Saved");
  byId("undo").disabled = !undone.length;
  working = null;
}

/** With no edit, it only redraws. Resolves to the reply, or to `{problem}`. */
export function save(edit, more = {}) {
  const last = queue.at(-1);
  if (edit?.do === "type" && last?.edit?.do === "type" && last.edit.at === edit.at && !last.sent) {
    last.edit = edit;
    keepUnsaved();
    return null;
  }
  return new Promise((resolve) => {
    queue.push({ edit, resolve, ...more });
    keepUnsaved();
    if (!working) byId("saving").textContent = edit ? _("Saving") : _("Opening");
    working ??= work();
  });
}

export async function undo() {
  await settled();
  if (undone.length) await save({ do: "put", values: undone.pop().values }, { undoing: true });
}

/** Sends the edits that a reload cut off. If the item has changed since, it asks first. */
export function resume() {
  const unsaved = drafts.get("edits");
  if (!unsaved) return;
  drafts.discard("edits");
  const { layout, version } = byId("editor").dataset;
  // The one that was on its way may have arrived.
  const arrived = (edit) => edit.do === "type" && byId(`f-${edit.at}`)?.value === edit.text.trim();
  const edits = unsaved.edits.slice(arrived(unsaved.edits[0]) ? 1 : 0);
  if (!edits.length) return;
  if (unsaved.layout !== layout) return toast(REARRANGED);
  if (unsaved.version !== version && !confirm(CHANGED)) return;
  for (const edit of edits) save(edit);
}

// A draft outlives a reload, but not the closing of its tab.
window.addEventListener("beforeunload", (event) => queue.some((job) => job.edit) && event.preventDefault());
