// The figures on the table: where they are, which is under the pointer, and their gliding.
import { all, byId } from "../js/page.js";
import { camera } from "./camera.js";

const MS_A_CM = 22;
const LONGEST_GLIDE_MS = 600;
const drawnAt = new Map();

export const figures = () => all("[data-figure]", byId("figures"));
export const figureOf = (id) => byId(`figure-${id}`);
export const placeOf = (figure) => figure.dataset.at.split(",").map(Number);
export const apart = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

/** As the server describes a base: `radius` is to its front, and only a square one has `across`. */
export function stanceOf(figure) {
  const [radius, across, facing] = ["radius", "across", "facing"].map((name) => Number(figure.dataset[name]));
  return { at: placeOf(figure), radius, across, facing };
}

function gapTo(place, { at, radius, across, facing }) {
  if (!across) return apart(place, at) - radius;
  const angle = Math.atan2(place[1] - at[1], place[0] - at[0]) - (facing * Math.PI) / 180;
  const [ahead, aside] = [Math.cos(angle), Math.sin(angle)].map((share) => Math.abs(share) * apart(place, at));
  return Math.max(ahead - radius, aside - across);
}

/** The nearest base, if it is within this many pixels: bases are small, and fingers are not. */
export function figureNear(place, pixels, among = figures()) {
  const gap = (figure) => gapTo(place, stanceOf(figure));
  const [nearest] = among.toSorted((a, b) => gap(a) - gap(b));
  return nearest && gap(nearest) * camera.scale <= pixels ? nearest : null;
}

export function glide(animated) {
  for (const figure of figures()) {
    const before = drawnAt.get(figure.id);
    drawnAt.set(figure.id, figure.dataset.at);
    if (!animated || !before || before === figure.dataset.at || figure.matches(".placing")) continue;
    const trail = JSON.parse(figure.dataset.trail);
    const path = [before.split(",").map(Number), ...trail.slice(1, -1), placeOf(figure)];
    let length = 0;
    const frames = path.map((place, n) => {
      length += n ? apart(place, path[n - 1]) : 0;
      return { transform: `translate(${place[0]}px, ${place[1]}px)`, offset: length };
    });
    for (const frame of frames) frame.offset /= length || 1;
    const duration = Math.min(LONGEST_GLIDE_MS, 120 + length * MS_A_CM);
    for (const part of [figure, byId(`badges-${figure.dataset.figure}`)]) {
      part.firstElementChild.animate(frames, { duration, easing: "ease-in-out" });
    }
  }
}
