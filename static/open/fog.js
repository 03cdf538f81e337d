// Fog on the open table. The cut picture lies on the ground, and the shade over the grid and under the tokens.
import { ownPieces, startFog } from "../js/fog/fog.js";
import { fog, hides } from "../js/fog/layer.js";
import { picture } from "../js/fog/picture.js";
import { all, byId, on } from "../js/page.js";
import "./board.js";
import { camera, frame as framePlaces, lay, toPlace, toPoint, viewport } from "./camera.js";
import { apart, rounded } from "./grid.js";
import { ground } from "./ground.js";
import { pieces, placeOf } from "./pieces.js";

const SNAP_PIXELS = 12;
// Enough to keep a token, and the button on a door beside it, clear of what floats over the board.
const EDGE_SHARE = 0.2;

/** A layer spans the whole lattice, which can be a little larger than the map. */
function show(parent, canvas, within) {
  const { columns, rows, cell } = fog.value?.lattice ?? {};
  const shown = fog.value && canvas ? [lay(canvas, { width: columns * cell, height: rows * cell }, within)] : [];
  if (parent.firstChild !== (shown[0] ?? null)) parent.replaceChildren(...shown);
}

function repaint() {
  show(byId("cut-picture"), picture.canvas, [ground.width, ground.height]);
  show(byId("shade"), fog.canvas);
  // The GM's tint must not spill over the map's edge. A player's shade runs into the dark round it.
  const [right, bottom] = [ground.width, ground.height].map((length) => `calc(${length}px * var(--laid))`);
  byId("shade").style.clipPath = hides() ? "" : `polygon(0 0, ${right} 0, ${right} ${bottom}, 0 ${bottom})`;
}

/** Each as its two ends. */
function segments(selector) {
  const texts = all(selector, byId("walls")).flatMap((path) => path.getAttribute("d").split("M").slice(1));
  return texts.map((text) => {
    const numbers = text.split(" ").map(Number);
    return [numbers.slice(0, 2), numbers.slice(2)];
  });
}

/** The end of a wall nearby, so that a mended wall leaves no gap, or else a corner of a square. */
function toCorner(place) {
  const { kind, origin, size } = ground.grid;
  const corner = rounded(origin.map((start, axis) => start + Math.round((place[axis] - start) / size) * size));
  const isNear = (other) => apart(other, place) * camera.scale < SNAP_PIXELS;
  const ends = segments("path").flat().filter(isNear);
  const [nearest] = ends.sort((a, b) => apart(a, place) - apart(b, place));
  return nearest ?? (kind === "square" && isNear(corner) ? corner : place);
}

function frame(places = []) {
  const own = hides() ? [...ownPieces(board).map(placeOf), ...places] : [];
  if (own.length) framePlaces(own);
}

const board = {
  viewport,
  get step() {
    return ground.grid.size;
  },
  pieces,
  repaint,
  toPoint,
  toPlace,
  toCorner,
  placeOf,
  walls: () => segments(".wall, .door:not(.open)"),
  frame,
  follow: (place) => camera.reveal(place, EDGE_SHARE * Math.min(...camera.size)),
};
const isOnTheMap = ([x, y]) => x >= 0 && y >= 0 && x <= ground.width && y <= ground.height;
const hasArrived = () => ownPieces(board).map(placeOf).some(isOnTheMap);
let hadArrived = hasArrived();
// A player's token waits beside the map until the GM puts it somewhere, which can be far from where they are looking.
on("pushed", () => {
  if (hasArrived() && !hadArrived) frame();
  hadArrived = hasArrived();
});
await startFog(board);
