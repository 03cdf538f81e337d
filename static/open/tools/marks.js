// The panel that adds an area or a text, and changes the one that is selected.
import { _ } from "../../js/messages.js";
import { all, byId, on, onClick, svg, toast } from "../../js/page.js";
import { send } from "../../js/table/sending.js";
import { camera, toPlace, toPoint } from "../camera.js";
import { apart, inWords, minus, plus, rounded, snapped } from "../grid.js";
import { ground } from "../ground.js";
import { select } from "../selection.js";
import { label, ring, sketch } from "../sketch.js";
import { putDown, take, twoPlaces } from "./in-hand.js";

const HANDLE_PIXELS = { drawn: 8, reach: 22 };
const [panel, form] = [byId("mark-tool"), byId("mark-form")];
// The selected mark, as the server has it. `wanted` is what it was last asked to become, since that gives it a new id.
let chosen = null;
let wanted = null;

const markOf = (element) => ({ ...JSON.parse(element.dataset.json), id: element.dataset.mark });
const elementOf = (mark) => byId(`mark-${mark.id}`);

/** On squares, an area starts from a centre, a corner or the middle of a side. */
function startOf(place, event) {
  const { kind, origin, size } = ground.grid;
  if (event.altKey || kind !== "square") return event.altKey ? place : snapped(place);
  return rounded(origin.map((start, axis) => start + (Math.round((2 * (place[axis] - start)) / size) * size) / 2));
}

/** It is a whole number of cells long. */
function endOf(at, place, event) {
  const [length, { kind, size }] = [apart(at, place), ground.grid];
  if (event.altKey || kind === "none" || !length) return place;
  const stretch = (Math.max(1, Math.round(length / size)) * size) / length;
  return rounded(at.map((start, axis) => start + (place[axis] - start) * stretch));
}

function outline({ shape, at, to, text }) {
  const [from, end] = [toPoint(at), toPoint(to)];
  if (shape === "text") return [label(from, text)];
  const [length, half] = [apart(from, end), (ground.grid.size * camera.scale) / 2];
  const paths = { cone: `M0 0L${length} ${-length / 2}v${length}z`, line: `M0 ${-half}h${length}v${2 * half}H0z` };
  const angle = (Math.atan2(end[1] - from[1], end[0] - from[0]) * 180) / Math.PI;
  const area =
    shape === "circle"
      ? ring(from, length, "guide box")
      : svg("path", { class: "guide box", d: paths[shape], transform: `translate(${from}) rotate(${angle})` });
  return [area, ring(from, 3, "handle"), label([end[0], end[1] - 22], inWords(apart(at, to) / ground.grid.size))];
}

const preview = (mark) => sketch("mark", mark && (() => outline(mark)));

function fields() {
  const { text, colour, hidden } = Object.fromEntries(new FormData(form));
  return { text, colour, hidden: Boolean(hidden) };
}

function choose(mark) {
  const wasChosen = Boolean(chosen);
  chosen = mark;
  panel.toggleAttribute("data-ui-editing", Boolean(mark));
  for (const each of all("#marks .mark")) each.toggleAttribute("data-ui-selected", each.dataset.mark === mark?.id);
  const hasHandle = mark && mark.shape !== "text";
  sketch("mark handle", hasHandle && (() => ring(toPoint(mark.to), HANDLE_PIXELS.drawn, "handle")));
  if (wasChosen && !mark) form.reset();
}

function change(changes) {
  const { shape, at, to, text, colour, hidden, id } = { ...chosen, ...changes };
  wanted = { shape, at, to };
  send({ type: "put_mark", shape, at, to, text, colour, hidden, replaces: id });
}

function add(mark) {
  send({ type: "put_mark", ...fields(), ...mark });
  putDown(panel);
  panel.open = false;
}

function areaTool(shape) {
  function between(from, place, event) {
    const at = startOf(from, event);
    return { shape, at, to: from === place ? at : endOf(at, place, event) };
  }
  const pointing = twoPlaces({
    show: (...pointed) => preview(between(...pointed)),
    done: (...pointed) => add(between(...pointed)),
    cancel: () => preview(null),
  });
  return {
    ...pointing,
    hint: _("Drag from where it starts to where it ends, or click both."),
    end: () => preview(null),
  };
}

function startAdding(shape) {
  if (shape !== "text") return take(panel, areaTool(shape));
  if (!fields().text.trim()) {
    form.elements.text.focus();
    return toast(_("Type the text first."));
  }
  take(panel, { hint: _("Click where the text goes."), tap: (point) => add({ shape, at: toPlace(point) }) });
}

function movedTo(place, event) {
  const at = chosen.shape === "text" ? rounded(place) : startOf(place, event);
  return { at, to: rounded(plus(at, minus(chosen.to, chosen.at))) };
}

function remove() {
  send({ type: "remove_mark", mark: chosen.id });
  panel.open = false;
}

export function edit(element) {
  select([]);
  choose(markOf(element));
  for (const name of ["text", "colour"]) form.elements[name].value = chosen[name];
  if (form.elements.namedItem("hidden")) form.elements.namedItem("hidden").checked = chosen.hidden;
  panel.open = true;
}

/** The selected mark is moved by its body, and aimed by its handle. */
export function grab(start, { target }) {
  if (!chosen) return null;
  const isAimed = chosen.shape !== "text" && apart(start, toPoint(chosen.to)) < HANDLE_PIXELS.reach;
  if (!isAimed && !elementOf(chosen)?.contains(target)) return null;
  const grip = minus(chosen.at, toPlace(start));
  const changes = (point, event) =>
    isAimed ? { to: endOf(chosen.at, toPlace(point), event) } : movedTo(plus(toPlace(point), grip), event);
  function drop(point, event) {
    preview(null);
    if (chosen) change(changes(point, event));
  }
  const move = (point, event) => chosen && preview({ ...chosen, ...changes(point, event) });
  return { move, drop, cancel: () => preview(null) };
}

export function toggled(isOpen) {
  if (isOpen) return;
  putDown(panel);
  choose(null);
}

/** A tool for one click, which changes the selected mark. */
function pointAt(hint, changes) {
  function tap(point, event) {
    change(changes(toPlace(point), event));
    putDown(panel);
  }
  take(panel, { hint, tap });
}

onClick("[data-shape]", ({ dataset }) => startAdding(dataset.shape));
onClick("#move-mark", () => pointAt(_("Click where it should start."), movedTo));
onClick("#aim-mark", () => {
  pointAt(_("Click where it should end."), (place, event) => ({ to: endOf(chosen.at, place, event) }));
});
onClick("#remove-mark", remove);
onClick("#mark-tool [data-done]", () => putDown(panel));
form.addEventListener("change", ({ target }) => chosen && change({ [target.name]: fields()[target.name] }));
form.addEventListener("submit", (event) => {
  event.preventDefault();
  if (!chosen) startAdding("text");
});
document.addEventListener("keydown", (event) => {
  if (chosen && event.key === "Delete" && event.target.matches("body, #map-viewport, #cursor")) remove();
});
on("answered", ({ ok, command }) => {
  if (ok && command.type === "put_mark" && !command.replaces) form.elements.text.value = "";
});
on("pushed", () => {
  if (!chosen) return;
  const isWanted = (mark) => ["shape", "at", "to"].every((field) => String(mark[field]) === String(wanted?.[field]));
  const marks = all("#marks .mark").map(markOf);
  const now = marks.find((mark) => mark.id === chosen.id) ?? marks.find(isWanted);
  if (now) choose(now);
  else panel.open = false;
});
