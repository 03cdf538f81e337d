// The tabs that a game adds, and Orders. The server draws the open one from what its links and forms last asked for.
import { byId, morph, on, onClick, toast } from "../../page.js";
import { Pane } from "../socket.js";

const pane = new Pane("tab");
// Each tab's query, by its panel.
const queries = new Map();
let panel = null;

async function draw() {
  const drawing = panel;
  const asked = Object.fromEntries(new URLSearchParams(queries.get(drawing)));
  const reply = await pane.ask({ ...asked, tab: drawing.dataset.gameTab });
  if (reply && !reply.ok) toast(reply.text);
  if (!reply?.ok || reply.text === drawing.drawn) return;
  drawing.drawn = reply.text;
  await morph(drawing, reply.text);
}

async function ask(query) {
  queries.set(panel, query);
  await draw();
  const wanted = panel?.querySelector("[data-focus]");
  wanted?.focus({ preventScroll: true });
  wanted?.scrollIntoView({ block: "nearest" });
}

/** Follows the side panel, which has just turned to the tab of this name. */
export function turnTo(name) {
  panel = byId(`tab-${name}`);
  if (!panel) return pane.close();
  if (panel.dataset.script) import(panel.dataset.script);
  return draw();
}

onClick("[data-game-tab] [data-ask]:not(form)", (link) => ask(link.dataset.ask));
on("sent", (form) => panel?.contains(form) && "ask" in form.dataset && ask(form.dataset.ask));
on("pushed", () => panel && draw());
