// Follows a simulation as the server reports on it. Hanging up cancels it.
import { _ } from "../messages.js";
import { byId, headers, OFFLINE } from "../page.js";
import "../forms/form-drafts.js";

let running;

async function* lines(response) {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let read = await reader.read(); !read.done; read = await reader.read()) {
    const parts = (rest + read.value).split("\n");
    rest = parts.pop();
    yield* parts;
  }
}

/** Resolves to what should be said at the end. */
async function follow(body) {
  const response = await fetch(location.href, { method: "POST", headers, body, signal: running.signal });
  if (!response.ok) return response.text();
  for await (const line of lines(response)) {
    const report = JSON.parse(line);
    byId("progress").value = report.games;
    byId("results").innerHTML = report.html;
    if (report.problem) return report.problem;
  }
  return byId("progress").position === 1 ? _("Done.") : OFFLINE;
}

function show(busy, words) {
  byId("start").hidden = busy;
  byId("cancel").hidden = byId("progress").hidden = !busy;
  byId(busy ? "cancel" : "start").focus();
  byId("state").textContent = words;
}

byId("run").addEventListener("submit", async (event) => {
  event.preventDefault();
  if (byId("start").hidden) return;
  const body = new URLSearchParams(new FormData(event.target));
  running = new AbortController();
  Object.assign(byId("progress"), { max: body.get("games"), value: 0 });
  show(true, _("Playing…"));
  show(false, await follow(body).catch(() => (running.signal.aborted ? _("Cancelled.") : OFFLINE)));
});
byId("cancel").addEventListener("click", () => running.abort());
byId("start").disabled = false;
