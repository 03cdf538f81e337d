// Follows a simulation as the server reports on it, on the balance page or in a scene. Hanging up cancels it.
import { _ } from "../messages.js";
import { byId, headers, OFFLINE, onClick } from "../page.js";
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
async function follow(form, body) {
  const address = form.dataset.address ? `${location.pathname}/${form.dataset.address}` : location.href;
  const response = await fetch(address, { method: "POST", headers, body, signal: running.signal });
  if (!response.ok) return response.text();
  for await (const line of lines(response)) {
    if (!form.isConnected) return running.abort();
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
  // Whoever has gone on to type elsewhere keeps their place.
  if (!document.activeElement.matches("textarea, input") || busy) byId(busy ? "cancel" : "start").focus();
  byId("state").textContent = words;
}

document.addEventListener("submit", async (event) => {
  const form = event.target;
  if (form !== byId("run")) return;
  event.preventDefault();
  if (byId("start").hidden) return;
  const body = new URLSearchParams(new FormData(form));
  running = new AbortController();
  Object.assign(byId("progress"), { max: body.get("games"), value: 0 });
  show(true, _("Playing…"));
  const outcome = await follow(form, body).catch(() => (running.signal.aborted ? _("Cancelled.") : OFFLINE));
  if (form.isConnected) show(false, outcome);
});
// The second click of a double click lands on the button that has taken the first one's place.
onClick("#run #cancel", (_button, event) => event.detail < 2 && running.abort());
onClick("#run #start", (_button, event) => event.detail > 1 && event.preventDefault());
byId("start")?.removeAttribute("disabled");
