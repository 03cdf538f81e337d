// Units are buttons laid over the canvas, so that one behind a hill can still be seen and picked.
import { tumble } from "../js/board/dice.js";
import { all, byId } from "../js/page.js";
import { camera, centreOf, hidden, inView, project } from "./camera.js";
import { namedTile, STEPS } from "./map.js";

const STEP_MS = 130;

export const tileOf = (unit) => namedTile(unit.dataset.tile);
const pixels = ([px, py]) => `${Math.round(px)}px ${Math.round(py)}px`;

/** A direction on the map as a direction on the screen. */
export function bearing(facing) {
  const [[x0, y0], [x1, y1]] = [project(0, 0, 0), project(...STEPS[facing], 0)];
  return Math.atan2(y1 - y0, x1 - x0);
}

export function placeUnits() {
  const layer = byId("viewport");
  layer.style.setProperty(
    "--size",
    Math.max(0.5, Math.min(camera.scale, 1.5), Math.min(1.35 * camera.scale, 0.9)).toFixed(3),
  );
  layer.toggleAttribute("data-ui-overhead", camera.overhead);
  for (const unit of all(".unit")) {
    const at = centreOf(tileOf(unit));
    unit.style.translate = pixels(at);
    unit.style.zIndex = unit.matches(".fallen") ? 0 : Math.max(1, Math.round(at[1] + 100));
    unit.style.setProperty("--bearing", `${bearing(unit.dataset.facing)}rad`);
    unit.toggleAttribute("data-ui-behind", inView(at) && hidden(tileOf(unit)));
  }
}

function glide(unit, from) {
  const path = JSON.parse(unit.dataset.path);
  const walked = String(path[0]) === from && String(path.at(-1)) === unit.dataset.tile;
  const way = walked ? path : [namedTile(from), tileOf(unit)];
  unit.animate({ translate: way.map((tile) => pixels(centreOf(tile))) }, STEP_MS * way.length);
}

const seen = new Map();
let rollSeen;

/** Shows what has changed since the last push: moves and dice. */
export function animateUnits(show) {
  for (const unit of all(".unit")) {
    const before = seen.get(unit.id);
    if (show && before && before !== unit.dataset.tile) glide(unit, before);
    seen.set(unit.id, unit.dataset.tile);
  }
  const { roll } = byId("stage").dataset;
  if (show && roll !== rollSeen) all("#stage .die").forEach(tumble);
  rollSeen = roll;
}
