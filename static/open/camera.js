// The open table's camera, and the layers that follow it.
import { Camera } from "../js/board/camera.js";
import { byId } from "../js/page.js";
import { rounded } from "./grid.js";
import { paintGrid } from "./grid-lines.js";
import { ground } from "./ground.js";

const CLOSEST_CELL_PIXELS = 320;
// In pixels to a cell. Below the first there is no room for names, and below the second small print cannot be read.
const LEGIBLE = { names: 27, details: 60 };
// A browser rounds small sizes to whole pixels, so a layer is laid out large and scaled down.
const LAID_OUT_PIXELS = 1000;
const REST_MS = 200;

export const viewport = byId("map-viewport");
let trialGrid = null;
let restTimer;

/** Puts an element over this part of the map, or of a parent that is laid so, whose size is `within`. */
export function lay(element, { x = 0, y = 0, width, height }, within = [LAID_OUT_PIXELS, LAID_OUT_PIXELS]) {
  const [across, down] = within.map((length) => LAID_OUT_PIXELS / length);
  const scale = [width * across, height * down].map((length) => length / LAID_OUT_PIXELS);
  element.style.transform = `translate(${x * across}px, ${y * down}px) scale(${scale})`;
  return element;
}

/** With room for the tokens that wait round it. */
function bounds() {
  const margin = 1.6 * ground.grid.size;
  return [
    [-margin / 2, -margin],
    [ground.width + margin / 2, ground.height + margin],
  ];
}

/** While the view moves, the browser only slides and stretches what it has painted. At rest it paints it sharp. */
function markAsMoving() {
  viewport.toggleAttribute("data-ui-moving", true);
  clearTimeout(restTimer);
  restTimer = setTimeout(() => viewport.removeAttribute("data-ui-moving"), REST_MS);
}

function draw() {
  markAsMoving();
  const moved = `translate(${camera.x}px, ${camera.y}px)`;
  for (const id of ["ground", "shade", "tokens"]) byId(id).style.transform = `${moved} scale(${camera.scale})`;
  byId("world").style.transform = moved;
  byId("scaled").style.transform = `scale(${camera.scale})`;
  for (const [what, pixels] of Object.entries(LEGIBLE)) {
    viewport.toggleAttribute(`data-ui-${what}`, ground.grid.size * camera.scale >= pixels);
  }
  paintGrid(camera, trialGrid);
}

export const camera = new Camera({ viewport, bounds, draw, closest: () => CLOSEST_CELL_PIXELS / ground.grid.size });
export const { toPoint } = camera;

/** A point off the map gives a place that is near enough for a command to take. */
export function toPlace(point) {
  const reach = Math.max(ground.width, ground.height);
  return rounded(camera.toPlace(point).map((length) => Math.max(-reach, Math.min(2 * reach, length))));
}

export const viewCentre = () => toPlace(camera.middle);

export function layGround() {
  lay(byId("paper"), ground);
  if (byId("map-picture")) lay(byId("map-picture"), ground.backdrop, [ground.width, ground.height]);
  camera.update();
}

/** Shows a grid in place of the map's own, until it is given null. */
export function tryGrid(grid) {
  trialGrid = grid;
  paintGrid(camera, trialGrid);
}
