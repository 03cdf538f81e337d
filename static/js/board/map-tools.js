// Pings, rulers, drawings and other people's drags, on a layer over either map.

import { _ } from "../messages.js";
import { all, announce, byId, on, onClick, page, patch, svg } from "../page.js";
import { gesture } from "../table/live.js";
import { pointIn } from "./gestures.js";

const PING_MS = 1800;
// Something whose sender has gone quiet, perhaps by losing their connection.
const STALE_MS = 8000;
const RULER_LINGERS_MS = 2500;
const ERASER_PIXELS = 14;
const STROKE_PIXELS = 4;
const MAX_POINTS = 500;
const INKS = 6;
const SETTLE_MS = 120;
// The acting piece, its target, the fray being fought and the zone to deploy in.
const IN_PLAY = ".unit.active, .figure[data-ui-selected], [data-ui-picked], .ghost, .outline.now, .zone";

const layer = svg("svg", { id: "map-layer", "aria-hidden": "true", "hx-morph-skip": "" });
const hint = Object.assign(document.createElement("p"), { id: "map-hint", role: "status" });
const gestures = new Map();
let map;
let tool = null;
let stroke = [];
// Where a ruler or a line that is made by two clicks starts.
let firstClick = null;

const drawings = () => JSON.parse(byId("drawings").dataset.json);
const proposed = () => JSON.parse(byId("proposal")?.dataset.sketch ?? "[]");
const polyline = (kind, places) => svg("polyline", { class: kind, points: places.map(map.toPoint).join(" ") });
const send = async (command) => (await import("../table/sending.js")).send(command);

function marksOf({ kind, points, name, label }) {
  const [x, y] = map.toPoint(points.at(-1));
  const text = svg("text", { x, y: y - 18 }, label ? `${name}: ${label}` : name);
  const mark = svg("circle", { class: kind, cx: x, cy: y, r: kind === "ruler" ? 4 : 13 });
  return kind === "ping" ? [mark, text] : [polyline(kind, points), mark, text];
}

function redraw() {
  const marks = [
    ...drawings().map(([, ink, places]) => polyline(`drawing ink-${ink % INKS}`, places)),
    ...proposed().map((places) => polyline("proposed", places)),
    ...(stroke.length ? [polyline("drawing", stroke)] : []),
    ...[...gestures.values()].flatMap(marksOf),
  ];
  patch(layer, marks);
}

/** A note fades while it would cover what is in play. */
function clearTheWay() {
  const needed = all(IN_PLAY, map.viewport).map((each) => each.getBoundingClientRect());
  for (const note of all("#brief, #stage")) {
    const { left, right, top, bottom } = note.getBoundingClientRect();
    const covers = (box) => box.left < right && box.right > left && box.top < bottom && box.bottom > top;
    note.toggleAttribute("data-ui-in-the-way", needed.some(covers));
  }
}

let settling;
function clearTheWaySoon() {
  clearTimeout(settling);
  settling = setTimeout(clearTheWay, SETTLE_MS);
}

/** A gesture with no points has ended. */
function lifetime({ kind, points }) {
  if (kind === "ping") return PING_MS;
  if (points.length) return STALE_MS;
  return kind === "ruler" ? RULER_LINGERS_MS : 0;
}

function received(seen) {
  const key = `${seen.kind} ${seen.name}`;
  const shown = seen.points.length ? seen : gestures.get(key);
  if (!shown) return;
  clearTimeout(gestures.get(key)?.timer);
  const remove = () => {
    gestures.delete(key);
    redraw();
  };
  gestures.set(key, { ...shown, timer: setTimeout(remove, lifetime(seen)) });
  if (seen.kind === "ping") {
    map.reveal(seen.points[0]);
    // Only a new element starts its animation.
    layer.replaceChildren();
  }
  redraw();
}

function choose(wanted, words = "") {
  tool = wanted;
  if (firstClick) stroke = [];
  firstClick = null;
  hint.textContent = words;
  announce("tool", tool);
  map.viewport.toggleAttribute("data-ui-tool", Boolean(tool));
  for (const button of all("[data-tool]")) button.toggleAttribute("data-ui-on", button.dataset.tool === tool);
}

