// Between the map and the screen. A tile is one unit square, so its centre is at x + 0.5, y + 0.5.
import { clearArea, isWithin } from "../js/board/clear-area.js";
import { all, announce, memory } from "../js/page.js";
import { heightAt, map, namedTile, onMap } from "./map.js";

// Pixels at a scale of 1.
const ACROSS = 36;
const DOWN = 20;
const LEVEL = 14;
const SQUARE = 48;
const [SMALLEST, LARGEST] = [0.1, 2.5];
// Below this, units are too small to play with, so a large map opens on them rather than whole.
const PLAYABLE = 0.42;
// Below this they are hard to tap, so the camera comes closer to the unit that is being played.
const COMFORTABLE = 0.8;
const EDGE_PIXELS = 16;

export const camera = { turns: 0, overhead: false, ...memory.get("camera"), scale: 1, x: 0, y: 0, width: 0, height: 0 };
let steered = false;
let clear = [];
// What the camera is following.
let followed = [];

/** A map direction or position as the turned camera sees it. */
export function turned(x, y, turns = camera.turns) {
  if (turns === 0) return [x, y];
  if (turns === 1) return [-y, x];
  return turns === 2 ? [-x, -y] : [y, -x];
}
export const unturned = (u, v) => turned(u, v, (4 - camera.turns) % 4);

function flat(x, y, height) {
  const [u, v] = turned(x, y);
  return camera.overhead ? [u * SQUARE, v * SQUARE] : [(u - v) * ACROSS, (u + v) * DOWN - height * LEVEL];
}

export function project(x, y, height) {
  const [sx, sy] = flat(x, y, height);
  return [sx * camera.scale + camera.x, sy * camera.scale + camera.y];
}

export function unproject(px, py, height) {
  const [sx, sy] = [(px - camera.x) / camera.scale, (py - camera.y) / camera.scale];
  if (camera.overhead) return unturned(sx / SQUARE, sy / SQUARE);
  const [difference, sum] = [sx / ACROSS, (sy + height * LEVEL) / DOWN];
  return unturned((sum + difference) / 2, (sum - difference) / 2);
}

export const centreOf = ([x, y]) => project(x + 0.5, y + 0.5, heightAt(x, y));

/** Every tile under a point of the screen: the one in front first, and then those whose tops it hides. */
export function tilesAt(px, py) {
  const found = [];
  for (let height = map.top; height >= 0; height -= 0.25) {
    const [x, y] = unproject(px, py, height).map(Math.floor);
    if (onMap(x, y) && (found.length ? heightAt(x, y) === height : heightAt(x, y) >= height)) found.push([x, y]);
  }
  return found;
}

/** Where on the ground a point of the screen is, with the height there. */
export function placeAt(point) {
  const [tile] = tilesAt(...point);
  const height = tile ? heightAt(...tile) : 0;
  const [x, y] = unproject(...point, height);
  const within = (value, low) => Math.max(low, Math.min(low + 0.99, value));
  return tile ? [within(x, tile[0]), within(y, tile[1]), height] : [x, y, 0];
}

export function tileMiddleAt(point) {
  const [x, y, height] = placeAt(point);
  return [Math.floor(x) + 0.5, Math.floor(y) + 0.5, height];
}

export const hidden = (tile) => String(tilesAt(...centreOf(tile))[0]) !== String(tile);

function moved(byHand = true) {
  steered = byHand;
  memory.set("camera", { turns: camera.turns, overhead: camera.overhead, openedOn: camera.openedOn });
  announce("camera");
}

const middle = () => [0, 1].map((axis) => (clear[0][axis] + clear[1][axis]) / 2);
const flatTile = ([x, y]) => flat(x + 0.5, y + 0.5, heightAt(x, y));

/** The view that shows all of these points, with a margin. */
function framing(points, margin, closest = 1.7) {
  const range = (axis) =>
    points.reduce(([low, high], p) => [Math.min(low, p[axis]), Math.max(high, p[axis])], [1e9, -1e9]);
  const [[left, right], [top, bottom]] = [range(0), range(1)];
  const [width, height] = [0, 1].map((axis) => clear[1][axis] - clear[0][axis]);
  const fitting = Math.min(width / (right - left + 2 * margin), height / (bottom - top + 2 * margin));
  const scale = Math.max(SMALLEST, Math.min(closest, fitting));
  const [x, y] = middle();
  return { scale, x: x - ((left + right) / 2) * scale, y: y - ((top + bottom) / 2 - 10) * scale };
}

export function fit(whole = false) {
  if (!camera.width) return;
  const focus = map.fog?.focus(whole);
  const tops = map.heights.flatMap((row, y) => row.map((height, x) => flat(x + 0.5, y + 0.5, height)));
  const feet = [0.5, map.columns - 0.5].flatMap((x) => [0.5, map.rows - 0.5].map((y) => flat(x, y, 0)));
  Object.assign(camera, framing([...tops, ...feet], ACROSS));
  const units = focus ?? all(".unit:not(.fallen)").map((unit) => namedTile(unit.dataset.tile));
  if (focus || (!whole && camera.scale < PLAYABLE && units.length)) {
    Object.assign(camera, framing(units.map(flatTile), 2 * ACROSS));
  }
  moved(false);
  if (!whole) follow(followed);
}

/** Frames these tiles if they are out of sight or small, unless the player has taken the camera. */
export function follow(tiles, comfortable = COMFORTABLE) {
  followed = tiles.filter((tile) => onMap(...tile));
  if (steered || !camera.width || !followed.length) return;
  const wanted = framing(followed.map(flatTile), ACROSS, Math.max(camera.scale, comfortable));
  const inSight = followed.every((tile) => isWithin(clear, centreOf(tile), EDGE_PIXELS * camera.scale));
  if (inSight && wanted.scale < 1.15 * camera.scale) return;
  Object.assign(camera, wanted);
  moved(false);
}

/** A map says which view it opens in. After that, the player's own choice stands. */
export function openMap() {
  const key = `${map.columns} ${map.rows} ${map.overhead} ${map.backdrop?.picture}`;
  if (camera.openedOn !== key) Object.assign(camera, { openedOn: key, overhead: map.overhead });
}

export function resize(viewport) {
  const { clientWidth: width, clientHeight: height } = viewport;
  if (!width || !height) return;
  clear = clearArea(viewport);
  Object.assign(camera, { width, height });
  // A view that someone has set by hand stays as they left it.
  if (steered) moved();
  else fit();
}

export function pan(dx, dy) {
  camera.x += dx;
  camera.y += dy;
  moved();
}

export function zoom(factor, px = camera.width / 2, py = camera.height / 2) {
  const by = Math.max(SMALLEST, Math.min(LARGEST, camera.scale * factor)) / camera.scale;
  camera.scale *= by;
  pan((camera.x - px) * (by - 1), (camera.y - py) * (by - 1));
}

function bringToMiddle([px, py]) {
  const [x, y] = middle();
  camera.x += x - px;
  camera.y += y - py;
  moved(steered);
}

function changeView(change) {
  const centre = unproject(...middle(), map.top / 2);
  Object.assign(camera, change);
  if (steered) bringToMiddle(project(...centre, map.top / 2));
  else fit();
}

export const turn = (quarters) => changeView({ turns: (camera.turns + quarters + 4) % 4 });
export const flip = () => changeView({ overhead: !camera.overhead });

export const inView = ([px, py], margin = 0) =>
  px > -margin && py > -margin && px < camera.width + margin && py < camera.height + margin;

export function reveal(tile) {
  if (camera.width && !isWithin(clear, centreOf(tile))) bringToMiddle(centreOf(tile));
}
