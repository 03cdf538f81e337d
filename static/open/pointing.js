// What a click or a drag on the board does.
import { pointIn } from "../js/board/gestures.js";
import { _ } from "../js/messages.js";
import { all, announce, byId, on, onClick } from "../js/page.js";
import { camera, toPlace, toPoint, viewport } from "./camera.js";
import { dragBox, dragTokens } from "./dragging.js";
import "./file-drop.js";
import { cellsApart, inWords, snapped } from "./grid.js";
import "./keys.js";
import { move } from "./moving.js";
import { canMove, idOf, isOurs, pieceAt, shownAt, sizeOf } from "./pieces.js";
import { select, selected, selectedPieces, toggle } from "./selection.js";
import { dragHandle, isOnHandle, tapHandle } from "./turning.js";

export { pushed } from "./moving.js";

// A token can be picked from this far from its centre, however small it is drawn.
const FINGER_PIXELS = 22;
const OFFER_MS = 2500;
// Each is loaded when its panel is first opened.
const PANELS = {
  "token-tool": () => import("./tools/add-token.js"),
  "mark-tool": () => import("./tools/marks.js"),
  "map-tool": () => import("./tools/line-up.js"),
};
// The module that edits areas and text, once it is loaded.
let marks = null;
// A click does not say in every browser what made it.
let pointerType = "mouse";
let offerTimer;

const isByMouse = (click) => pointerType === "mouse" && click.detail > 0;
const slack = () => (pointerType === "touch" ? FINGER_PIXELS : 0);
const pieceUnder = (point) => pieceAt(toPlace(point), slack() / camera.scale);

export function grab(point, event) {
  if (isOnHandle(point, pieceAt(toPlace(point)) ? 0 : slack())) return dragHandle();
  const piece = pieceUnder(point);
  if (piece && canMove(piece)) return dragTokens(piece, point);
  return event.shiftKey ? dragBox(point) : marks?.grab(point, event);
}

function withdrawOffer() {
  clearTimeout(offerTimer);
  byId("move-here").hidden = true;
}

/** With a mouse, a click on the ground is most often meant to clear the selection. So the move is only offered. */
function offerMove(group, to, snap) {
  const [button, [x, y]] = [byId("move-here"), toPoint(to)];
  button.textContent = _("Move here: {distance}", { distance: inWords(cellsApart(shownAt(group[0]), to)) });
  button.style.translate = `${x}px ${y}px`;
  button.hidden = false;
  button.onclick = () => {
    withdrawOffer();
    move(group, to, { snap });
  };
  offerTimer = setTimeout(withdrawOffer, OFFER_MS);
}

function ownMarkUnder({ clientX, clientY }) {
  const found = document.elementsFromPoint(clientX, clientY).map((element) => element.closest("#marks .mark"));
  return found.find((mark) => mark && isOurs(JSON.parse(mark.dataset.json).owner));
}

async function clickGround(point, event) {
  const [group, mark] = [selectedPieces().filter(canMove), ownMarkUnder(event)];
  if (group.length) {
    const to = event.altKey ? toPlace(point) : snapped(toPlace(point), sizeOf(group[0]));
    if (isByMouse(event)) offerMove(group, to, !event.altKey);
    else move(group, to);
  }
  select([]);
  if (mark && !group.length) (await load("mark-tool")).edit(mark);
  else closePanels();
}

function clicked(event) {
  const point = pointIn(viewport, event);
  withdrawOffer();
  // The cells beside a token must stay easy to tap as places to move it to.
  if (isByMouse(event) && isOnHandle(point, 0)) return tapHandle();
  const piece = selectedPieces().some(canMove) ? pieceAt(toPlace(point)) : pieceUnder(point);
  if (!piece) return event.shiftKey || clickGround(point, event);
  closePanels();
  const isTappedAgain = String(selected()) === idOf(piece) && !isByMouse(event);
  if (event.shiftKey || event.ctrlKey || event.metaKey || isTappedAgain) toggle(idOf(piece));
  else select([idOf(piece)]);
}

const SELECTING = {
  hint: _("Tap tokens, or drag a box round them. Drag one of them to move them all."),
  tap: (point) => pieceUnder(point) && toggle(idOf(pieceUnder(point))),
  grab(point) {
    const piece = pieceUnder(point);
    return piece && canMove(piece) && selected().includes(idOf(piece)) ? dragTokens(piece, point) : dragBox(point);
  },
};

function closePanels() {
  for (const panel of all("#board-tools details[open]")) panel.open = false;
}

async function load(id) {
  const module = await PANELS[id]();
  byId(id).toggleAttribute("data-ui-ready", true);
  if (id === "mark-tool") marks = module;
  return module;
}

async function toggled(panel) {
  if (!(panel.id in PANELS)) return;
  for (const other of all("#board-tools details[open]")) other.open = other === panel || !panel.open;
  (await load(panel.id)).toggled(panel.open);
}

viewport.addEventListener("pointerdown", (event) => (pointerType = event.pointerType), true);
viewport.addEventListener("click", clicked);
on("camera", withdrawOffer);
on("selection", (ids) => ids.length && withdrawOffer());
onClick("#select-tool", (button) => {
  closePanels();
  announce("put", button.getAttribute("aria-pressed") === "true" ? null : SELECTING);
});
on("tool", (tool) => byId("select-tool")?.setAttribute("aria-pressed", tool === SELECTING));
document.addEventListener("toggle", (event) => toggled(event.target), true);
all("#board-tools details[open]").forEach(toggled);
onClick("#board-tools [data-choose]", closePanels);
document.addEventListener("keydown", (event) => {
  const panel = document.querySelector("#board-tools details[open]");
  if (event.key !== "Escape" || !panel) return;
  if (panel.contains(document.activeElement)) panel.firstElementChild.focus();
  closePanels();
});