/** `tried` holds the lines that this drag has already asked for. */
function eraseAt(point, tried = new Set()) {
  const off = ([a, b]) => {
    const [dx, dy, px, py] = [b[0] - a[0], b[1] - a[1], point[0] - a[0], point[1] - a[1]];
    const along = Math.max(0, Math.min(1, (px * dx + py * dy) / (dx * dx + dy * dy || 1)));
    return Math.hypot(px - along * dx, py - along * dy);
  };
  const near = (points) => points.slice(1).some((end, n) => off([points[n], end]) < ERASER_PIXELS);
  const hit = drawings().findLast(([, , places]) => near(places.map(map.toPoint)));
  if (hit && !tried.has(hit[0])) send({ type: "erase", drawing: hit[0] });
  tried.add(hit?.[0]);
}

function clicked(event) {
  if (!tool) return;
  event.stopImmediatePropagation();
  const point = pointIn(map.viewport, event);
  if (tool === "erase") return eraseAt(point);
  if (tool === "ruler") return measureTo(map.toMark(point));
  if (tool === "draw") return drawTo(map.toPlace(point));
  tool.tap?.(point, event);
  if (!tool) return;
  if (tool === "ping") gesture({ kind: "ping", points: [map.toPlace(point)] });
  if (tool.change) send({ ...tool.change, to: map.nameOf(point) });
  if (tool === "ping" || tool.change) choose(null);
}

function measureTo(place) {
  gesture({ kind: "ruler", points: [firstClick ?? place, place] });
  firstClick = firstClick ? null : place;
}

function drawTo(place) {
  if (firstClick) send({ type: "draw", points: [firstClick, place] });
  firstClick = firstClick ? null : place;
  stroke = firstClick ? [place, place] : [];
  redraw();
}

function measuring(from) {
  const start = map.toMark(from);
  const end = () => gesture({ kind: "ruler", points: [] });
  return { move: (point) => gesture({ kind: "ruler", points: [start, map.toMark(point)] }), drop: end, cancel: end };
}

function drawing(from) {
  let last = from;
  stroke = [map.toPlace(from)];
  const end = () => {
    stroke = [];
    redraw();
  };
  function move(point) {
    if (Math.hypot(point[0] - last[0], point[1] - last[1]) < STROKE_PIXELS || stroke.length >= MAX_POINTS) return;
    last = point;
    stroke.push(map.toPlace(point));
    redraw();
  }
  function drop() {
    if (stroke.length > 1) send({ type: "draw", points: stroke });
    end();
  }
  return { move, drop, cancel: end };
}

/** A drag measures or draws while one of those tools is in hand, and is otherwise left to the board. */
export const unlessToolInHand = (grab) => (point, event) => {
  if (tool === "ruler") return measuring(point);
  if (tool === "draw") return drawing(point);
  if (tool === "erase") {
    const tried = new Set();
    return { move: (further) => eraseAt(further, tried), drop() {}, cancel() {} };
  }
  return (tool ? tool.grab : grab)?.(point, event);
};

/**
 * A map gives its `viewport`, `toPoint(place)`, `reveal(place)`, and for a point of the screen `toPlace`,
 * `toMark` (where a ruler would end) and `nameOf` (as a command names it).
 */
export function equip(given) {
  map = given;
  document.body.append(layer, hint);
  const fit = () => {
    const box = map.viewport.getBoundingClientRect();
    Object.assign(layer.style, {
      left: `${box.x}px`,
      top: `${box.y}px`,
      width: `${box.width}px`,
      height: `${box.height}px`,
    });
    document.body.toggleAttribute("data-ui-mapless", !box.width);
  };
  new ResizeObserver(fit).observe(map.viewport);
  on("camera", redraw);
  for (const change of ["camera", "drawn", "actor"]) on(change, clearTheWaySoon);
  on("gesture", received);
  on("pushed", (push) => {
    fit();
    if ("drawings" in push.regions || "proposal" in push.regions) redraw();
  });
  redraw();
  if (page.view === "display") return;
  map.viewport.addEventListener("click", clicked, true);
  onClick("[data-tool]", (button) =>
    tool === button.dataset.tool ? choose(null) : choose(button.dataset.tool, `${button.title}.`),
  );
  onClick("#map-tools button", (button) => {
    byId("map-tools").toggleAttribute(
      "data-ui-open",
      button.id === "more-tools" && !byId("map-tools").hasAttribute("data-ui-open"),
    );
  });
  const byFinger = matchMedia("(pointer: coarse)").matches;
  const withWayOut = (put) => (byFinger ? _("{hint} Tap here to cancel.", put) : _("{hint} Esc cancels.", put));
  on("put", (put) => choose(put, put && withWayOut(put)));
  hint.addEventListener("click", () => choose(null));
  document.addEventListener("keydown", (event) => event.key === "Escape" && choose(null));
}
