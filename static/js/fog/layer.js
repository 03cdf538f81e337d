// Keeps the shade in step with the table, and sweeps it along with a piece that moves.
import { byId } from "../page.js";
import { shadeOf } from "./shade.js";

const FADE_MS = 260;

/** `value` is the server's, or null with fog off. `canvas` has `dots` pixels along each side of a cell. */
export const fog = { value: null, canvas: document.createElement("canvas"), dots: 1, knows: () => true };
export const hides = () => Boolean(fog.value && !fog.value.tint);
export const dataOf = (id) => JSON.parse(byId(id).dataset.json);

let shown = null;
let latest = "";
let frame = 0;

/** How much of a cell is hidden, from 0 to 1. */
export function darkness(column, row) {
  const [x, y] = [column, row].map((index) => Math.floor((index + 0.5) * fog.dots));
  return shown && x >= 0 && x < shown.width ? (shown.data[4 * (y * shown.width + x) + 3] ?? 255) / 255 : 1;
}

function draw(repaint) {
  fog.canvas.getContext("2d").putImageData(shown, 0, 0);
  repaint();
}

/** When a dot starts to change, in milliseconds: as the piece comes level with it. */
function delayOf(dot, { from, to, duration }) {
  const size = fog.value.lattice.cell / fog.dots;
  const [x, y] = [(dot % shown.width) * size - from[0], Math.floor(dot / shown.width) * size - from[1]];
  const [dx, dy] = [to[0] - from[0], to[1] - from[1]];
  const length = Math.hypot(dx, dy) || 1;
  const ahead = (x * dx + y * dy) / length / (length + Math.hypot(x, y) / 2);
  return duration * Math.max(0, Math.min(1, 0.3 + 0.7 * ahead));
}

function sweep(image, move, repaint) {
  const before = shown.data.slice();
  const [was, now] = [before, image.data].map(({ buffer }) => new Uint32Array(buffer));
  const changing = [];
  for (let dot = 0; dot < now.length; dot++) if (was[dot] !== now[dot]) changing.push(dot);
  const delays = changing.map((dot) => (move ? delayOf(dot, move) : 0));
  const began = performance.now();
  function step() {
    const elapsed = performance.now() - began;
    for (let n = 0; n < changing.length; n++) {
      const done = Math.max(0, Math.min(1, (elapsed - delays[n]) / FADE_MS));
      for (let at = 4 * changing[n]; at < 4 * changing[n] + 4; at++) {
        shown.data[at] = before[at] + (image.data[at] - before[at]) * done;
      }
    }
    draw(repaint);
    if (elapsed < (move?.duration ?? 0) + FADE_MS) frame = requestAnimationFrame(step);
  }
  step();
}

/** `move`, if a piece moved, has its `from`, `to` and `duration`. */
export async function updateShade({ repaint, isTiled }, animated = false, move = null) {
  const { json } = byId("fog").dataset;
  if (json === latest) return;
  latest = json;
  const value = JSON.parse(json);
  const shade = value && (await shadeOf(value, isTiled));
  if (json !== latest) return;
  cancelAnimationFrame(frame);
  Object.assign(fog, { value, dots: shade?.dots ?? 1, knows: shade?.knows ?? (() => true) });
  document.body.toggleAttribute("data-ui-fog", hides());
  const image = shade?.image ?? new ImageData(1, 1);
  if (animated && shade && shown?.width === image.width && shown.height === image.height) {
    return sweep(image, move, repaint);
  }
  shown = image;
  Object.assign(fog.canvas, { width: image.width, height: image.height });
  draw(repaint);
}
