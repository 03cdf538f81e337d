// Loads the quick menu, the turn order's editor and the sheet when each is first wanted.
import { _ } from "../js/messages.js";
import { all, byId, on, onClick, page } from "../js/page.js";
import { camera, comeCloseTo } from "./camera.js";
import { pieceOf, placeOf } from "./pieces.js";
import { select } from "./selection.js";

// In pixels. A token nearer than this to the edge of the view is brought to the middle.
const EDGE = 60;
const menu = () => import("./panels/menu.js");
let turn;

/** Puts a button beside each roll that could change a bar. */
function offerToApply() {
  const log = byId("log");
  log.toggleAttribute("data-ui-applies", "hasBars" in byId("turn-strip").dataset);
  for (const total of all(".total:not([data-ui-offered])", log)) {
    total.dataset.uiOffered = "";
    if (!/^[1-9]\d*$/.test(total.textContent) || total.closest("[data-for-order]")) continue;
    const button = Object.assign(document.createElement("button"), { className: "small", textContent: _("Apply") });
    button.dataset.total = total.textContent;
    button.title = _("Apply {total} to a bar", { total: total.textContent });
    button.setAttribute("aria-label", button.title);
    total.closest(".entry > *").before(button);
  }
}

function showTurn() {
  const current = document.querySelector("#turn-strip [aria-current]");
  const list = current?.closest("ol");
  if (list && current.textContent !== turn) {
    list.scrollLeft = current.offsetLeft - list.offsetLeft - (list.clientWidth - current.offsetWidth) / 2;
    const piece = pieceOf(current.dataset.finds);
    if (piece && !camera.taken) comeCloseTo(placeOf(piece));
  }
  turn = current?.textContent;
}

on("pushed", showTurn);
on("shown", showTurn);
showTurn();

if (byId("send")) {
  on("selection", async () => (await menu()).followSelection());
  on("shown", (panel) => panel === "sheet" && import("./panels/sheet.js"));
  if (page.tab === "sheet") import("./panels/sheet.js");
  onClick("#order-toggle", async () => (await menu()).toggleOrder());
  onClick("[data-total]", async (button) => (await menu()).startApplying(button.dataset.total));
  onClick("[data-finds]", ({ dataset }) => {
    select([dataset.finds]);
    const piece = pieceOf(dataset.finds);
    if (!piece) return;
    comeCloseTo(placeOf(piece));
    camera.reveal(placeOf(piece), EDGE);
  });
  new MutationObserver(offerToApply).observe(byId("log"), { childList: true });
  on("pushed", (push) => "turn-strip" in push.regions && offerToApply());
  offerToApply();
}
