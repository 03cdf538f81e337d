// The keys that act on the selected tokens, and copying and pasting them.
import { pointIn } from "../js/board/gestures.js";
import { keyOf, onKeys } from "../js/help/keys.js";
import { byId, page } from "../js/page.js";
import { send } from "../js/table/sending.js";
import { camera, toPlace, viewCentre, viewport } from "./camera.js";
import { plus, rounded, stepped } from "./grid.js";
import { ground } from "./ground.js";
import { move, movesOnTheirWay } from "./moving.js";
import { canMove, controls, idOf, pieces, shownAt, sizeOf } from "./pieces.js";
import { select, selectedPieces, selectNewcomers } from "./selection.js";
import { turn } from "./turning.js";

const ARROWS = { arrowup: [0, -1], arrowright: [1, 0], arrowdown: [0, 1], arrowleft: [-1, 0] };
const PAN_PIXELS = 60;
const EDGE_PIXELS = 50;
const NUDGE_CELLS = 0.1;
// A key that is held down must not queue up moves faster than they are played.
const MAX_QUEUED = 2;
// Ids mean nothing at another table.
const CLIPBOARD_TYPE = `application/x-fraytable-${page.table.toLowerCase()}`;
let pointer = null;

const ownIds = () => selectedPieces().filter(controls).map(idOf);

/** The focus is on the board or on nothing, and not in a field or a panel. */
function isForTheBoard() {
  const focus = document.activeElement;
  const isOnBoard = focus.matches("body, .board-slot, #cursor, #map-viewport, #token-menu button, #select-tool");
  return isOnBoard && viewport.clientWidth > 0;
}

function step(arrow, isFine) {
  const group = selectedPieces().filter(canMove);
  if (!group.length) return camera.pan(...arrow.map((part) => -part * PAN_PIXELS));
  if (movesOnTheirWay() > MAX_QUEUED) return;
  const nudge = arrow.map((part) => part * NUDGE_CELLS * ground.grid.size);
  const from = shownAt(group[0]);
  const to = isFine ? rounded(plus(from, nudge)) : stepped(from, arrow, sizeOf(group[0]));
  move(group, to, { snap: !isFine });
  camera.reveal(to, EDGE_PIXELS);
}

function copy(tokens, to) {
  selectNewcomers();
  send({ type: "copy_tokens", tokens, to });
}

document.addEventListener("keydown", (event) => {
  if (event.defaultPrevented || !event.key || !isForTheBoard()) return;
  const [key, isCommand, tokens] = [keyOf(event), event.ctrlKey || event.metaKey, ownIds()];
  if (key in ARROWS && !isCommand && document.activeElement !== byId("cursor")) step(ARROWS[key], event.altKey);
  else if (["delete", "backspace"].includes(key) && tokens.length) send({ type: "remove_tokens", tokens });
  else if (isCommand && key === "d" && tokens.length) copy(tokens);
  else if (isCommand && key === "a") select(pieces().filter(canMove).map(idOf));
  else if (key === "escape") return select([]);
  else return;
  event.preventDefault();
});

onKeys((key) => {
  if ("+=-".includes(key)) camera.zoom(key === "-" ? 1 / 1.5 : 1.5);
  if (key === "f") camera.fit();
  if (key === "q" || key === "e") turn(key === "e" ? 1 : -1);
});

document.addEventListener("copy", (event) => {
  if (!isForTheBoard() || !ownIds().length || String(getSelection())) return;
  event.clipboardData.setData(CLIPBOARD_TYPE, ownIds().join());
  event.preventDefault();
});
document.addEventListener("paste", (event) => {
  const ids = event.clipboardData.getData(CLIPBOARD_TYPE);
  if (ids && isForTheBoard()) copy(ids.split(","), pointer ? toPlace(pointIn(viewport, pointer)) : viewCentre());
});
viewport.addEventListener("pointermove", (event) => (pointer = event));
viewport.addEventListener("pointerleave", () => (pointer = null));
