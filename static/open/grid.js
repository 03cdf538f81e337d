// Where the cells are, so that a drag can be drawn at once. The server decides where a token stands.
import { _ } from "../js/messages.js";
import { ground } from "./ground.js";

// Between two rows of hexes, as a share of the cell size.
export const ROW_STEP = Math.sqrt(3) / 2;

export const apart = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);
export const plus = (a, b) => [a[0] + b[0], a[1] + b[1]];
export const minus = (a, b) => [a[0] - b[0], a[1] - b[1]];
export const rounded = (place) => place.map((length) => Math.round(length * 1000) / 1000);
export const isHex = (grid) => grid.kind.startsWith("hex");
/** Hexes in columns are hexes in rows, with the axes swapped. */
export const asRows = (grid, pair) => (grid.kind === "hex_columns" ? pair.toReversed() : pair);

function nearestHex(q, r) {
  const exact = [q, r, -q - r];
  const near = exact.map(Math.round);
  const off = near.map((each, axis) => Math.abs(each - exact[axis]));
  if (off[0] > off[1] && off[0] > off[2]) return [-near[1] - near[2], near[1]];
  return [near[0], off[1] > off[2] ? -near[0] - near[2] : near[1]];
}

function cellAt(place) {
  const { grid } = ground;
  const [x, y] = asRows(grid, minus(place, grid.origin)).map((length) => length / grid.size);
  return isHex(grid) ? nearestHex(x - y / ROW_STEP / 2, y / ROW_STEP) : [Math.floor(x), Math.floor(y)];
}

function centreOf([along, across]) {
  const { grid } = ground;
  const offset = isHex(grid) ? asRows(grid, [along + across / 2, across * ROW_STEP]) : [along + 0.5, across + 0.5];
  return rounded(offset.map((cells, axis) => grid.origin[axis] + cells * grid.size));
}

/** Where a token of this size stands. On squares, one of an even size has its centre on a corner. */
export function snapped(place, size = 1) {
  const { grid } = ground;
  if (grid.kind === "none") return rounded(place);
  const shift = grid.kind === "square" && size >= 2 && Math.round(size) % 2 === 0 ? grid.size / 2 : 0;
  return rounded(minus(centreOf(cellAt(plus(place, [shift, shift]))), [shift, shift]));
}

/** A step across the grain of hexes goes to one side and the other in turn, and so keeps its line. */
export function stepped(place, arrow, size = 1) {
  const { grid } = ground;
  const across = asRows(grid, arrow)[1];
  const side = cellAt(place)[1] % 2 ? -0.5 : 0.5;
  const step = isHex(grid) && across ? asRows(grid, [side, across * ROW_STEP]) : arrow;
  const to = step.map((cells, axis) => place[axis] + cells * grid.size);
  return snapped(to, size);
}

export function cellsApart(a, b) {
  const { grid } = ground;
  if (grid.kind === "none") return apart(a, b) / grid.size;
  const [dx, dy] = minus(cellAt(b), cellAt(a));
  const [diagonal, longer] = [Math.min, Math.max].map((end) => end(Math.abs(dx), Math.abs(dy)));
  if (isHex(grid)) return Math.max(longer, Math.abs(dx + dy));
  const extra = { one: 0, alternating: Math.floor(diagonal / 2), two: diagonal }[grid.diagonals];
  return extra === undefined ? Math.hypot(dx, dy) : longer + extra;
}

export function inWords(cells) {
  const length = cells * ground.grid.scale;
  const values = { length: Number(length.toFixed(length < 10 ? 2 : 1)), unit: ground.grid.unit };
  return _("{length} {unit}", values).trim();
}
