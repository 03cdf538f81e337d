// Opens the page that the GM is showing, once, and closes it when they stop.
import { byId, on, page, settings } from "../../page.js";

const dialog = byId("showing");
let seen = page.view === "display" ? null : settings.get(`shown at ${page.table}`);

function update() {
  const { showing } = byId("shown-handout").dataset;
  if (!showing || page.view.startsWith("as-")) return dialog.close();
  if (showing === seen) return;
  seen = showing;
  settings.set(`shown at ${page.table}`, seen);
  if (!dialog.open) dialog.showModal();
}

dialog.addEventListener(
  "click",
  (event) => (event.target === dialog || event.target.closest("[data-open]")) && dialog.close(),
);
on("pushed", update);
update();
