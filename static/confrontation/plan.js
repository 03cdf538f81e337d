// Paints a table, for its editor.
import { BARRIERS, label, mapEditor, SIDE_COLOURS, stroke } from "../js/library/map/canvas.js";
import { _ } from "../js/messages.js";

// What a new piece of each kind starts as. Its row can change any of it.
export const LOOKS = {
  stone: {
    label: _("Rock or wall"),
    colour: "#8e8c86",
    name: _("a rock"),
    blocks_movement: true,
    blocks_sight: true,
  },
  wood: { label: _("Wood"), colour: "#2f6b3a", name: _("a wood"), blocks_sight: true, cover: true, rough: true },
  water: { label: _("Deep water"), colour: "#3f7fb0", name: _("a pond"), blocks_movement: true },
  marsh: { label: _("Marsh"), colour: "#8a8f55", name: _("a marsh"), rough: true },
  hedge: { label: _("Hedge"), colour: "#5f9a45", name: _("a hedge"), cover: true, rough: true },
  rubble: { label: _("Rubble"), colour: "#a3947a", name: _("the rubble"), cover: true, rough: true },
  building: { label: _("Building"), colour: "#a5553a", name: _("a house"), blocks_movement: true, blocks_sight: true },
  hill: { label: _("Hill"), colour: "#93a35c", name: _("a hill"), blocks_sight: true, rough: true },
};
// Pixels to a centimetre, below which names would run into each other.
const LEGIBLE = 5;
const COLOURS = Object.fromEntries(BARRIERS.map(([kind, , colour]) => [kind, colour]));
export const selection = { piece: undefined };

export const apart = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

export function offLine(point, a, b) {
  const [dx, dy, px, py] = [b[0] - a[0], b[1] - a[1], point[0] - a[0], point[1] - a[1]];
  const along = Math.max(0, Math.min(1, (px * dx + py * dy) / (dx * dx + dy * dy || 1)));
  return Math.hypot(px - along * dx, py - along * dy);
}

export function contains(outline, [x, y]) {
  const crosses = (a, b) => a[1] > y !== b[1] > y && x < a[0] + ((b[0] - a[0]) * (y - a[1])) / (b[1] - a[1]);
  return outline.filter((corner, n) => crosses(corner, outline.at(n - 1))).length % 2 === 1;
}

const middle = (outline) =>
  [0, 1].map((axis) => outline.reduce((sum, corner) => sum + corner[axis], 0) / outline.length);
const dot = (pen, [x, y], colour, pixels) =>
  stroke(
    pen,
    [
      [x, y],
      [x + 1e-4, y],
    ],
    colour,
    pixels,
  );

function shape(pen, outline, fill, edge, text) {
  if (!outline.length) return;
  stroke(pen, [...outline, outline[0]], edge, 2);
  pen.fillStyle = fill;
  pen.fill();
  if (mapEditor.tool.id === "move") for (const corner of outline) dot(pen, corner, "#fff", 7);
  if (mapEditor.scale > LEGIBLE) label(pen, text, middle(outline));
}

function paintMarkers(pen, { armies, objectives }) {
  for (const { name, at, radius } of objectives) {
    dot(pen, at, "#ffffff30", 2 * (Number(radius) || 0.1) * mapEditor.scale);
    label(pen, `⚑ ${name}`, at);
  }
  for (const [n, army] of armies.entries()) {
    for (const { name, profile, at } of army.troops.filter((troop) => troop.at)) {
      dot(pen, at, SIDE_COLOURS[n], Math.max(8, 2.5 * mapEditor.scale));
      if (mapEditor.scale > LEGIBLE) label(pen, name || profile.name, at, 11);
    }
  }
}

export function paint(pen, paintBackdrop) {
  const { width, depth, terrain, walls } = mapEditor.map;
  pen.fillStyle = "#44593f";
  pen.fillRect(0, 0, width, depth);
  const pictured = paintBackdrop(pen);
  for (let x = 10; x < width; x += 10)
    stroke(
      pen,
      [
        [x, 0],
        [x, depth],
      ],
      "#ffffff22",
      1,
    );
  for (let y = 10; y < depth; y += 10)
    stroke(
      pen,
      [
        [0, y],
        [width, y],
      ],
      "#ffffff22",
      1,
    );
  stroke(
    pen,
    [
      [0, 0],
      [width, 0],
      [width, depth],
      [0, depth],
      [0, 0],
    ],
    "#c9b98f",
    2,
  );
  for (const [n, { name, zone }] of (mapEditor.scenario?.armies ?? []).entries()) {
    shape(pen, zone, `${SIDE_COLOURS[n]}38`, SIDE_COLOURS[n], name);
  }
  for (const [n, { name, outline, look }] of terrain.entries()) {
    shape(pen, outline, LOOKS[look].colour + (pictured ? "80" : ""), n === selection.piece ? "#f0b429" : "#000a", name);
  }
  for (const { a, b, door, open, window } of walls) {
    stroke(pen, [a, b], "#000", 5);
    stroke(pen, [a, b], COLOURS[door ? (open ? "open" : "door") : window ? "window" : "wall"], 3);
  }
  if (mapEditor.scenario) paintMarkers(pen, mapEditor.scenario);
}
