// Paints the lines of the cells that are in view.
import { byId } from "../js/page.js";
import { asRows, isHex, minus, plus, ROW_STEP } from "./grid.js";
import { ground } from "./ground.js";

// In pixels. Smaller cells would be a grey wash.
const FINEST = { square: 6, hex: 12 };

function squares(pen, from, to) {
  for (let x = Math.ceil(from[0]); x <= to[0]; x++) pen([x, from[1]], [x, to[1]]);
  for (let y = Math.ceil(from[1]); y <= to[1]; y++) pen([from[0], y], [to[0], y]);
}

/** Each hex gives its left side and its top two. */
function hexes(pen, from, to) {
  const side = ROW_STEP / 1.5;
  for (let row = Math.floor(from[1] / ROW_STEP); row <= to[1] / ROW_STEP + 1; row++) {
    const y = row * ROW_STEP;
    for (let x = Math.floor(from[0]) - Math.abs(row % 2) / 2; x <= to[0] + 1; x++) {
      pen([x - 0.5, y + side / 2], [x - 0.5, y - side / 2], [x, y - side], [x + 0.5, y - side / 2]);
    }
  }
}

/** `trial` is a grid that is being lined up. It is drawn boldly, in place of the map's own. */
export function paintGrid(camera, trial) {
  const [canvas, grid] = [byId("grid-lines"), trial ?? ground.grid];
  const [width, height] = camera.size.map((length) => Math.round(length * devicePixelRatio));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const context = canvas.getContext("2d");
  context.clearRect(0, 0, width, height);
  const cell = grid.size * camera.scale;
  if (grid.kind === "none" || !(grid.lines || trial) || cell < FINEST[isHex(grid) ? "hex" : "square"]) return;

  const from = camera.toPoint([0, 0]).map((at) => Math.max(0, at));
  const to = camera.toPoint([ground.width, ground.height]).map((at, axis) => Math.min(camera.size[axis], at));
  const origin = camera.toPoint(grid.origin);
  const inCells = (point) => asRows(grid, minus(point, origin)).map((pixels) => pixels / cell);
  const toPoint = ([x, y]) => plus(origin, asRows(grid, [x * cell, y * cell]));
  function pen(first, ...rest) {
    context.moveTo(...toPoint(first));
    for (const corner of rest) context.lineTo(...toPoint(corner));
  }
  context.save();
  context.scale(devicePixelRatio, devicePixelRatio);
  context.beginPath();
  context.rect(...from, ...minus(to, from));
  context.clip();
  context.beginPath();
  (isHex(grid) ? hexes : squares)(pen, inCells(from), inCells(to));
  // Grey shows on a light picture and on a dark one.
  context.strokeStyle = trial ? "#ff2d95" : ground.backdrop ? "#55555588" : "#80808055";
  context.stroke();
  context.restore();
}
