// Paints the terrain, back to front, and only the tiles that are in view.
import { camera, centreOf, inView, project, unproject, unturned } from "./camera.js";
import { blank, polygon, topOf, trace } from "./canvas.js";
import { barrier, heightAt, map } from "./map.js";

// Heights of things in levels, and the scale below which fine detail is left out.
const BEDROCK = -0.7;
const BARRIERS = {
  wall: [1.6, "#8f8d86"],
  door: [1.4, "#8a5a2b"],
  open: [1.4, "#8a5a2b33"],
  window: [1.2, "#4fb6e899"],
};
const FROM_ABOVE = { wall: "#d9d5c8", door: "#ffb020", open: "#ffb020", window: "#35c0ff" };
const TINTS = { "~": "#3c461455", "#": "#10283c88" };
export const DETAIL = 0.35;

function topColour(x, y) {
  const kind = map.kinds[y][x];
  if (kind === "#" && map.underground) return "#1b1917";
  if (kind === "#") return `hsl(203 52% ${34 + ((x + y) % 2) * 2}%)`;
  // The higher, the paler and the drier.
  const rise = heightAt(x, y) / Math.max(map.top, 4);
  const light = 40 + rise * 30 + ((x + y) % 2) * 2.5 - (kind === "~" ? 11 : 0);
  if (map.underground) return `hsl(35 11% ${light + 9}%)`;
  return `hsl(${(kind === "~" ? 78 : 112) - rise * 52} ${30 + rise * 6}% ${light}%)`;
}

/** The two corners of a tile's edge in a direction. */
export function edge(x, y, [dx, dy]) {
  const [ex, ey] = [x + Math.max(dx, 0), y + Math.max(dy, 0)];
  return [
    [ex, ey],
    [ex + Math.abs(dy), ey + Math.abs(dx)],
  ];
}

export const upright = ([a, b], low, high) => [
  project(...a, low),
  project(...b, low),
  project(...b, high),
  project(...a, high),
];

export function paintCliff(pen, x, y, direction, colour) {
  const [high, beside] = [heightAt(x, y), heightAt(x + direction[0], y + direction[1])];
  if (beside >= high) return;
  const corners = edge(x, y, direction);
  const low = beside < 0 ? BEDROCK : beside;
  polygon(pen, upright(corners, low, high), colour);
  if (camera.scale > DETAIL) map.scenery?.paintCliff(pen, corners, low, high, [x, y]);
  // A line for each level, so that a drop can be counted.
  pen.strokeStyle = "#0003";
  for (let level = beside + 1; level < high && camera.scale > DETAIL; level++) {
    trace(pen, [project(...corners[0], level), project(...corners[1], level)]);
    pen.stroke();
  }
}

export function paintBarrier(pen, x, y, direction) {
  const kind = barrier(x, y, direction);
  if (!kind) return;
  const [tall, colour] = BARRIERS[kind];
  const base = Math.max(heightAt(x, y), heightAt(x + direction[0], y + direction[1]));
  const face = upright(edge(x, y, direction), base, base + tall);
  pen.lineWidth = (camera.overhead ? 7 : 2) * camera.scale;
  if (kind !== "open" || !camera.overhead) polygon(pen, face, colour, "#33312d");
  if (camera.overhead) {
    // A pale core keeps it in sight on a dark picture.
    [pen.lineWidth, pen.strokeStyle] = [3 * camera.scale, FROM_ABOVE[kind]];
    pen.setLineDash(kind === "open" ? [5 * camera.scale] : []);
    trace(pen, face.slice(0, 2));
    pen.stroke();
    pen.setLineDash([]);
  }
  if (camera.scale > DETAIL) map.scenery?.paintBarrier(pen, kind, edge(x, y, direction), base, tall);
  pen.lineWidth = 1;
}

