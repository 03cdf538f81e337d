// Puts together the pieces of the map's picture that this viewer has seen. Only those that change are fetched again.
import { page } from "../page.js";
import { dataOf } from "./layer.js";

// A phone refuses a larger canvas.
const MOST_PIXELS_A_SIDE = 4096;
const RETRY_MS = 3000;

/** `canvas` spans the whole lattice. It is null until a piece has come, and for a viewer who gets the whole picture. */
export const picture = { canvas: null };
// By the column and row of each piece: the name that was last asked for, and where it lies.
const asked = new Map();
let latticeShown = "";

const slotOf = (name) => name.slice(0, name.lastIndexOf("-"));

function pixelsOf(box, { columns, cell }) {
  const [left, top, right, bottom] = box.map((edge) => Math.round((edge * picture.canvas.width) / (columns * cell)));
  return [left, top, right - left, bottom - top];
}

function draw(image, box, lattice) {
  if (!picture.canvas) {
    const { columns, rows, cell } = lattice;
    const sharpest = Math.round((image.width * cell) / (box[2] - box[0]));
    const perCell = Math.max(1, Math.min(sharpest, Math.floor(MOST_PIXELS_A_SIDE / Math.max(columns, rows))));
    picture.canvas = Object.assign(document.createElement("canvas"), {
      width: columns * perCell,
      height: rows * perCell,
    });
  }
  const pen = picture.canvas.getContext("2d");
  pen.clearRect(...pixelsOf(box, lattice));
  pen.drawImage(image, ...pixelsOf(box, lattice));
}

function fetchPiece(wanted, lattice, repaint) {
  const image = new Image();
  const isWanted = () => asked.get(slotOf(wanted.name)) === wanted;
  image.onload = () => {
    if (!isWanted()) return;
    draw(image, wanted.box, lattice);
    repaint();
  };
  image.onerror = () => setTimeout(() => isWanted() && fetchPiece(wanted, lattice, repaint), RETRY_MS);
  // A replay has to be told which step is meant.
  const inReplay = page.stops ? `?seq=${page.seq}` : "";
  image.src = `${location.pathname}/map/${wanted.name}${inReplay}`;
}

export function updatePicture(repaint) {
  const [pieces, lattice] = [dataOf("fog-picture"), dataOf("fog")?.lattice];
  if (!pieces || JSON.stringify(lattice) !== latticeShown) {
    asked.clear();
    picture.canvas = null;
    latticeShown = JSON.stringify(lattice);
  }
  const slots = new Set(Object.keys(pieces ?? {}).map(slotOf));
  for (const [slot, { box }] of asked) {
    if (slots.has(slot)) continue;
    asked.delete(slot);
    picture.canvas?.getContext("2d").clearRect(...pixelsOf(box, lattice));
  }
  for (const [name, box] of Object.entries(pieces ?? {})) {
    if (asked.get(slotOf(name))?.name === name) continue;
    asked.set(slotOf(name), { name, box });
    fetchPiece(asked.get(slotOf(name)), lattice, repaint);
  }
  repaint();
}
