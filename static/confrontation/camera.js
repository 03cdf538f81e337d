// Which part of the table is in view. Places are centimetres, and points are pixels in the field.
import { announce, byId } from "../js/page.js";

const MARGIN = 8;
const NARROW = 600;
// On a phone, a figure's numbers and the latest rolls lie over this much of the field.
const HEADROOM = 72;
const MAX_PIXELS_A_CM = 60;
// Below this a base is too small to pick out, so following the action zooms in.
const LEGIBLE = 4.5;
const CLOSE = 7;
const CLOSEST = 16;
const CM_ROUND_THE_ACTION = 4;

export const camera = { x: 0, y: 0, scale: 1 };
let size = [0, 0];
let fitted = true;
let still = false;

const table = () => [Number(byId("terrain").dataset.width), Number(byId("terrain").dataset.depth)];
const fitting = () => Math.max(0.1, Math.min(...table().map((length, axis) => (size[axis] - 2 * MARGIN) / length)));
export const toPlace = ([x, y]) => [(x - camera.x) / camera.scale, (y - camera.y) / camera.scale];
export const toPoint = ([x, y]) => [x * camera.scale + camera.x, y * camera.scale + camera.y];

function apply() {
  // The table cannot be pushed out of sight.
  const [width, depth] = table().map((length) => length * camera.scale);
  camera.x = Math.min(size[0] / 2, Math.max(size[0] / 2 - width, camera.x));
  camera.y = Math.min(size[1] / 2, Math.max(Math.min(HEADROOM, size[1] / 2 - depth), camera.y));
  const { style } = byId("world");
  style.transform = `translate(${camera.x}px, ${camera.y}px) scale(${camera.scale})`;
  style.setProperty("--px", `${1 / camera.scale}px`);
  announce("camera");
}

function centre([x, y]) {
  Object.assign(camera, { x: size[0] / 2 - x * camera.scale, y: size[1] / 2 - y * camera.scale });
  apply();
}

export function fit() {
  fitted = true;
  camera.scale = fitting();
  centre(table().map((length) => length / 2));
  // On a phone it hangs from the top, so that it keeps still as the actions below it grow and shrink.
  if (size[0] < NARROW && camera.y > HEADROOM) {
    camera.y = HEADROOM;
    apply();
  }
}

/** Keeps the table where it is on the screen during a drag, whatever opens or closes beside it. */
export function holdStill(wanted) {
  still = wanted;
  resize();
}

export function resize() {
  const { clientWidth, clientHeight } = byId("field");
  if (still || !clientWidth || !clientHeight) return;
  const middle = toPlace(size.map((length) => length / 2));
  size = [clientWidth, clientHeight];
  if (fitted) fit();
  else centre(middle);
}

export function pan(dx, dy) {
  fitted = false;
  camera.x += dx;
  camera.y += dy;
  apply();
}

export function zoom(factor, x = size[0] / 2, y = size[1] / 2) {
  const [placeX, placeY] = toPlace([x, y]);
  camera.scale = Math.max(fitting() * 0.8, Math.min(MAX_PIXELS_A_CM, camera.scale * factor));
  Object.assign(camera, { x: x - placeX * camera.scale, y: y - placeY * camera.scale });
  fitted = false;
  apply();
}

/** Moves the view only if these places are out of it, or too small to make out. `closely` is for a fray. */
export function reveal(places, closely = false) {
  // The actions may have just changed the height of the field.
  resize();
  const [from, to] = [toPlace([0, HEADROOM]), toPlace(size)];
  const inSight = places.every((place) => place.every((value, axis) => from[axis] < value && value < to[axis]));
  const tiny = camera.scale < (closely ? CLOSEST : LEGIBLE) && matchMedia("(pointer: coarse)").matches;
  if (still || (inSight && !tiny)) return;
  const spans = [0, 1].map((axis) => [Math.min, Math.max].map((end) => end(...places.map((place) => place[axis]))));
  const room = spans.map(([low, high], axis) => size[axis] / (high - low + 2 * CM_ROUND_THE_ACTION));
  camera.scale = Math.min(tiny ? (closely ? CLOSEST : CLOSE) : camera.scale, ...room);
  if (camera.scale <= fitting()) return fit();
  fitted = false;
  // Near an edge, only as much floor is shown as clears what lies over the field.
  const middle = spans.map(([low, high], axis) => {
    const [half, length] = [(size[axis] / 2 - HEADROOM) / camera.scale, table()[axis]];
    return length < 2 * half ? length / 2 : Math.max(half, Math.min(length - half, (low + high) / 2));
  });
  centre(middle);
}
