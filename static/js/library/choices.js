// The dialog that offers things to copy from a library or the samples.
import { ask, byId, latestOnly, morph, OFFLINE, onClick, toast } from "../page.js";
import "../forms/form-drafts.js";

const askForChoices = latestOnly();
let open = null;

async function load() {
  const query = new URLSearchParams({ ...open.query, q: byId("choosing-search").value });
  const reply = await askForChoices(`${open.address}?${query}`);
  byId("choosing-problem").textContent = reply?.ok ? "" : (reply?.text ?? OFFLINE);
  if (reply?.ok) morph(byId("choices"), reply.text);
}

/** `picked(source, fields)` resolves to a sentence if it was refused, and the dialog then stays. */
export function choose(title, address, query, picked) {
  open = { address, query, picked, busy: false };
  byId("choosing-title").textContent = title;
  byId("choosing-search").value = "";
  byId("choices").replaceChildren();
  byId("choosing").showModal();
  load();
}

/** Posts to an address whose reply is the next page. Resolves to the reason if it cannot. */
export async function postAndGo(address, fields) {
  const reply = await ask(address, new URLSearchParams(fields));
  if (reply?.ok) location.assign(reply.text);
  return reply?.ok ? "" : (reply?.text ?? OFFLINE);
}

export async function pressAndGo(button, address, fields) {
  button.disabled = true;
  toast(await postAndGo(address, fields));
  button.disabled = false;
}

onClick("[data-source]", async (button) => {
  if (open.busy) return;
  open.busy = true;
  const problem = await open.picked(button.dataset.source, Object.fromEntries(new FormData(byId("choosing-form"))));
  open.busy = false;
  byId("choosing-problem").textContent = problem;
  if (problem) {
    byId("choosing").scrollTop = 0;
  } else {
    byId("choosing").close();
    byId("choosing-form").reset();
  }
});
onClick("[data-close-choices]", () => byId("choosing").close());
byId("choosing-search").addEventListener("input", load);
byId("choosing-form").addEventListener("submit", (event) => event.preventDefault());
// Something may have been made in another tab meanwhile.
window.addEventListener("focus", () => byId("choosing").open && load());
