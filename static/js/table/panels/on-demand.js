// Scripts that load when their part of the page is first drawn or used, or has a draft.
import { drafts } from "../../forms/drafts.js";
import { byId, mayLoad, on, onClick, page } from "../../page.js";

const tray = () => import("./dice-tray.js");
const notes = () => import("./notes.js");
const realDice = () => import("../dock/physical-dice.js");
const links = (panel) => byId("links")?.closest("[data-panel]").dataset.panel === panel && import("./links.js");
const mayBeARoll = () => /[/／[［]/.test(byId("chat-text").value);

let hasTips = false;
let latest;
async function tips(event) {
  latest = event;
  if (hasTips || !mayLoad()) return;
  hasTips = true;
  let isStillDown = true;
  document.addEventListener("pointerup", () => (isStillDown = false), { once: true });
  (await import("../../help/tips.js")).catchUp(latest, isStillDown);
}

function loadForWhatIsDrawn() {
  if (document.querySelector("[data-when]")) import("../../forms/conditional-fields.js");
  if (document.querySelector("[data-face-typed]")) realDice();
}

onClick("[data-face-typed]", async (button) => (await realDice()).type(button));
byId("log-search").addEventListener("input", async () => (await import("./search.js")).searchSoon());
byId("chat").addEventListener("input", () => mayBeARoll() && tray());
onClick("#tray-toggle", async () => (await tray()).toggle());
on("shown", (panel) => panel === "notes" && notes());
on("shown", links);
for (const first of ["pointermove", "pointerdown", "keydown"]) document.addEventListener(first, tips);
on("drawn", () => setTimeout(loadForWhatIsDrawn));
loadForWhatIsDrawn();
if (drafts.get("dice tray") || mayBeARoll()) tray();
links(page.tab);
if (drafts.get("notes") || page.tab === "notes") notes();
