// What both map editors share: the view, the tools' plumbing, and saving what they draw.
import { pointIn, watchGestures } from "../gestures.js";
import { all, byId, onClick, toast } from "../page.js";
import { backdropTools, paintBackdrop, watchBackdrop } from "./backdrop.js";
import { busy, save } from "./saving.js";

const MARGIN = 14;
export const SIDE_COLOURS = ["#56b4e9", "#f58a3c", "#e58fc4", "#f0e442"];
export const BARRIERS = [
  ["wall", "Wall", "#f4f1e4"],
  ["door", "Door", "#ffb020"],
  ["open", "Open door", "#7ddc6a"],
  ["window", "Window", "#35c0ff"],
];
const LOOK = { id: "look", label: "Look around", hint: "Drag to pan. Scroll or pinch to zoom." };

/** `scenario` is null for a map by itself. `scale` is pixels to one of the map's units. */
export const easel = { game: null, scenario: null, map: null, tool: LOOK, x: 0, y: 0, scale: 1 };
let [canvas, loaded, drawing, due, toolsShown] = [null, "", false, false, ""];

const toPlace = ([px, py]) => [(px - easel.x) / easel.scale, (py - easel.y) / easel.scale];

export function repaint() {
  if (!due) requestAnimationFrame(paint);
  due = true;
  canvas.dataset.view = JSON.stringify([easel.x, easel.y, easel.scale]);
}

function paint() {
  due = false;
  const density = Math.min(devicePixelRatio, 2);
  const [width, height] = [canvas.clientWidth, canvas.clientHeight];
  Object.assign(canvas, { width: width * density, height: height * density });
  const pen = canvas.getContext("2d");
  pen.setTransform(easel.scale * density, 0, 0, easel.scale * density, easel.x * density, easel.y * density);
  pen.lineCap = pen.lineJoin = "round";
  easel.game.paint(pen, paintBackdrop, [toPlace([0, 0]), toPlace([width, height])]);
  easel.tool.paint?.(pen);
}

export function stroke(pen, points, colour, pixels) {
  pen.beginPath();
  for (const point of points) pen.lineTo(...point);
  Object.assign(pen, { strokeStyle: colour, lineWidth: pixels / easel.scale });
  pen.stroke();
}

/** Text of one size, whatever the zoom. */
export function label(pen, text, [x, y], pixels = 12) {
  pen.save();
  pen.translate(x, y);
  pen.scale(1 / easel.scale, 1 / easel.scale);
  Object.assign(pen, { font: `600 ${pixels}px "Source Sans"`, textAlign: "center", textBaseline: "middle" });
  Object.assign(pen, { fillStyle: "#fff", strokeStyle: "#000c", lineWidth: 3 });
  pen.strokeText(text, 0, 0);
  pen.fillText(text, 0, 0);
  pen.restore();
}

export function fit() {
  const [size, room] = [easel.game.size(), [canvas.clientWidth, canvas.clientHeight]];
  easel.scale = Math.max(0.01, Math.min(...size.map((length, axis) => (room[axis] - 2 * MARGIN) / length)));
  [easel.x, easel.y] = size.map((length, axis) => (room[axis] - length * easel.scale) / 2);
  repaint();
}

function pan(dx, dy) {
  easel.x += dx;
  easel.y += dy;
  repaint();
}

function zoom(factor, px = canvas.clientWidth / 2, py = canvas.clientHeight / 2) {
  const by = Math.max(0.2, Math.min(300, easel.scale * factor)) / easel.scale;
  easel.scale *= by;
  pan((easel.x - px) * (by - 1), (easel.y - py) * (by - 1));
}

function* changes(now, before, path) {
  if (JSON.stringify(now) === JSON.stringify(before)) return;
  const alike = now && before && typeof now === "object" && String(Object.keys(now)) === String(Object.keys(before));
  if (!alike) return yield [path.join("."), structuredClone(now)];
  for (const key of Object.keys(now)) yield* changes(now[key], before[key], [...path, key]);
}

/** Saves whatever a tool has changed in the draft. */
export function commit(more = {}) {
  const draft = easel.scenario ?? easel.map;
  const values = Object.fromEntries(changes(draft, JSON.parse(loaded), []));
  loaded = JSON.stringify(draft);
  repaint();
  return Object.keys(values).length ? save({ do: "put", values, ...more }) : null;
}

function load(json) {
  const [draft, { at }] = [JSON.parse(json), byId("editor").dataset];
  loaded = json;
  Object.assign(easel, { scenario: at ? draft : null, map: at ? draft[at] : draft });
}

