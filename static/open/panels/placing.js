// Where the floating panel goes: near the selected tokens, never over them, and over as little else as it can.
import { all } from "../../js/page.js";
import { camera, toPoint, viewport } from "../camera.js";
import { idOf, pieces, radiusOf, shownAt } from "../pieces.js";

const GAP = 8;
// A panel shrinks as far as this, and scrolls, rather than cover a selected token.
const LEAST = { width: 230, height: 120 };
// Room for the handle that turns a token.
const HANDLE = 32;
// A little further off, the panel may be clear of the token's neighbours.
const FURTHER = [0, 40, 90];
const CHART_HEIGHT = 110;
// On a phone the panel keeps away, so that the cells round a token can be tapped.
const NARROW = 600;
const CONTROLS = "#board-tools > *, #map-bar, #camera, #turn-strip, #fog-marks button";
// What counts against a spot: each thing that it covers, each pixel that must be scrolled, and each pixel away.
const COST = { selected: 10_000, dock: 800, strip: 800, control: 400, token: 100, scrolled: 4, away: 0.6 };
// The spot in use. It is kept while it will do, so that a button does not move from under the pointer.
let kept = {};

const clamp = (value, low, high) => Math.max(low, Math.min(high, value));
const overlaps = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
const covered = (spot, boxes) => boxes.filter((box) => overlaps(box, spot)).length;

const grown = (box, by) => new DOMRect(box.x - by, box.y - by, box.width + 2 * by, box.height + 2 * by);

function apart(a, b) {
  return Math.hypot(Math.max(0, a.left - b.right, b.left - a.right), Math.max(0, a.top - b.bottom, b.top - a.bottom));
}

function boxOf(piece) {
  const [[x, y], radius] = [toPoint(shownAt(piece)), radiusOf(piece) * camera.scale];
  return new DOMRect(x - radius, y - radius, 2 * radius, 2 * radius);
}

function boxesOf(selector, frame) {
  const boxes = all(selector).map((element) => element.getBoundingClientRect());
  return boxes.map((box) => new DOMRect(box.x - frame.x, box.y - frame.y, box.width, box.height));
}

function around(boxes) {
  const [left, top] = ["left", "top"].map((side) => Math.min(...boxes.map((box) => box[side])));
  const [right, bottom] = ["right", "bottom"].map((side) => Math.max(...boxes.map((box) => box[side])));
  return new DOMRect(left, top, right - left, bottom - top);
}

/** Below, above, right and left of these tokens, and on each side in line with their middle and with either end. */
function beside(held, frame, width, height) {
  const whole = Math.min(height, frame.height - 2 * GAP);
  const below = Math.min(height, frame.height - held.bottom - 2 * GAP);
  const above = Math.min(height, held.top - 2 * GAP);
  const right = Math.min(width, frame.width - held.right - 2 * GAP);
  const left = Math.min(width, held.left - 2 * GAP);
  return [0.5, 0, 1].flatMap((share) => {
    const across = clamp(held.x + (held.width - width) * share, GAP, frame.width - width - GAP);
    const down = clamp(held.y + (held.height - whole) * share, GAP, frame.height - whole - GAP);
    return [
      new DOMRect(across, held.bottom + GAP, width, below),
      new DOMRect(across, held.top - GAP - above, width, above),
      new DOMRect(held.right + GAP, down, right, whole),
      new DOMRect(held.left - GAP - left, down, left, whole),
    ];
  });
}

/** Each also set in, to be clear of the buttons along the edge. */
function corners(frame, width, height) {
  const whole = Math.min(height, frame.height - 2 * GAP);
  const xs = [GAP, 64].flatMap((margin) => [frame.width - width - margin, margin]);
  const ys = [GAP, 60, frame.height - whole - GAP, frame.height - whole - 56];
  return ys.flatMap((y) => xs.map((x) => new DOMRect(x, y, width, whole)));
}

/** The side on which a roll's odds have room, and cover no selected token. */
function sideForChart(spot, frame, chosen) {
  const sides = {
    below: new DOMRect(spot.x, spot.bottom, spot.width, CHART_HEIGHT),
    above: new DOMRect(spot.x, spot.y - CHART_HEIGHT, spot.width, CHART_HEIGHT),
    right: new DOMRect(spot.right, spot.y, spot.width, CHART_HEIGHT),
    left: new DOMRect(spot.x - spot.width, spot.y, spot.width, CHART_HEIGHT),
  };
  return Object.keys(sides).find((side) => fits(sides[side], frame) && !covered(sides[side], chosen)) ?? "none";
}

const fits = (spot, frame) => spot.x >= 0 && spot.y >= 0 && spot.right <= frame.width && spot.bottom <= frame.height;

/** A panel that is `cornered` is about the whole map, and need not be near the selection. */
export function place(panel, ids, cornered) {
  const frame = viewport.getBoundingClientRect();
  const isInView = (box) => overlaps(box, new DOMRect(0, 0, frame.width, frame.height));
  const wanted = new Set(ids);
  const chosen = pieces()
    .filter((piece) => wanted.has(idOf(piece)))
    .map((piece) => grown(boxOf(piece), ids.length === 1 ? HANDLE : GAP))
    .filter(isInView);
  const content = panel.firstElementChild;
  content.style.width = "";
  const [width, height] = [content.offsetWidth, content.scrollHeight + content.offsetHeight - content.clientHeight];
  const held = chosen.length ? around(chosen) : null;
  const near = held ? FURTHER.flatMap((by) => beside(grown(held, by), frame, width, height)) : [];
  const spots = [...corners(frame, width, height), ...near];
  const willDo = (spot) =>
    fits(spot, frame) && spot.height >= Math.min(height, LEAST.height) && spot.width >= Math.min(width, LEAST.width);

  const dock = boxesOf(".dock", frame);
  const strip = boxesOf("#turn-strip.listed", frame);
  const occasion = JSON.stringify([frame, dock, strip.length, content.ariaLabel, cornered || held]);
  let spot = kept.occasion === occasion && spots[kept.index];
  if (!spot || !willDo(spot) || covered(spot, chosen) || spot.height < Math.min(height, frame.height / 2)) {
    const others = pieces().map((piece) => boxOf(piece));
    const controls = boxesOf(CONTROLS, frame);
    const pull = cornered || !held ? 0 : frame.width < NARROW ? -COST.away : COST.away;
    const costOf = (each) =>
      COST.selected * covered(each, chosen) +
      COST.token * covered(each, others) +
      COST.control * covered(each, controls) +
      COST.dock * covered(each, dock) +
      COST.strip * covered(each, strip) +
      COST.scrolled * (height - each.height + width - each.width) +
      (pull && pull * apart(each, held));
    const costs = spots.map((each) => (willDo(each) ? costOf(each) : Number.POSITIVE_INFINITY));
    kept = { occasion, index: costs.indexOf(Math.min(...costs)) };
    spot = spots[kept.index];
  }
  Object.assign(panel.style, { left: `${Math.max(0, spot.x)}px`, top: `${spot.y}px` });
  Object.assign(content.style, { width: spot.width < width ? `${spot.width}px` : "", maxHeight: `${spot.height}px` });
  panel.dataset.uiChart = sideForChart(spot, frame, chosen);
}
