// Marks the whispers that came while this person was away, until they have been on the screen.
import { _, n_ } from "../../messages.js";
import { ask, byId, on, page, settings } from "../../page.js";

// The step up to which every whisper has been read in this browser.
const KEY = `whispers ${page.table} ${page.view} ${page.person}`;
const unread = new Set();
const button = Object.assign(document.createElement("button"), { id: "unread-whispers", className: "primary" });
let checkedUpTo = settings.get(KEY) ?? 0;

const entryOf = (seq) => byId(`entry-${seq}`);
const onScreen = new IntersectionObserver((changes) => {
  // The end of the log under a phone's board is only a glimpse.
  if (document.hidden || !byId("chat").offsetParent) return;
  for (const { isIntersecting, target } of changes) {
    if (isIntersecting) unread.delete(Number(target.dataset.seq));
  }
  showCount();
});

function showCount() {
  settings.set(KEY, Math.min(checkedUpTo + 1, ...unread) - 1);
  button.hidden = !unread.size;
  button.textContent = n_("{n} unread whisper", "{n} unread whispers", unread.size);
}

/** The tag stays for the rest of this visit, so that the line can be found. */
function mark() {
  onScreen.disconnect();
  for (const entry of [...unread].map(entryOf).filter(Boolean)) {
    const tag = Object.assign(document.createElement("span"), { className: "tag unread", textContent: _("unread") });
    if (!entry.querySelector(".unread")) entry.querySelector(".whisper").append(" ", tag);
    onScreen.observe(entry);
  }
  showCount();
  if (unread.size && !byId("chat").offsetParent) {
    document.querySelector('.tabs [data-show="log"]').classList.add("unread");
  }
}

/** With `wasWatched`, the whispers of this push arrived before the reader's eyes. */
export async function check(seq, wasWatched, loadOlder) {
  button.onclick = () => goToFirst(loadOlder);
  if (!wasWatched) {
    const reply = await ask(`whispers?after=${checkedUpTo}`);
    if (!reply?.ok) return;
    for (const step of JSON.parse(reply.text)) unread.add(step);
  }
  checkedUpTo = Math.max(checkedUpTo, seq);
  mark();
}

async function goToFirst(loadOlder) {
  const first = Math.min(...unread);
  let oldest;
  while (!entryOf(first) && oldest !== byId("log").firstElementChild) {
    oldest = byId("log").firstElementChild;
    await loadOlder(byId("older"));
  }
  mark();
  entryOf(first)?.scrollIntoView({ block: "center" });
  byId("log-scroll").focus({ preventScroll: true });
}

button.hidden = true;
byId("log-scroll").after(button);
document.addEventListener("visibilitychange", mark);
on("shown", mark);
