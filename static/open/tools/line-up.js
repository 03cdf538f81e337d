// Lines the grid up with a picture's own, from two places on it. Nothing is sent until it is applied.
import { _ } from "../../js/messages.js";
import { byId, on, onClick } from "../../js/page.js";
import { send } from "../../js/table/sending.js";
import { camera, toPlace, toPoint, tryGrid } from "../camera.js";
import { apart, minus, plus, rounded } from "../grid.js";
import { ground } from "../ground.js";
import { line, ring, sketch } from "../sketch.js";
import { putDown, take, twoPlaces } from "./in-hand.js";

const HANDLE_PIXELS = { drawn: 7, reach: 22 };
const ARROWS = { ArrowUp: [0, -1], ArrowRight: [1, 0], ArrowDown: [0, 1], ArrowLeft: [-1, 0] };
const panel = byId("map-tool");
const count = () => byId("cells-between");
const cells = () => Math.max(1, Math.round(count().valueAsNumber) || 1);
// The two places, once there are any. They are set when both have been pointed at.
let ends = null;
let areSet = false;

/** On squares they may be in a row, in a column or on a diagonal. */
const span = ([a, b]) => (ground.grid.kind === "square" ? Math.max(...minus(a, b).map(Math.abs)) : apart(a, b));

function draw() {
  const points = ends.map(toPoint);
  return [line(points), ...points.map((point) => ring(point, HANDLE_PIXELS.drawn, "guide box"))];
}

function show(places) {
  ends = places;
  const size = ends ? span(ends) / cells() : 0;
  tryGrid({ ...ground.grid, ...(size ? { size, origin: ends[0] } : { kind: "none" }) });
  sketch("line-up", ends && draw);
  byId("nudges").disabled = !areSet;
}

/** The further apart the two are, the truer the grid. The cells between them are counted from the size so far. */
function refine(place) {
  const further = [ends[0], place];
  if (!span(further)) return;
  count().value = Math.max(1, Math.round((span(further) * cells()) / span(ends)));
  show(further);
}

function dragEnd(start) {
  const [before, end] = [ends, ends.findLastIndex((place) => apart(toPoint(place), start) < HANDLE_PIXELS.reach)];
  const move = (point) => show(before.with(end, toPlace(point)));
  return end < 0 ? null : { move, drop: move, cancel: () => ends && show(before) };
}

function start() {
  const first = twoPlaces({
    show: (a, b) => show([a, b]),
    done(a, b) {
      areSet = span([a, b]) > 0;
      show(areSet ? [a, b] : null);
    },
    cancel: () => ends && show(null),
  });
  const isSquare = ground.grid.kind === "square";
  take(panel, {
    hint: isSquare
      ? _("Click two corners of one square on the picture.")
      : _("Click the centres of two cells that touch."),
    tap: (point, event) => (areSet ? refine(toPlace(point)) : first.tap(point, event)),
    grab: (point) => (areSet ? dragEnd(point) : first.grab(point)),
    hover: first.hover,
    end() {
      [ends, areSet] = [null, false];
      sketch("line-up");
      tryGrid(null);
    },
  });
  count().value = 1;
  show(null);
}

const inPixels = (way) => way.map((part) => part / camera.scale);
const nudge = (way) => show(ends.map((place) => plus(place, inPixels(way))));

/** By about a pixel at the edge of the view. */
function resize(by) {
  const stretch = 1 + (2 * by) / Math.max(...camera.size);
  show([ends[0], ends[0].map((from, axis) => from + (ends[1][axis] - from) * stretch)]);
}

export const toggled = (isOpen) => isOpen || putDown(panel);

onClick("#line-up", start);
onClick("[data-nudge]", ({ dataset }) => nudge(ARROWS[dataset.nudge]));
onClick("[data-resize]", ({ dataset }) => resize(Number(dataset.resize)));
onClick("#map-tool [data-done]", () => putDown(panel));
onClick("#apply-grid", () => send({ type: "align_grid", a: rounded(ends[0]), b: ends[1], cells: cells() }));
on("answered", ({ ok, command }) => {
  if (ok && command.type === "align_grid") panel.open = false;
});
panel.addEventListener("input", ({ target }) => target === count() && show(ends));
document.addEventListener(
  "keydown",
  (event) => {
    if (!areSet || !(event.key in ARROWS) || event.target.matches("input, textarea, #cursor")) return;
    event.preventDefault();
    nudge(ARROWS[event.key]);
  },
  true,
);
