// What is drawn over the map for this person alone, at one size whatever the zoom: handles, boxes and previews.
import { byId, on, patch, svg } from "../js/page.js";

const parts = new Map();

export function redraw() {
  const elements = [...parts.values()].flatMap((draw) => draw());
  patch(byId("sketch"), elements);
}

/** `draw()` gives the part's elements, and is called again when the view moves. Without it, the part is removed. */
export function sketch(name, draw) {
  if (draw) parts.set(name, draw);
  else parts.delete(name);
  redraw();
}

export const label = ([x, y], words) => svg("text", { x, y }, words);
export const line = (points) => svg("polyline", { class: "guide", points: points.join(" ") });
export const ring = ([cx, cy], r, kind) => svg("circle", { class: kind, cx, cy, r });

on("camera", redraw);