function paintTexture(pen, x, y) {
  const [px, py] = centreOf([x, y]);
  const size = camera.scale * 5;
  const kind = map.kinds[y][x];
  const isCovered = map.scenery?.paintTop(pen, x, y);
  pen.strokeStyle = kind === "#" ? "#fff6" : "#1d2a0caa";
  for (const [dx, dy] of isCovered || kind === "." || (kind === "#" && map.underground)
    ? []
    : [
        [-2.4, 0.2],
        [0.3, -1],
        [2.2, 0.7],
        [-0.3, 1.7],
      ]) {
    const [tx, ty] = [px + dx * size, py + dy * size];
    trace(pen, [
      [tx - size * 0.7, ty - (kind === "#" ? 0 : size)],
      [tx, ty],
      [tx + size * 0.7, ty - (kind === "#" ? 0 : size)],
    ]);
    pen.stroke();
  }
  if (camera.overhead && kind !== "#" && map.top) {
    pen.fillStyle = map.picture ? "#fff" : "#000b";
    pen.fillText(heightAt(x, y), px - size * 4.2, py - size * 2.4);
  }
}

/** The part of the picture that lies under a block of tiles, drawn at their height. */
export function paintPicture(pen, x, y, wide, deep) {
  const { picture, backdrop } = map;
  const [origin, east, south] = [0, 1, 2].map((n) => project(x + (n === 1), y + (n === 2), heightAt(x, y)));
  const [across, down] = [picture.width / backdrop.width, picture.height / backdrop.height];
  pen.save();
  pen.transform(east[0] - origin[0], east[1] - origin[1], south[0] - origin[0], south[1] - origin[1], ...origin);
  pen.drawImage(
    picture,
    (x - backdrop.x) * across,
    (y - backdrop.y) * down,
    wide * across,
    deep * down,
    0,
    0,
    wide,
    deep,
  );
  pen.restore();
}

export function paintTop(pen, x, y, pictured) {
  const lines = camera.scale > DETAIL && "#0002";
  if (!pictured) polygon(pen, topOf([x, y]), topColour(x, y), !map.picture && lines);
  if (map.picture && !pictured) paintPicture(pen, x, y, 1, 1);
  if (map.picture) polygon(pen, topOf([x, y]), TINTS[map.kinds[y][x]], lines);
  if (camera.scale > DETAIL) paintTexture(pen, x, y);
}

/** The columns and the rows that may be in view, each in the order from back to front. */
export function sweep() {
  const corners = [BEDROCK, map.top + 2].flatMap((height) =>
    [0, camera.width].flatMap((px) => [0, camera.height].map((py) => unproject(px, py, height))),
  );
  const forward = unturned(1, 1);
  return [map.columns, map.rows].map((size, axis) => {
    const along = corners.map((corner) => Math.floor(corner[axis]));
    const [first, last] = [Math.max(0, Math.min(...along)), Math.min(size - 1, Math.max(...along))];
    const run = Array.from({ length: Math.max(0, last - first + 1) }, (_, n) => first + n);
    return forward[axis] > 0 ? run : run.reverse();
  });
}

export function paintGround() {
  const pen = blank("ground");
  pen.font = `600 ${Math.round(12 * camera.scale)}px system-ui, sans-serif`;
  const [right, left] = [unturned(1, 0), unturned(0, 1)];
  const behind = [unturned(-1, 0), unturned(0, -1)];
  const [columns, rows] = sweep();
  const margin = camera.scale * (50 + map.top * 14);
  // Where no tile can stand in front of another, the picture is drawn in one go.
  const atOnce = map.picture && (camera.overhead || !map.top);
  if (atOnce) {
    const corners = [
      [0, 0],
      [map.columns, 0],
      [map.columns, map.rows],
      [0, map.rows],
    ];
    polygon(
      pen,
      corners.map((corner) => project(...corner, 0)),
      "#3a3f3a",
    );
    paintPicture(pen, 0, 0, map.columns, map.rows);
  }
  for (const y of rows) {
    for (const x of columns) {
      if (!inView(centreOf([x, y]), margin)) continue;
      if (!camera.overhead) {
        paintCliff(pen, x, y, left, "#7d6647");
        paintCliff(pen, x, y, right, "#5a4832");
      }
      paintTop(pen, x, y, atOnce);
      if (map.barriers.size) for (const direction of behind) paintBarrier(pen, x, y, direction);
    }
  }
}
