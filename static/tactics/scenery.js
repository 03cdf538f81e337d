// Texture and shadow on the tiles, and the units' names. A table is playable before this has come.
import { showNames } from "../js/board/names.js";
import { chance } from "../js/board/scatter.js";
import { all, byId, on } from "../js/page.js";
import { camera, project } from "./camera.js";
import { polygon, trace } from "./canvas.js";
import { edge, paintGround, upright } from "./ground.js";
import { heightAt, map, onMap, STEPS } from "./map.js";

// With more tiles than this in view, they are plain while the camera moves.
const TILES_A_FRAME = 200;
const SETTLE_MS = 150;
let tilesPainted = 0;
let isMoving = false;
let timer;

function line(pen, points, colour) {
  pen.strokeStyle = colour;
  trace(pen, points);
  pen.stroke();
}

function oval(pen, [px, py], across, down, colour) {
  pen.fillStyle = colour;
  pen.beginPath();
  pen.ellipse(px, py, across * camera.scale, down * camera.scale, 0, 0, 2 * Math.PI);
  pen.fill();
}

/** Some places on a tile's top, on the screen. */
function spots(x, y, count) {
  const within = (n, axis) => 0.15 + 0.7 * chance(x, y, 2 * n + axis);
  return Array.from({ length: count }, (_, n) => project(x + within(n, 0), y + within(n, 1), heightAt(x, y)));
}

const by = ([px, py], dx, dy) => [px + dx * camera.scale, py + dy * camera.scale];

/** A strip of a tile's top, along its edge in a direction. */
function strip(x, y, [dx, dy], width) {
  const [a, b] = edge(x, y, [dx, dy]);
  const inward = ([ex, ey]) => [ex - dx * width, ey - dy * width];
  return [a, b, inward(b), inward(a)].map((corner) => project(...corner, heightAt(x, y)));
}

function paintCover(pen, x, y) {
  const kind = map.kinds[y][x];
  if (kind === "#" && map.underground) return;
  for (const [n, at] of spots(x, y, kind === "." ? 6 : 5).entries()) {
    if (kind === "#") line(pen, [by(at, -6, 0), by(at, -2, -1.2), by(at, 2, 0.6), by(at, 6, -0.6)], "#dff4ff77");
    else if (kind === "~") {
      // Bushes, or underground, fallen stones.
      oval(pen, by(at, 1.5, 1), 7, 3.5, "#0004");
      oval(pen, by(at, 0, -2), 6, 4.5, map.underground ? "#5d574e" : "#38561f");
      oval(pen, by(at, -1.5, -3.5), 3.6, 2.4, map.underground ? "#938b7d" : "#6f9138");
    } else if (n < 2) oval(pen, at, 7, 3.5, n ? "#ffffff10" : "#0000000d");
    else if (map.underground) oval(pen, at, 1.4, 0.8, "#0003");
    else line(pen, [by(at, -2, -3), at, by(at, 0.3, -4.5), at, by(at, 2.4, -3)], n % 2 ? "#1d3a0c55" : "#f4ffc855");
  }
}

function paintTop(pen, x, y) {
  tilesPainted++;
  if (isMoving) return false;
  if (!map.picture) paintCover(pen, x, y);
  const isWater = !map.underground && map.kinds[y][x] === "#";
  for (const [dx, dy] of Object.values(STEPS)) {
    if (!onMap(x + dx, y + dy) || map.kinds[y + dy][x + dx] === "?") continue;
    const rise = heightAt(x + dx, y + dy) - heightAt(x, y);
    const shade = (width, colour) => polygon(pen, strip(x, y, [dx, dy], width), colour);
    // Higher ground casts a shadow, longer for each level, and the brink of a drop catches the light.
    if (rise > 0) for (const share of [0.3, 0.6, 1]) shade(share * Math.min(0.7, 0.16 + 0.14 * rise), "#0a142020");
    if (rise < 0) shade(0.05, "#fffbe070");
    if (isWater && map.kinds[y + dy][x + dx] !== "#") shade(0.09, "#c9f0f055");
  }
  return !map.picture;
}

function paintCliff(pen, corners, low, high, [x, y]) {
  if (isMoving) return;
  polygon(pen, upright(corners, low, Math.min(high, low + 0.35)), "#0002");
  for (const end of corners) line(pen, [project(...end, low), project(...end, high)], "#4a3b28aa");
  const [a, b] = corners;
  const at = (share, height) => project(a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share, height);
  for (let n = 0; n < Math.min(12, 2 * (high - low)); n++) {
    const height = low + 0.2 + (high - low - 0.5) * chance(...a, n);
    oval(pen, at(0.15 + 0.7 * chance(...b, n + 20), height), 2.6, 1.5, n % 2 ? "#0002" : "#ffffff1c");
  }
  if (map.underground || map.picture || map.kinds[y][x] === "#") return;
  const turf = [1, 0.8, 0.6, 0.4, 0.2, 0].map((share) => at(share, high - 0.12 - 0.25 * chance(x + share, y)));
  polygon(pen, [at(0, high), at(1, high), ...turf], "#2f5a22aa");
}

/** Courses of stone on a wall, or planks on a door. */
function paintBarrier(pen, kind, [a, b], base, tall) {
  if (isMoving || camera.overhead || !["wall", "door"].includes(kind)) return;
  const at = (share, up) => project(a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share, base + up * tall);
  const rows = kind === "wall" ? 4 : 1;
  pen.lineWidth = 1;
  for (let row = 0; row < rows; row++) {
    line(pen, [at(0, row / rows), at(1, row / rows)], "#0005");
    for (let share = row % 2 ? 1 / 6 : 1 / 3; share < 0.9; share += 1 / 3) {
      line(pen, [at(share, row / rows), at(share, (row + 1) / rows)], "#0005");
    }
  }
  pen.lineWidth = 4 * camera.scale;
  if (kind === "wall") line(pen, [at(0, 1), at(1, 1)], "#cfcabc");
}

function repaint() {
  isMoving = false;
  tilesPainted = 0;
  (map.fog?.paint ?? paintGround)();
}

on("camera", () => {
  isMoving ||= tilesPainted > TILES_A_FRAME && timer !== undefined;
  tilesPainted = 0;
  clearTimeout(timer);
  timer = setTimeout(() => {
    timer = undefined;
    if (isMoving) repaint();
  }, SETTLE_MS);
});
map.scenery = { paintTop, paintCliff, paintBarrier };
repaint();

showNames(byId("marks"), camera, () =>
  all(".unit:not(.fallen)").map((unit) => ({ name: unit.dataset.name, parts: [unit, ...all(".health, .tags", unit)] })),
);
