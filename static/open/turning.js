// The handle that turns a selected token.
import { _ } from "../js/messages.js";
import { announce, on } from "../js/page.js";
import { send } from "../js/table/sending.js";
import { camera, toPlace, toPoint } from "./camera.js";
import { apart, isHex, minus } from "./grid.js";
import { ground } from "./ground.js";
import { controls, idOf, pieceAt, radiusOf, shownAt } from "./pieces.js";
import { selectedPieces } from "./selection.js";
import { label, line, redraw, ring, sketch } from "./sketch.js";

const HANDLE_PIXELS = { gap: 12, radius: 9 };
const MIDDLE_PIXELS = 6;
// Where the handle waits on a token that has no facing: at the corner of its cell, between its neighbours.
const RESTING = 45;
// While the handle is dragged, and until the push has come.
let trial = null;

const stepOf = () => (isHex(ground.grid) ? 30 : 45);
const facingOf = (piece) => Number(piece.dataset.facing ?? RESTING);

function turnable() {
  const [piece, ...more] = selectedPieces();
  return piece && !more.length && controls(piece) ? piece : null;
}

function outFrom(piece, pixels) {
  const [[x, y], angle] = [toPoint(shownAt(piece)), ((trial ?? facingOf(piece)) * Math.PI) / 180];
  const reach = radiusOf(piece) * camera.scale + pixels;
  return [x + reach * Math.sin(angle), y - reach * Math.cos(angle)];
}

function draw() {
  const piece = turnable();
  if (!piece) return [];
  const at = outFrom(piece, HANDLE_PIXELS.gap);
  const parts = [line([outFrom(piece, 2), at]), ring(at, HANDLE_PIXELS.radius, "handle"), label(at, "↻")];
  for (const part of parts) part.classList.add("turning");
  return parts;
}

function toward(piece, point, { altKey }) {
  const [dx, dy] = minus(point, toPoint(shownAt(piece)));
  const step = altKey || ground.grid.kind === "none" ? 1 : stepOf();
  return (Math.round((Math.atan2(dx, -dy) * 180) / Math.PI / step) * step + 360) % 360;
}

const face = (piece, facing) => send({ type: "edit_tokens", tokens: [idOf(piece)], facing });

function tryFacing(facing) {
  trial = facing;
  redraw();
}

/** A token that faces its neighbour has its handle over it, and the neighbour must still take a click. */
function isAtMiddleOfToken(point) {
  const piece = pieceAt(toPlace(point));
  return Boolean(piece) && apart(point, toPoint(shownAt(piece))) < MIDDLE_PIXELS;
}

export function isOnHandle(point, slack) {
  const piece = turnable();
  if (!piece || isAtMiddleOfToken(point)) return false;
  return apart(point, outFrom(piece, HANDLE_PIXELS.gap)) <= Math.max(HANDLE_PIXELS.radius + 3, slack);
}

export function dragHandle() {
  const piece = turnable();
  return {
    move: (point, event) => tryFacing(toward(piece, point, event)),
    drop: (point, event) => face(piece, toward(piece, point, event)),
    cancel: () => tryFacing(null),
  };
}

export function tapHandle() {
  const piece = turnable();
  function tap(point, event) {
    face(piece, toward(piece, point, event));
    announce("put", null);
  }
  announce("put", { hint: _("Click where it should face."), tap });
}

/** By so many steps, clockwise. */
export function turn(steps) {
  const piece = turnable();
  if (piece) face(piece, (Number(piece.dataset.facing ?? 0) + steps * stepOf() + 360) % 360);
}

sketch("handle", draw);
for (const change of ["selection", "moved", "settled"]) on(change, redraw);
on("pushed", () => queueMicrotask(() => tryFacing(null)));
on("answered", ({ ok }) => ok || tryFacing(null));
