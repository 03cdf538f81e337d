// What a game's map editor draws with: the view of the map, painting, the tool in hand, and saving what it changes.
import { _ } from "../../messages.js";
import { all, byId, page } from "../../page.js";
import { save } from "../saving.js";

const MARGIN = 14;
export const SIDE_COLOURS = ["#56b4e9", "#f58a3c", "#e58fc4", "#f0e442"];
export const BARRIERS = [
  ["wall", _("Wall"), "#f4f1e4"],
  ["door", _("Door"), "#ffb020"],
  ["open", _("Open door"), "#7ddc6a"],
  ["window", _("Window"), "#35c0ff"],
];
export const LOOK = { id: "look", label: _("Look around"), hint: _("Drag to pan. Scroll or pinch to zoom.") };

/** `scenario` is null for a map by itself. `scale` is pixels to one of the map's units. */
export const mapEditor = { game: null, scenario: null, map: null, tool: LOOK, x: 0, y: 0, scale: 1 };
const pictures = new Map();
let canvas = null;
// The draft as it was last saved, in JSON.
let saved = "";
let paintIsDue = false;

export function useCanvas(element) {
  canvas = element;
}

export const toPlace = ([px, py]) => [(px - mapEditor.x) / mapEditor.scale, (py - mapEditor.y) / mapEditor.scale];

export function repaint() {
  if (!paintIsDue) requestAnimationFrame(paint);
  paintIsDue = true;
  canvas.dataset.view = JSON.stringify([mapEditor.x, mapEditor.y, mapEditor.scale]);
}

export function pictureNamed(name) {
  if (!pictures.has(name)) {
    pictures.set(name, Object.assign(new Image(), { src: `${page.root}/library/pictures/${name}`, onload: repaint }));
  }
  return pictures.get(name);
}

/** Says whether there was one to paint. */
function paintBackdrop(pen) {
  const under = mapEditor.map.backdrop;
  const picture = under && pictureNamed(under.picture);
  if (picture?.naturalWidth) pen.drawImage(picture, under.x, under.y, under.width, under.height);
  return Boolean(picture?.naturalWidth);
}

function paint() {
  paintIsDue = false;
  const density = Math.min(devicePixelRatio, 2);
  const [width, height] = [canvas.clientWidth, canvas.clientHeight];
  Object.assign(canvas, { width: width * density, height: height * density });
  const pen = canvas.getContext("2d");
  pen.setTransform(
    mapEditor.scale * density,
    0,
    0,
    mapEditor.scale * density,
    mapEditor.x * density,
    mapEditor.y * density,
  );
  pen.lineCap = pen.lineJoin = "round";
  mapEditor.game.paint(pen, paintBackdrop, [toPlace([0, 0]), toPlace([width, height])]);
  mapEditor.paintOver(pen);
  mapEditor.tool.paint?.(pen);
}

export function stroke(pen, points, colour, pixels) {
  pen.beginPath();
  for (const point of points) pen.lineTo(...point);
  Object.assign(pen, { strokeStyle: colour, lineWidth: pixels / mapEditor.scale });
  pen.stroke();
}

/** Text of one size, whatever the zoom. */
export function label(pen, text, [x, y], pixels = 12) {
  pen.save();
  pen.translate(x, y);
  pen.scale(1 / mapEditor.scale, 1 / mapEditor.scale);
  Object.assign(pen, { font: `600 ${pixels}px system-ui`, textAlign: "center", textBaseline: "middle" });
  Object.assign(pen, { fillStyle: "#fff", strokeStyle: "#000c", lineWidth: 3 });
  pen.strokeText(text, 0, 0);
  pen.fillText(text, 0, 0);
  pen.restore();
}

export function fit() {
  const [size, room] = [mapEditor.game.size(), [canvas.clientWidth, canvas.clientHeight]];
  mapEditor.scale = Math.max(0.01, Math.min(...size.map((length, axis) => (room[axis] - 2 * MARGIN) / length)));
  [mapEditor.x, mapEditor.y] = size.map((length, axis) => (room[axis] - length * mapEditor.scale) / 2);
  repaint();
}

export function pan(dx, dy) {
  mapEditor.x += dx;
  mapEditor.y += dy;
  repaint();
}

export function zoom(factor, px = canvas.clientWidth / 2, py = canvas.clientHeight / 2) {
  const by = Math.max(0.2, Math.min(300, mapEditor.scale * factor)) / mapEditor.scale;
  mapEditor.scale *= by;
  pan((mapEditor.x - px) * (by - 1), (mapEditor.y - py) * (by - 1));
}

function* changes(now, before, path) {
  if (JSON.stringify(now) === JSON.stringify(before)) return;
  const alike = now && before && typeof now === "object" && String(Object.keys(now)) === String(Object.keys(before));
  if (!alike) return yield [path.join("."), structuredClone(now)];
  for (const key of Object.keys(now)) yield* changes(now[key], before[key], [...path, key]);
}

/** Saves whatever a tool has changed in the draft. */
export function commit(more = {}) {
  const draft = mapEditor.scenario ?? mapEditor.map;
  const values = Object.fromEntries(changes(draft, JSON.parse(saved), []));
  saved = JSON.stringify(draft);
  repaint();
  return Object.keys(values).length ? save({ do: "put", values, ...more }) : null;
}

export function load(json) {
  const [draft, { at }] = [JSON.parse(json), byId("editor").dataset];
  saved = json;
  Object.assign(mapEditor, { scenario: at ? draft : null, map: at ? draft[at] : draft });
}

export const discardUnsaved = () => load(saved);

/** A control beside the tools, whose value a tool reads. */
export function setting(text, tag, attributes) {
  const [wrapper, control] = [document.createElement("label"), document.createElement(tag)];
  wrapper.append(`${text} `, Object.assign(control, attributes));
  return control;
}

export function pick(tool) {
  mapEditor.tool.leave?.();
  mapEditor.tool = tool;
  for (const button of all("#map-tools button")) button.setAttribute("aria-pressed", button.dataset.tool === tool.id);
  document.querySelector('#map-tools [aria-pressed="true"]')?.scrollIntoView({ block: "nearest", inline: "nearest" });
  byId("tool-hint").textContent = tool.hint;
  byId("tool-settings").replaceChildren(...(tool.settings ?? []).map((control) => control.parentNode));
  repaint();
}

export function mayCrop(size) {
  const smaller = mapEditor.game.size().some((length, axis) => size[axis] < length);
  const question = _("Cut the map down to {size} {unit}? What is drawn outside that is lost.", {
    size: size.join(" × "),
    unit: mapEditor.game.unit,
  });
  return !(smaller && mapEditor.game.isDrawnOn()) || confirm(question);
}