/** A control beside the tools, whose value a tool reads. */
export function setting(text, tag, attributes) {
  const [wrapper, control] = [document.createElement("label"), document.createElement(tag)];
  wrapper.append(`${text} `, Object.assign(control, attributes));
  return control;
}

export function pick(tool) {
  easel.tool.leave?.();
  easel.tool = tool;
  for (const button of all("#map-tools button")) button.setAttribute("aria-pressed", button.dataset.tool === tool.id);
  document.querySelector('#map-tools [aria-pressed="true"]')?.scrollIntoView({ block: "nearest", inline: "nearest" });
  byId("tool-hint").textContent = tool.hint;
  byId("tool-settings").replaceChildren(...(tool.settings ?? []).map((control) => control.parentNode));
  repaint();
}

function showTools() {
  const tools = [LOOK, ...easel.game.tools(), ...(easel.map.backdrop ? backdropTools : [])];
  easel.tools = new Map(tools.map((tool) => [tool.id, tool]));
  if (toolsShown === String(tools.map((tool) => tool.label))) return;
  toolsShown = String(tools.map((tool) => tool.label));
  const buttons = tools.map(({ id, label: text, colour }) => {
    const button = Object.assign(document.createElement("button"), { className: "chip", textContent: text });
    if (colour) button.prepend(Object.assign(document.createElement("span"), { className: "swatch" }));
    if (colour) button.firstChild.style.background = colour;
    button.dataset.tool = id;
    return button;
  });
  byId("map-tools").replaceChildren(...buttons);
  pick(easel.tools.get(easel.tool.id) ?? LOOK);
}

/** A tool's `drag(from)` gives a function that is called with each place on the way, and `true` at the last. */
function grab(point) {
  const from = toPlace(point);
  if (!easel.tool.drag || easel.tool.grabs?.(from) === false) return null;
  let onward = null;
  function move(further, last = false) {
    onward ??= easel.tool.drag(from);
    drawing = !last;
    onward(toPlace(further), last);
    if (last) commit();
    repaint();
  }
  function cancel() {
    drawing = false;
    easel.tool.leave?.();
    load(loaded);
    repaint();
  }
  return { move: (further) => move(further), drop: (further) => move(further, true), cancel };
}

export function mayCrop(size) {
  const smaller = easel.game.size().some((length, axis) => size[axis] < length);
  const question = `Cut the map down to ${size.join(" × ")} ${easel.game.unit}? What is drawn outside that is lost.`;
  return !(smaller && easel.game.isDrawnOn()) || confirm(question);
}

function resize(event) {
  event.preventDefault();
  const size = ["across", "down"].map((name) => Number(event.target.elements[name].value.replace(",", ".")));
  const [least, most] = easel.game.limits;
  if (!size.every((length) => length >= least && length <= most)) {
    return toast(`Each side must be from ${least} to ${most} ${easel.game.unit}.`);
  }
  if (!mayCrop(size)) return;
  easel.game.resize(...size);
  commit({ resized: true });
  fit();
}

function setUp() {
  [canvas, toolsShown, easel.tool] = [byId("canvas"), "", LOOK];
  watchGestures(canvas, { pan, zoom, grab });
  canvas.addEventListener("click", (event) => {
    easel.tool.tap?.(toPlace(pointIn(canvas, event)));
    commit();
  });
  // With a mouse, the middle or the right button pans whatever tool is in hand.
  canvas.addEventListener("pointermove", (event) => event.buttons > 1 && pan(event.movementX, event.movementY));
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  byId("sizing").addEventListener("submit", resize);
  for (const [n, text] of easel.game.sides.entries()) all("#sizing span")[n].textContent = text;
  watchBackdrop();
  new ResizeObserver(() => canvas.isConnected && fit()).observe(canvas);
}

/** A game gives its `tools()`, `paint`, `size()`, `resize`, `isDrawnOn`, `limits`, `unit` and the names of its `sides`. */
export function show(game) {
  const fresh = canvas !== byId("canvas");
  // What is being drawn, or is on its way to the server, is newer than this page.
  if (!fresh && (drawing || busy())) return;
  easel.game = game;
  load(byId("map-data").dataset.json);
  if (fresh) setUp();
  showTools();
  byId("drop-picture").hidden = !easel.map.backdrop;
  const size = game.size();
  if (byId("sizing").dataset.size !== String(size)) {
    byId("sizing").dataset.size = String(size);
    for (const [axis, input] of all("#sizing input").entries()) input.value = size[axis];
    fit();
  }
  repaint();
}

onClick("[data-tool]", ({ dataset }) => pick(easel.tools.get(dataset.tool)));
onClick("[data-zoom]", ({ dataset }) => (Number(dataset.zoom) ? zoom(Number(dataset.zoom)) : fit()));
