// Keeps the shade in step with the table, and carries it along with a piece that moves.
import { byId } from "../page.js";
import { looksOn, sightsOnTheWay } from "./on-the-way.js";
import { dotsOf, shadeOf, sightOf } from "./shade.js";

const FADE_MS = 260;

/** `value` is the server's, or null with fog off. `canvas` has `dots` pixels along each side of a cell. */
export const fog = { value: null, canvas: document.createElement("canvas"), dots: 1 };
export const hides = () => Boolean(fog.value && !fog.value.tint);
export const dataOf = (id) => JSON.parse(byId(id).dataset.json);

let shown = null;
let sight = null;
let latest = "";
let frame = 0;

/** How much of a cell is hidden, from 0 to 1. */
export function darkness(column, row) {
  const [x, y] = [column, row].map((index) => Math.floor((index + 0.5) * fog.dots));
  return shown && x >= 0 && x < shown.width ? (shown.data[4 * (y * shown.width + x) + 3] ?? 255) / 255 : 1;
}

/** The colour of a cell's shade, to fill it with. It is null where the shade varies, unless `roughly` will do. */
export function evenShade(column, row, roughly) {
  if (!shown) return null;
  const first = 4 * fog.dots * (row * shown.width + column);
  const [across, down] = [4 * (fog.dots - 1), 4 * (fog.dots - 1) * shown.width];
  const { data } = shown;
  const isEven = [across, down, across + down].every((corner) => data[first + corner + 3] === data[first + 3]);
  const alpha = darkness(column, row);
  return isEven || roughly ? `rgba(${data[first]},${data[first + 1]},${data[first + 2]},${alpha})` : null;
}

function draw(repaint) {
  fog.canvas.getContext("2d").putImageData(shown, 0, 0);
  repaint();
}

/** Gives a function that blends what is shown now into an image, by a share from 0 to 1. */
function blendingInto(image) {
  const before = shown.data.slice();
  const [was, now] = [before, image.data].map(({ buffer }) => new Uint32Array(buffer));
  const changing = [];
  for (let dot = 0; dot < now.length; dot++) if (was[dot] !== now[dot]) changing.push(dot);
  return (share) => {
    for (const dot of changing) {
      for (let at = 4 * dot; at < 4 * dot + 4; at++) {
        shown.data[at] = before[at] + (image.data[at] - before[at]) * share;
      }
    }
  };
}

/** Blends through `count` sights in turn. `progress()` goes from 0 to 1. A slow device skips some. */
function play(board, sights, count, progress) {
  let reached = 0;
  let blend = null;
  function step() {
    const done = progress() * count;
    const wanted = Math.min(count, Math.floor(done) + 1);
    if (reached < wanted) {
      let next;
      for (; reached < wanted; reached++) next = sights.next().value;
      blend = blendingInto(shadeOf(next, board));
    }
    blend(done - reached + 1);
    draw(board.repaint);
    if (done < count) frame = requestAnimationFrame(step);
  }
  step();
}

function fade(board) {
  const began = performance.now();
  play(board, [sight].values(), 1, () => Math.min(1, (performance.now() - began) / FADE_MS));
}

function follow(board, before, { path, animation }) {
  const looks = looksOn(path, board.step);
  const sights = sightsOnTheWay(before, sight, path, board.walls?.() ?? [], looks);
  play(board, sights, looks, () => animation.effect.getComputedTiming().progress ?? 1);
}

/** `move`, if a piece is gliding, has its `path` and its `animation`. */
export async function updateShade(board, animated = false, move = null) {
  const { json } = byId("fog").dataset;
  if (json === latest) return;
  latest = json;
  const value = JSON.parse(json);
  const now = value && (await sightOf(value));
  if (json !== latest) return;
  cancelAnimationFrame(frame);
  const before = sight;
  sight = now;
  Object.assign(fog, { value, dots: value ? dotsOf(value.lattice) : 1 });
  document.body.toggleAttribute("data-ui-fog", hides());
  if (animated && now && JSON.stringify(before?.lattice) === JSON.stringify(now.lattice)) {
    return move && now.mode === "sight" ? follow(board, before, move) : fade(board);
  }
  shown = now ? shadeOf(now, board) : new ImageData(1, 1);
  Object.assign(fog.canvas, { width: shown.width, height: shown.height });
  draw(board.repaint);
}
