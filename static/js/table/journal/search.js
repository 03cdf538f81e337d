// Searches the journal. The server goes through the pages a stretch at a time, and what is found stays while one is read.
import { _, n_ } from "../../messages.js";
import { ask, byId, OFFLINE, on, toast } from "../../page.js";

const PAUSE_MS = 250;
const MAX_FOUND = 50;
let timer;
let latest = 0;

function summary(count, goesOn) {
  if (count >= MAX_FOUND) return _("The first {n} pages that match. Add a word to find fewer.", { n: MAX_FOUND });
  if (goesOn) return _("Searching…");
  return count ? n_("{n} page found.", "{n} pages found.", count) : _("Nothing found.");
}

async function search(q, found) {
  const mine = latest;
  const status = Object.assign(document.createElement("small"), { role: "status" });
  const hits = Object.assign(document.createElement("ul"), { className: "pages" });
  let start = 0;
  do {
    const reply = await ask(`journal/search?${new URLSearchParams({ q, start })}`);
    if (mine !== latest || !found.isConnected) return;
    if (!reply?.ok) return toast(reply?.text ?? OFFLINE);
    const stretch = JSON.parse(reply.text);
    hits.insertAdjacentHTML("beforeend", stretch.html);
    for (const extra of [...hits.children].slice(MAX_FOUND)) extra.remove();
    start = stretch.start;
    status.textContent = summary(hits.childElementCount, start);
    found.replaceChildren(status, hits);
  } while (start && hits.childElementCount < MAX_FOUND);
}

function update() {
  const [q, found] = [byId("journal-query").value.trim(), byId("journal-found")];
  found.hidden = !q;
  latest += 1;
  clearTimeout(timer);
  if (q) timer = setTimeout(() => search(q, found), PAUSE_MS);
  else found.replaceChildren();
}

document.addEventListener("input", ({ target }) => target.id === "journal-query" && update());
document.addEventListener("submit", (event) => event.target.id === "journal-search" && event.preventDefault());
// A page that was taken back must leave what was found.
on("pushed", (push) => "page-checksum" in push.regions && byId("journal-query") && update());
