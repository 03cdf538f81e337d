// The fray board's camera. Places are centimetres.
import { Camera } from "../js/board/camera.js";
import { byId, page } from "../js/page.js";

export const byFinger = matchMedia("(pointer: coarse)").matches;
const MAX_PIXELS_A_CM = 60;
export const CM_ROUND_THE_ACTION = 4;
// In pixels to a centimetre. Below these, a base is hard to pick out, and a fray hard to read.
const LEGIBLE = byFinger ? { figures: 13, fray: 18 } : { figures: 8, fray: page.view === "display" ? 26 : 14 };
let still = false;
let draw = paint;

function bounds() {
  const { width, depth } = byId("terrain").dataset;
  return [
    [-0.5, -0.5],
    [Number(width) + 0.5, Number(depth) + 0.5],
  ];
}

export function paint() {
  const { style } = byId("world");
  style.transform = `translate(${camera.x}px, ${camera.y}px) scale(${camera.scale})`;
  style.setProperty("--px", `${1 / camera.scale}px`);
}

export const camera = new Camera({
  viewport: byId("field"),
  bounds,
  draw: () => draw(),
  closest: () => MAX_PIXELS_A_CM,
});
export const { toPlace, toPoint } = camera;

export function drawWith(other) {
  draw = other;
}

/** The table does not move under a hand that is dragging. */
export function holdStill(wanted) {
  still = wanted;
}

/** `what` is at these places: "figures", or a "fray". */
export function reveal(places, what = "figures") {
  if (!still) camera.follow(places, CM_ROUND_THE_ACTION, LEGIBLE[what]);
}
