// The tokens on the board: where each stands, and where it is shown while it is carried or glides.
import { all, byId, page } from "../js/page.js";
import { apart } from "./grid.js";
import { ground } from "./ground.js";

const GLIDE_MS = { least: 180, aCell: 40, most: 600 };
// Both are by id: where each was last drawn, and where it is shown until the server has caught up.
let drawn = new Map();
const held = new Map();

export const pieces = () => all("#tokens .token");
export const pieceOf = (id) => byId(`piece-${id}`);
export const idOf = (piece) => piece.dataset.piece;
export const sizeOf = (piece) => Number(piece.dataset.size);
export const placeOf = (piece) => piece.dataset.at.split(",").map(Number);
export const shownAt = (piece) => held.get(idOf(piece)) ?? placeOf(piece);
export const radiusOf = (piece) => (sizeOf(piece) * ground.grid.size) / 2;

export const isGm = () => page.view !== "display" && "gm" in byId("board").dataset;
export const isOurs = (seat) =>
  isGm() || (page.view !== "display" && byId("board").dataset.seats.split(" ").includes(seat));
export const controls = (piece) => isOurs(piece.dataset.owner);
export const canMove = (piece) => controls(piece) && !("locked" in piece.dataset);

// A token is laid out this wide, and scaled to the map's units.
const LAID_OUT_PIXELS = 100;
const transform = (piece, [x, y]) => `translate(${x}px, ${y}px) scale(${(2 * radiusOf(piece)) / LAID_OUT_PIXELS})`;

/** The nearest that covers the place, or whose centre is within `reach` of it. Of two in one place, it is the smaller. */
export function pieceAt(place, reach = 0) {
  const off = (piece) => apart(shownAt(piece), place);
  const near = pieces().filter((piece) => off(piece) <= Math.max(radiusOf(piece), reach));
  const rank = (piece) => off(piece) + radiusOf(piece);
  return near.toReversed().sort((a, b) => rank(a) - rank(b))[0];
}

/** Shows a token away from its place, until it is released. It is held "here" or "elsewhere" during a drag. */
export function hold(id, place, how = "") {
  const piece = pieceOf(id);
  if (!piece) return;
  held.set(id, place);
  drawn.set(id, place);
  piece.setAttribute("data-ui-held", how);
  piece.style.transform = transform(piece, place);
}

/** They go back when the tokens next glide. */
export function release(ids) {
  for (const id of ids) {
    held.delete(id);
    pieceOf(id)?.removeAttribute("data-ui-held");
  }
}

export const lastDrawnAt = (id) => drawn.get(id);

/** Side by side, their names would run into each other. */
function markCrowded() {
  const cellOf = (place) => place.map((length) => Math.floor(length / ground.grid.size));
  const taken = new Set([...drawn.values()].map((place) => String(cellOf(place))));
  for (const [id, place] of drawn) {
    const [x, y] = cellOf(place);
    pieceOf(id).toggleAttribute("data-ui-crowded", taken.has(`${x - 1},${y}`) || taken.has(`${x + 1},${y}`));
  }
}

/** Takes each token from where it was last drawn to where it now belongs. */
export function glide(animated) {
  const before = drawn;
  drawn = new Map();
  for (const piece of pieces()) {
    const [id, to] = [idOf(piece), shownAt(piece)];
    const cells = apart(before.get(id) ?? to, to) / ground.grid.size;
    drawn.set(id, to);
    piece.style.transform = transform(piece, to);
    if (!animated || cells < 0.01) continue;
    const duration = Math.min(GLIDE_MS.most, GLIDE_MS.least + cells * GLIDE_MS.aCell);
    const way = [before.get(id), to].map((place) => transform(piece, place));
    piece.animate({ transform: way }, { duration, easing: "ease-in-out" });
  }
  markCrowded();
}
