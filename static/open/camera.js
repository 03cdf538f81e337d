// The open table's camera, and the layers that follow it.
import { Camera } from "../js/board/camera.js";
import { clearArea } from "../js/board/clear-area.js";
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
const MOST_STRETCH = 2;
// A view of some tokens has as many cells round them as leave a cell the size of a finger.
const ROOM = { least: 1.5, most: 5 };
const FINGER_PIXELS = 44;

export const viewport = byId("map-viewport");
let trialGrid = null;
let restTimer;
let laidScale = 0;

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

/** WebKit paints a layer at its own size, and only then stretches it. So the layers' contents take the scale. */
function layAtScale() {
  laidScale = camera.scale;
  viewport.style.setProperty("--laid", laidScale);
  placeLayers();
}

function placeLayers() {
  const moved = `translate(${camera.x}px, ${camera.y}px)`;
  const stretched = `${moved} scale(${camera.scale / laidScale})`;
  for (const id of ["ground", "shade", "tokens"]) byId(id).style.transform = stretched;
  byId("world").style.transform = moved;
  byId("scaled").style.transform = `scale(${camera.scale})`;
}

/** While the view moves, the browser only slides and stretches what it has painted. At rest it paints it sharp. */
function markAsMoving() {
  viewport.toggleAttribute("data-ui-moving", true);
  clearTimeout(restTimer);
  restTimer = setTimeout(() => {
    viewport.removeAttribute("data-ui-moving");
    layAtScale();
  }, REST_MS);
}

function draw() {
  markAsMoving();
  const stretch = Math.max(camera.scale / laidScale, laidScale / camera.scale);
  if (stretch > MOST_STRETCH) layAtScale();
  else placeLayers();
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

export const showsNames = () => viewport.hasAttribute("data-ui-names");

export function frame(places) {
  const [from, to] = clearArea(viewport);
  const { size } = ground.grid;
  const spare = [0, 1].map((axis) => {
    const lengths = places.map((place) => place[axis]);
    return (to[axis] - from[axis]) / FINGER_PIXELS - (Math.max(...lengths) - Math.min(...lengths)) / size;
  });
  camera.frame(places, Math.max(ROOM.least, Math.min(ROOM.most, Math.min(...spare) / 2)) * size);
}

/** On a touch screen, where a small token is hard to tap. */
export function comeCloseTo(place) {
  if (matchMedia("(pointer: coarse)").matches)
    camera.follow([place], ground.grid.size, FINGER_PIXELS / ground.grid.size);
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
