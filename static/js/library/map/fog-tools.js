// The tools that every map editor has for fog: its setting, uncovered ground, lights, and locked and secret doors.
import { _ } from "../../messages.js";
import { toast } from "../../page.js";
import { commit, label, mapEditor, setting, stroke } from "./canvas.js";

const REACH_PIXELS = 14;
const LIGHT = "#ffd9a0";
const MODES = { off: _("The whole map"), revealed: _("What the GM reveals"), sight: _("What their pieces see") };

const mode = setting(_("Players see"), "select", {});
mode.append(...Object.entries(MODES).map(([id, text]) => new Option(text, id)));
const dark = setting(_("The map is dark"), "input", { type: "checkbox" });
const explores = setting(_("It opens in exploring"), "input", { type: "checkbox" });
const range = setting(_("Reach"), "input", { type: "number", min: 1, max: 200 });

const apart = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);
const rounded = (place) => place.map((length) => Math.round(length * 100) / 100);
const onMap = (place) => place.every((length, axis) => length >= 0 && length <= mapEditor.game.size()[axis]);
const holder = () => mapEditor.scenario ?? mapEditor.map;

/** A map by itself has none until it is given one, which then passes to the scenarios that are made on it. */
function fogToChange() {
  holder().fog ??= { mode: "off", dark: false, lights: [], explores: false, uncovered: [] };
  return holder().fog;
}

// A game may keep lights with the map as well.
const lightLists = () => [holder().fog?.lights, mapEditor.map.lights].filter(Boolean);
export const lights = () => lightLists().flat();

function nearest(things, place) {
  const [found] = things.toSorted((a, b) => apart(a.at, place) - apart(b.at, place));
  return found && apart(found.at, place) * mapEditor.scale < REACH_PIXELS ? found : null;
}

function addOrRemoveLight(place) {
  const old = nearest(lights(), place);
  const list = old && lightLists().find((each) => each.includes(old));
  if (list) return list.splice(list.indexOf(old), 1);
  if (!onMap(place)) return;
  const reach = Math.max(range.min, Math.min(range.max, Number(range.value)));
  (mapEditor.map.lights ?? fogToChange().lights).push({ at: rounded(place), range: reach, colour: LIGHT });
}

function moveLight(from) {
  const light = nearest(lights(), from);
  return (to) => onMap(to) && Object.assign(light, { at: rounded(to) });
}

const uncovered = () => holder().fog?.uncovered ?? [];

/** The rectangle of whole units that holds two places. Its corners are the middles of its first and last unit. */
function rectangleOf(from, to) {
  const size = mapEditor.game.size();
  const middle = (length, axis) => Math.max(0, Math.min(Math.ceil(size[axis]) - 1, Math.floor(length))) + 0.5;
  return [Math.min, Math.max].map((end) => [0, 1].map((axis) => middle(end(from[axis], to[axis]), axis)));
}

function uncover(from) {
  const before = uncovered();
  // With fog off there is nothing to uncover.
  if (fogToChange().mode === "off") fogToChange().mode = "revealed";
  return (to) => Object.assign(fogToChange(), { uncovered: [...before, rectangleOf(from, to)] });
}

function coverAgain(place) {
  const holds = ([low, high]) => place.every((length, axis) => length >= low[axis] - 0.5 && length <= high[axis] + 0.5);
  const index = uncovered().findLastIndex(holds);
  if (index < 0) toast(_("Drag a rectangle to uncover it"));
  else uncovered().splice(index, 1);
}

function doorTool(field, text, hint) {
  function tap(place) {
    const found = nearest(mapEditor.game.doors(), place);
    if (!found) return toast(_("There is no door there. Click the middle of one."));
    Object.assign(found.door, { [field]: !found.door[field], open: false });
  }
  return { id: field, label: text, hint, tap };
}

for (const control of [mode, dark, explores]) {
  control.addEventListener("change", () => {
    Object.assign(fogToChange(), { mode: mode.value, dark: dark.checked, explores: explores.checked });
    commit();
  });
}

export function fogTools() {
  const { fog } = holder();
  [mode.value, dark.checked, explores.checked] = [fog?.mode ?? "off", fog?.dark, fog?.explores];
  range.value ||= mapEditor.game.lightRange;
  return [
    { id: "fog", label: _("Fog"), hint: _("The GM can change this during play."), settings: [mode, dark, explores] },
    {
      id: "uncover",
      label: _("Uncover"),
      hint: _("Drag over the ground that the players know from the start. Click a rectangle to cover it again."),
      tap: coverAgain,
      drag: uncover,
    },
    {
      id: "light",
      label: _("Light"),
      colour: LIGHT,
      hint: _("Click to add a light. Drag one to move it, or click it to remove it."),
      tap: addOrRemoveLight,
      grabs: (place) => Boolean(nearest(lights(), place)),
      drag: moveLight,
      settings: [range],
    },
    doorTool("locked", _("Lock a door"), _("Click a door to lock or unlock it.")),
    doorTool(
      "secret",
      _("Secret door"),
      _("Click a door to make it a wall to the players, or an ordinary door again."),
    ),
  ];
}

function paintUncovered(pen) {
  const inHand = mapEditor.tool.id === "uncover";
  for (const [[left, top], [right, bottom]] of uncovered()) {
    const box = [left - 0.5, top - 0.5, right - left + 1, bottom - top + 1];
    Object.assign(pen, { fillStyle: "#ffffff55", strokeStyle: "#fff", lineWidth: 1.5 / mapEditor.scale });
    if (inHand) pen.fillRect(...box);
    pen.setLineDash([5 / mapEditor.scale]);
    pen.strokeRect(...box);
    pen.setLineDash([]);
  }
}

export function paintFog(pen) {
  paintUncovered(pen);
  for (const { at, range: reach, colour = LIGHT } of lights()) {
    if (mapEditor.tool.id === "light") {
      pen.beginPath();
      pen.arc(...at, reach, 0, 2 * Math.PI);
      pen.fillStyle = `${colour}26`;
      pen.fill();
    }
    const dot = [at, [at[0] + 1e-3, at[1]]];
    stroke(pen, dot, "#000", 12);
    stroke(pen, dot, colour, 9);
  }
  for (const { at, door } of mapEditor.game.doors()) {
    const marks = [door.secret && _("Secret"), door.locked && _("Locked")].filter(Boolean);
    if (marks.length) label(pen, marks.join(" · "), at, 11);
  }
}
