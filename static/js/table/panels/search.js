// Searches the whole log, newest first. The server goes through it a stretch at a time.
import { _, n_ } from "../../messages.js";
import { ask, byId, OFFLINE, toast } from "../../page.js";

const PAUSE_MS = 250;
const MAX_FOUND = 200;
const [box, found] = [byId("log-search"), byId("log-found")];
let timer;

const remark = (textContent) => Object.assign(document.createElement("p"), { className: "muted", textContent });

function summary(count, goesOn) {
  if (!count) return goesOn ? _("Searching…") : _("Nothing found.");
  if (goesOn) return n_("{n} found so far, newest first.", "{n} found so far, newest first.", count);
  return n_("{n} found, newest first.", "{n} found, newest first.", count);
}

async function search(q) {
  const results = document.createElement("div");
  for (let before; before !== 0 && results.childElementCount < MAX_FOUND; ) {
    const reply = await ask(`search?${new URLSearchParams(before ? { q, before } : { q })}`);
    if (box.value.trim() !== q) return;
    if (!reply?.ok) return toast(reply?.text ?? OFFLINE);
    const stretch = JSON.parse(reply.text);
    results.insertAdjacentHTML("beforeend", stretch.html);
    // The log holds the same ids.
    for (const entry of results.children) entry.removeAttribute("id");
    before = stretch.before;
    found.replaceChildren(remark(summary(results.childElementCount, before)), results);
  }
}

export function searchSoon() {
  const q = box.value.trim();
  [found.hidden, byId("log-scroll").hidden] = [!q, Boolean(q)];
  clearTimeout(timer);
  if (q) timer = setTimeout(() => search(q), PAUSE_MS);
}
