// Starts a game's map editor, and wires up its toolbar, the pointer and the form that resizes the map.

import { pointIn, watchGestures } from "../../board/gestures.js";
import { _ } from "../../messages.js";
import { all, byId, onClick, toast } from "../../page.js";
import { busy } from "../saving.js";
import { backdropTools, watchBackdrop } from "./backdrop.js";
import {
  commit,
  discardUnsaved,
  fit,
  LOOK,
  load,
  mapEditor,
  mayCrop,
  pan,
  pick,
  repaint,
  toPlace,
  useCanvas,
  zoom,
} from "./canvas.js";
import { paintCursor, watchKeys } from "./cursor.js";
import { fogTools, paintFog } from "./fog-tools.js";

let canvas = null;
let drawing = false;
let toolsShown = "";

function showTools() {
  const tools = [LOOK, ...mapEditor.game.tools(), ...fogTools(), ...(mapEditor.map.backdrop ? backdropTools : [])];
  mapEditor.tools = new Map(tools.map((tool) => [tool.id, tool]));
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
  pick(mapEditor.tools.get(mapEditor.tool.id) ?? LOOK);
}

/** A tool's `drag(from)` gives a function that is called with each place on the way, and `true` at the last. */
function grab(point) {
  const from = toPlace(point);
  if (!mapEditor.tool.drag || mapEditor.tool.grabs?.(from) === false) return null;
  let onward = null;
  function move(further, last = false) {
    onward ??= mapEditor.tool.drag(from);
    drawing = !last;
    onward(toPlace(further), last);
    if (last) commit();
    repaint();
  }
  function cancel() {
    drawing = false;
    mapEditor.tool.leave?.();
    discardUnsaved();
    repaint();
  }
  return { move: (further) => move(further), drop: (further) => move(further, true), cancel };
}

function resize(event) {
  event.preventDefault();
  const size = ["across", "down"].map((name) => Number(event.target.elements[name].value.replace(",", ".")));
  const [least, most] = mapEditor.game.limits;
  if (!size.every((length) => length >= least && length <= most)) {
    return toast(_("Each side must be from {least} to {most} {unit}.", { least, most, unit: mapEditor.game.unit }));
  }
  if (!mayCrop(size)) return;
  mapEditor.game.resize(...size);
  commit({ resized: true });
  fit();
}

function paintOver(pen) {
  paintFog(pen);
  paintCursor(pen);
}

function setUp() {
  canvas = byId("canvas");
  useCanvas(canvas);
  toolsShown = "";
  mapEditor.tool = LOOK;
  watchGestures(canvas, { pan, zoom, grab });
  watchKeys(canvas, grab);
  canvas.addEventListener("click", (event) => {
    mapEditor.tool.tap?.(toPlace(pointIn(canvas, event)));
    commit();
  });
  byId("sizing").addEventListener("submit", resize);
  for (const [n, text] of mapEditor.game.sides.entries()) all("#sizing span")[n].textContent = text;
  watchBackdrop();
  new ResizeObserver(() => canvas.isConnected && fit()).observe(canvas);
}

/**
 * A game gives its `tools()`, `paint`, `size()`, `resize`, `isDrawnOn`, `limits`, `unit` and the names of its `sides`.
 * For the keyboard it gives its `steps(tool)`, and what to say `about(place)`.
 * For fog it gives its `doors()`, each with the `door` and the place that it is `at`, and a new light's `lightRange`.
 */
export function show(game) {
  const fresh = canvas !== byId("canvas");
  // What is being drawn, or is on its way to the server, is newer than this page.
  if (!fresh && (drawing || busy())) return;
  Object.assign(mapEditor, { game, paintOver });
  load(byId("map-data").dataset.json);
  if (fresh) setUp();
  showTools();
  byId("drop-picture").hidden = !mapEditor.map.backdrop;
  const size = game.size();
  if (byId("sizing").dataset.size !== String(size)) {
    byId("sizing").dataset.size = String(size);
    for (const [axis, input] of all("#sizing input").entries()) input.value = size[axis];
    fit();
  }
  repaint();
}

onClick("[data-tool]", ({ dataset }) => pick(mapEditor.tools.get(dataset.tool)));
onClick("[data-zoom]", ({ dataset }) => (Number(dataset.zoom) ? zoom(Number(dataset.zoom)) : fit()));
