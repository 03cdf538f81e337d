// The one store for whatever has been typed or chosen, and not yet sent or discarded.
// It is this tab's alone, so an unsent whisper is not left behind on a shared computer.
import { byId, on, page, tabMemory } from "../page.js";

// The address names the table and the view. Two people can still open the same one in turn.
const scope = `drafts ${location.pathname} ${page.person ?? ""}`;
const kept = new Map(tabMemory.get(scope));
const write = () => tabMemory.set(scope, [...kept]);

export const drafts = {
  get: (name) => kept.get(name)?.value,
  /** `question` is the id of the element that asks for it. The draft goes when that does. */
  set(name, value, question) {
    kept.set(name, { value, question });
    write();
  },
  discard(name) {
    if (kept.delete(name)) write();
  },
  /** For a form that leaves the page. Arriving at another one is the only sign that it got through. */
  discardOnArrival(name) {
    tabMemory.set("posted", { scope, name });
  },
};

function discardPosted() {
  const posted = tabMemory.get("posted");
  tabMemory.set("posted", null);
  if (!posted || posted.scope === scope) return;
  const theirs = new Map(tabMemory.get(posted.scope));
  theirs.delete(posted.name);
  tabMemory.set(posted.scope, [...theirs]);
}

// An answer must not turn up under a later question that has the same id, as after an undo.
on("pushed", () => {
  if (!page.layout?.startsWith("game")) return;
  for (const [name, { question }] of kept) {
    if (question && !byId(question)) drafts.discard(name);
  }
});
discardPosted();
