// The panel that floats over the map. It holds the quick menu, one of its pickers, the turn order or a roll to apply.
import { pointIn } from "../../js/board/gestures.js";
import { _ } from "../../js/messages.js";
import { all, announce, byId, memory, morph, on, onClick, page, toast } from "../../js/page.js";
import { selectSheet, show, turnToBoardTab } from "../../js/table/panels/panels.js";
import { Pane } from "../../js/table/socket.js";
import { camera, toPlace, viewport } from "../camera.js";
import { idOf, pieceAt, pieceOf } from "../pieces.js";
import { select, selected, selectNewcomers } from "../selection.js";
import { styled, tokensOf } from "./fields.js";
import { place } from "./placing.js";
import { showOdds } from "./rolls.js";

// In pixels. A press that goes further is a drag.
const DRAG = 6;
// In pixels too. A finger may miss a small token by this much.
const SLACK = 12;
const panel = byId("token-menu");
// A phone on its side has no room on the map, so there the panel is part of the Board tab.
const inColumn = matchMedia("(min-width: 560px) and (max-height: 500px)");
const pane = new Pane("menu");
// Besides the selection: the `part`, and for a roll its `total` and `how` it is applied.
let asked = {};
let drawn = "";
let pressed = null;
// Such as the one that selects several tokens.
let toolInHand = null;

const isCornered = () => ["order", "apply"].includes(asked.part);

function arrange() {
  if (inColumn.matches) for (const part of [panel, ...panel.children]) part.removeAttribute("style");
  else if (panel.firstElementChild && viewport.offsetParent) place(panel, selected(), isCornered());
}

function draw(html) {
  viewport.toggleAttribute("data-ui-applying", asked.part === "apply");
  byId("order-toggle")?.toggleAttribute("data-ui-on", asked.part === "order");
  if (html !== drawn && html) morph(panel, html);
  if (!html) panel.replaceChildren();
  drawn = html;
  arrange();
}

async function load() {
  if (!selected().length && !isCornered()) {
    pane.close();
    return draw("");
  }
  await styled;
  const reply = await pane.ask({ ...asked, tokens: selected().join(" ") });
  if (reply) draw(reply.ok ? reply.text : "");
}

async function open(wanted) {
  const hadFocus = panel.contains(document.activeElement);
  const left = asked.part;
  asked = wanted;
  if (inColumn.matches && wanted.part) show("board");
  await load();
  if (!hadFocus || panel.contains(document.activeElement)) return;
  const first = panel.querySelector(`[data-part="${left}"]`) ?? panel.querySelector("button");
  (first ?? viewport).focus();
}

export function followSelection() {
  if (!isCornered()) asked = {};
  if (selected().length === 1) selectSheet(selected()[0]);
  if (inColumn.matches && selected().length && page.tab !== "sheet") turnToBoardTab();
  load();
}

/** This panel gives way to those, so it would open unseen. */
function closeTools() {
  for (const tool of all("#board-tools [open]")) tool.open = false;
}

export async function toggleOrder() {
  closeTools();
  await open(asked.part === "order" ? {} : { part: "order" });
  if (asked.part === "order") panel.querySelector(".primary, [data-part]")?.focus();
}

export async function startApplying(total) {
  announce("board-wanted");
  closeTools();
  if (!viewport.offsetParent) show("board");
  await open({ part: "apply", total, how: "damage" });
  byId("apply-damage")?.focus();
}

/** If the token has several bars, and none was pointed at, the panel asks which. */
async function applyTo(id, bar) {
  const reply = await pane.ask({ ...asked, tokens: id });
  if (!reply?.ok) return;
  draw(reply.text);
  const buttons = all("[data-applies]", panel);
  const meant = buttons.length === 1 ? buttons[0] : buttons.find((button) => button.dataset.applies === bar);
  if (meant) return meant.click();
  if (buttons.length) return select([id]);
  toast(_("Point at a token of yours that has a bar."));
  load();
}

function barAt(piece, { clientX: x, clientY: y }) {
  const holds = ({ left, right, top, bottom }) => left <= x && x <= right && top <= y && y <= bottom;
  return all("[data-bar]", piece).find((bar) => holds(bar.querySelector("rect").getBoundingClientRect()))?.dataset.bar;
}

// Before the board, for which a click selects a token or moves the selection.
window.addEventListener(
  "click",
  (event) => {
    if (asked.part !== "apply" || event.shiftKey || toolInHand || !viewport.contains(event.target)) return;
    if (panel.hasAttribute("data-ui-away") && event.detail) return;
    event.stopPropagation();
    const piece = pieceAt(toPlace(pointIn(viewport, event)), SLACK / camera.scale);
    if (piece) applyTo(idOf(piece), barAt(piece, event));
  },
  true,
);
onClick("#quick-copy", selectNewcomers);
onClick("#quick-fold", () => {
  memory.set("menu folded", panel.toggleAttribute("data-ui-folded"));
  arrange();
});
panel.toggleAttribute("data-ui-folded", Boolean(memory.get("menu folded")));
onClick("#token-menu [data-how]", ({ dataset }) => open({ ...asked, how: dataset.how }));
onClick("#token-menu [data-part]", ({ dataset }) => open(dataset.part ? { part: dataset.part } : {}));
panel.addEventListener("change", ({ target }) => {
  if (target.id === "apply-to" && pieceOf(target.value)) select([target.value]);
});
on("answered", ({ ok, command }) => {
  const isDone = { apply: "adjust_number", order: "end_order" }[asked.part] === command.type;
  if (ok && isDone) open({});
});
on("picked", (picker) => panel.contains(picker) && open({}));
on("pushed", load);
window.addEventListener(
  "keydown",
  (event) => {
    if (event.key !== "Escape" || !asked.part || event.target.closest("dialog, [data-saves]")) return;
    event.stopPropagation();
    open({});
  },
  true,
);

function chartRoll({ type, target, pointerType }) {
  const button = target.closest("[data-dice]");
  if (!button || pointerType === "touch") return;
  const isAtIt = type === "pointerover" || (type === "focusin" && button.matches(":focus-visible"));
  if (isAtIt || type !== "focusin") showOdds(byId("quick-odds"), tokensOf(button), isAtIt ? button.dataset.dice : "");
}
for (const type of ["pointerover", "pointerout", "focusin", "focusout"]) panel.addEventListener(type, chartRoll);

// It is out of the way during a drag. The click that ends one comes before it is back.
viewport.addEventListener("pointerdown", (event) => {
  pressed = event;
});
viewport.addEventListener("pointermove", ({ clientX, clientY }) => {
  const isDrag = pressed && Math.hypot(clientX - pressed.clientX, clientY - pressed.clientY) >= DRAG;
  if (isDrag) panel.toggleAttribute("data-ui-away", true);
});
for (const end of ["pointerup", "pointercancel"]) {
  window.addEventListener(end, () => {
    if (!pressed) return;
    pressed = null;
    setTimeout(() => {
      panel.removeAttribute("data-ui-away");
      arrange();
    });
  });
}
on("camera", () => pressed || arrange());
on("shown", arrange);
on("tool", (tool) => {
  toolInHand = tool;
});
panel.addEventListener("toggle", arrange, true);
