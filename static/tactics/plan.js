// Paints a grid from above, for its editor.
import { BARRIERS, label, mapEditor, SIDE_COLOURS, stroke } from "../js/library/map/canvas.js";

// Pixels to a tile, below which lines and numbers are left out.
const DETAIL = 14;
const COLOURS = Object.fromEntries(BARRIERS.map(([kind, , colour]) => [kind, colour]));

function tileColour(kind, level, pictured) {
  const { underground } = mapEditor.map;
  const solid = underground ? "#1b1917" : "#24506a";
  if (kind === "#") return pictured ? "#10283cb0" : solid;
  const rise = level / (level + 5);
  const hue = underground ? "35 11%" : `${(kind === "~" ? 62 : 108) - rise * 40} 32%`;
  const colour = `${hue} ${(kind === "~" ? 32 : 42) + rise * 44}%`;
  return pictured ? (kind === "~" || level) && `hsl(${colour} / 55%)` : `hsl(${colour})`;
}

function paintTiles(pen, pictured, [[left, top], [right, bottom]]) {
  const { heights, kinds } = mapEditor.map;
  const [columns, rows, close] = [heights[0].length, heights.length, mapEditor.scale > DETAIL];
  for (let y = Math.max(0, Math.floor(top)); y < Math.min(rows, bottom); y++) {
    for (let x = Math.max(0, Math.floor(left)); x < Math.min(columns, right); x++) {
      const [kind, level] = [kinds[y][x], Number.parseInt(heights[y][x], 36)];
      // Plain ground is already there.
      if (kind === "." && !level) continue;
      pen.fillStyle = tileColour(kind, level, pictured);
      pen.fillRect(x, y, 1, 1);
      if (close && level) label(pen, level, [x + 0.25, y + 0.28], 11);
    }
  }
  for (let x = 0; x <= columns; x += close ? 1 : columns)
    stroke(
      pen,
      [
        [x, 0],
        [x, rows],
      ],
      "#0005",
      1,
    );
  for (let y = 0; y <= rows; y += close ? 1 : rows)
    stroke(
      pen,
      [
        [0, y],
        [columns, y],
      ],
      "#0005",
      1,
    );
}

function paintPieces(pen, { clans, hold }) {
  for (const [n, clan] of clans.entries()) {
    pen.fillStyle = `${SIDE_COLOURS[n]}99`;
    for (const [x, y] of clan.zone) pen.fillRect(x + 0.06, y + 0.06, 0.88, 0.88);
  }
  for (const [x, y] of hold?.tiles ?? []) label(pen, "⚑", [x + 0.7, y + 0.3], Math.max(8, mapEditor.scale / 2));
  for (const [n, clan] of clans.entries()) {
    for (const {
      name,
      start: [x, y],
    } of clan.units.filter(({ start }) => start[0] >= 0)) {
      for (const [colour, wide] of [
        ["#000", 0.66],
        [SIDE_COLOURS[n], 0.58],
      ]) {
        stroke(
          pen,
          [
            [x + 0.5, y + 0.5],
            [x + 0.501, y + 0.5],
          ],
          colour,
          wide * mapEditor.scale,
        );
      }
      if (mapEditor.scale > DETAIL) label(pen, name.slice(0, Math.ceil(mapEditor.scale / 7)), [x + 0.5, y + 0.5], 11);
    }
  }
}

export function paint(pen, paintBackdrop, inView) {
  const { heights, walls, doors, windows } = mapEditor.map;
  pen.fillStyle = tileColour(".", 0, false);
  pen.fillRect(0, 0, heights[0].length, heights.length);
  paintTiles(pen, paintBackdrop(pen), inView);
  if (mapEditor.scenario) paintPieces(pen, mapEditor.scenario);
  const thick = Math.min(4, mapEditor.scale / 4);
  for (const [kind, edges] of Object.entries({ wall: walls, window: windows, door: doors })) {
    for (const { x, y, side, open } of edges) {
      const ends = [[x, y], side === "north" ? [x + 1, y] : [x, y + 1]];
      stroke(pen, ends, "#000", thick + 2);
      stroke(pen, ends, COLOURS[open ? "open" : kind], thick);
    }
  }
}
