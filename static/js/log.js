// Adds to the log without moving someone who is reading further up.
import { ask, byId, OFFLINE, on, onClick, toast } from "./page.js";

const log = byId("log");
const scroller = byId("log-scroll");
const seqOf = (entry) => Number(entry?.dataset.seq ?? 0);
let following = true;

function parse(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  return [...template.content.children];
}

function follow() {
  if (following) scroller.scrollTop = scroller.scrollHeight;
}

// Only scrolling up stops the following. The log also scrolls when it grows or is resized.
let lastTop = 0;
scroller.addEventListener("scroll", () => {
  const atEnd = scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight < 30;
  if (scroller.clientHeight) following = atEnd || (following && scroller.scrollTop >= lastTop);
  lastTop = scroller.scrollTop;
});
new ResizeObserver(follow).observe(scroller);

on("pushed", (push) => {
  const entries = parse(push.log ?? "");
  // After a long absence the latest page may not reach back to what is here.
  if (push.older && seqOf(entries[0]) > seqOf(log.lastElementChild)) {
    log.replaceChildren();
    byId("older")?.removeAttribute("hidden");
  }
  const last = seqOf(log.lastElementChild);
  log.append(...entries.filter((entry) => seqOf(entry) > last));
  follow();
});

onClick("#older", async (button) => {
  const first = log.firstElementChild;
  const reply = await ask(`log?before=${seqOf(first)}`);
  if (!reply?.ok) return toast(reply?.text ?? OFFLINE);
  if (first !== log.firstElementChild) return;
  const entries = parse(reply.text);
  const below = scroller.scrollHeight - scroller.scrollTop;
  log.prepend(...entries);
  button.hidden = !entries.length || seqOf(entries[0]) === 1;
  scroller.scrollTop = scroller.scrollHeight - below;
});
