// Counts down the deadlines of a table that plays by post, in the words of templates/macros/post.html.
import { n_ } from "../messages.js";
import { all } from "../page.js";

function inWords(minutes) {
  if (minutes >= 72 * 60) return n_("{n} day left", "{n} days left", Math.floor(minutes / (24 * 60)));
  if (minutes >= 120) return n_("{n} hour left", "{n} hours left", Math.floor(minutes / 60));
  return n_("{n} minute left", "{n} minutes left", minutes);
}

/** `ahead` is by how much this device's clock is ahead of the server's. */
export function show(ahead) {
  for (const tag of all("[data-due]")) {
    const due = Number(tag.dataset.due) + ahead;
    const words = inWords(Math.max(0, Math.floor((due - Date.now()) / 60_000)));
    if (tag.textContent === words) continue;
    tag.textContent = words;
    tag.title = new Date(due).toLocaleString(document.documentElement.lang, { dateStyle: "full", timeStyle: "short" });
  }
}
