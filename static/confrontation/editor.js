// The tools that lay out a table. Places are in centimetres.

import { BARRIERS, mapEditor, repaint, SIDE_COLOURS, setting, stroke } from "../js/library/map/canvas.js";
import { lights } from "../js/library/map/fog-tools.js";
import { _ } from "../js/messages.js";
import { all, byId } from "../js/page.js";
import { apart, contains, LOOKS, offLine, selection } from "./plan.js";

export { paint } from "./plan.js";
export const [unit, sides, limits] = [_("cm"), [_("Width in cm"), _("Depth in cm")], [5, 1000]];
export const snap = (length) => Math.round(length * 10) / 10;
export const size = () => [mapEditor.map.width, mapEditor.map.depth];
export const steps = () => [0, 1];
export const about = ([x, y]) => _("{x} across, {y} down.", { x, y });
export const lightRange = 12;
export const doors = () =>
  mapEditor.map.walls
    .filter(({ door }) => door)
    .map((door) => ({ door, at: [0, 1].map((axis) => (door.a[axis] + door.b[axis]) / 2) }));

const REACH_PIXELS = 12;
const look = setting(_("Kind"), "select", {});
look.append(...Object.entries(LOOKS).map(([id, { label }]) => new Option(label, id)));
const card = setting(_("Card"), "select", {});
// The corners of a shape or a wall that is being drawn.
let corners = [];

const reach = () => REACH_PIXELS / mapEditor.scale;
const armies = () => mapEditor.scenario?.armies ?? [];
const troops = () => armies().flatMap((army) => army.troops);
const onTable = (place) => place.map((length, axis) => snap(Math.max(0, Math.min(size()[axis], length))));
const leave = () => {
  corners = [];
};

export const isDrawnOn = () => mapEditor.map.walls.length + mapEditor.map.terrain.length > 0;

export function transform(moved) {
  const { map, scenario } = mapEditor;
  const markers = [...troops(), ...lights(), ...(scenario?.objectives ?? [])].map(({ at }) => at).filter(Boolean);
  const outlines = [...map.terrain.map(({ outline }) => outline), ...armies().map(({ zone }) => zone)].flat();
  for (const point of [...markers, ...outlines, ...map.walls.flatMap(({ a, b }) => [a, b])]) {
    point.splice(0, 2, ...moved(point).map((length) => Math.round(length * 100) / 100));
  }
}

export function resize(width, depth) {
  Object.assign(mapEditor.map, { width, depth });
}

/** Drag for a rectangle, or click corner by corner. */
function shapeTool(id, label, colour, finish, settings) {
  function close(outline) {
    leave();
    finish(outline);
  }
  function tap(place) {
    const closes = corners.length > 2 && [corners[0], corners.at(-1)].some((end) => apart(end, place) < reach());
    if (closes) close(corners);
    else corners.push(onTable(place));
  }
  const drag = (from) => (to, last) => {
    const [[left, top], [right, bottom]] = [from, to].map(onTable);
    corners = [
      [left, top],
      [right, top],
      [right, bottom],
      [left, bottom],
      [left, top],
    ];
    if (last && left !== right && top !== bottom) close(corners.slice(0, 4));
    if (last) leave();
  };
  const hint = _("Drag for a rectangle. For another shape, click each corner, and then the first again.");
  const more = settings ? _("Name and change each piece in the list below the map.") : "";
  return { id, label, colour, hint: `${hint} ${more}`.trim(), tap, drag, leave, settings, paint: paintCorners };
}

function paintCorners(pen) {
  stroke(pen, corners, "#fff", 2);
  for (const [x, y] of corners)
    stroke(
      pen,
      [
        [x, y],
        [x + 1e-4, y],
      ],
      "#fff",
      8,
    );
}

function addTerrain(outline) {
  const { label, colour, ...piece } = LOOKS[look.value];
  const plain = { blocks_movement: false, blocks_sight: false, cover: false, rough: false };
  mapEditor.map.terrain.push({ ...plain, ...piece, look: look.value, outline });
}

const wallAt = (place) => mapEditor.map.walls.findLast(({ a, b }) => offLine(place, a, b) < reach() / 2);

function wallTool([kind, label, colour]) {
  const what = { door: kind === "door" || kind === "open", open: kind === "open", window: kind === "window" };
  // An end that is near another joins it, so that no gap is left to see through.
  const joined = (place) => [
    ...(mapEditor.map.walls.flatMap(({ a, b }) => [a, b]).find((end) => apart(end, place) < reach() / 2) ??
      onTable(place)),
  ];
  function extend(from, to, last) {
    corners = [joined(from), joined(to)];
    if (last && apart(...corners)) mapEditor.map.walls.push({ a: corners[0], b: corners[1], ...what });
    if (last) leave();
  }
  function tap(place) {
    const old = wallAt(place);
    if (corners.length) extend(corners[0], place, true);
    else if (
      old &&
      Math.min(apart(old.a, place), apart(old.b, place)) > Math.min(reach() / 2, apart(old.a, old.b) / 4)
    ) {
      Object.assign(old, what);
    } else corners = [joined(place)];
  }
  const hint = _("Drag, or click each end. Click the middle of a wall or door to turn it into this.");
  return {
    id: kind,
    label,
    colour,
    hint,
    tap,
    drag: (from) => (to, last) => extend(from, to, last),
    leave,
    paint: paintCorners,
  };
}

/** The points that would move with whatever is here, and how to remove it. */
function thingAt(place) {
  const { map, scenario } = mapEditor;
  const near = (point) => point && apart(point, place) < reach();
  const without = (list, thing) => () => list.splice(list.indexOf(thing), 1);
  const objective = scenario?.objectives.find(({ at }) => near(at));
  if (objective) return { points: [objective.at], remove: without(scenario.objectives, objective) };
  const troop = troops().find(({ at }) => near(at));
  if (troop) return { points: [troop.at], remove: () => Object.assign(troop, { at: null }) };
  const wall = wallAt(place);
  if (wall) return { points: [wall.a, wall.b], remove: without(map.walls, wall) };
  const within = (outline) => contains(outline, place) || outline.some(near);
  const piece = map.terrain.findLast(({ outline }) => within(outline));
  if (piece) return { points: piece.outline, remove: without(map.terrain, piece), piece: map.terrain.indexOf(piece) };
  const army = armies().find(({ zone }) => within(zone));
  return army && { points: army.zone };
}

function select(piece) {
  selection.piece = piece;
  for (const [n, row] of all("#editor li.opened").entries()) row.toggleAttribute("data-ui-selected", n === piece);
}

function shift(from) {
  const thing = thingAt(from);
  const corner = thing.points.find((point) => apart(point, from) < reach());
  const moved = (corner ? [corner] : thing.points).map((point) => [point, [...point]]);
  select(thing.piece);
  return (to) => {
    for (const [point, was] of moved)
      point.splice(0, 2, ...was.map((length, axis) => snap(length + to[axis] - from[axis])));
  };
}

let carried = null;
const moveTool = {
  id: "move",
  label: _("Move"),
  hint: _("Drag terrain, a zone, a wall or a marker, or one of its corners. Or click it, and then where it goes."),
  grabs: (place) => Boolean(thingAt(place)),
  drag(from) {
    carried = null;
    return shift(from);
  },
  tap(place) {
    if (carried && thingAt(carried)) shift(carried)(place);
    else select(thingAt(place)?.piece);
    carried = !carried && thingAt(place) ? place : null;
    corners = carried ? [carried] : [];
  },
  leave() {
    carried = null;
    leave();
  },
  paint: paintCorners,
};

function addObjective(place) {
  const { objectives } = mapEditor.scenario;
  objectives.push({
    name: _("Objective {number}", { number: objectives.length + 1 }),
    at: onTable(place),
    radius: 7.5,
  });
}

function placeCard(place) {
  troops()[card.selectedIndex].at = onTable(place);
  card.selectedIndex = (card.selectedIndex + 1) % card.length;
}

export function tools() {
  const names = troops().map((troop) => troop.name || troop.profile.name);
  if (String(names) !== String([...card.options].map(({ text }) => text))) {
    card.replaceChildren(...names.map((name) => new Option(name)));
  }
  const zone = (army, n) =>
    shapeTool(`zone-${n}`, _("Zone of {army}", { army: army.name }), SIDE_COLOURS[n], (outline) =>
      Object.assign(armies()[n], { zone: outline }),
    );
  const marker = (id, label, hint, tap, settings) => ({ id, label, hint, tap, settings });
  return [
    moveTool,
    shapeTool("terrain", _("Terrain"), LOOKS.wood.colour, addTerrain, [look]),
    ...BARRIERS.map(wallTool),
    ...armies().map(zone),
    ...(mapEditor.scenario
      ? [marker("objective", _("Objective"), _("Click where it is. Name it on the scenario’s page."), addObjective)]
      : []),
    ...(names.length
      ? [
          marker(
            "card",
            _("Place a card"),
            _("Click where it is first set down, or where scenery stands."),
            placeCard,
            [card],
          ),
        ]
      : []),
    marker("erase", _("Erase"), _("Click terrain, a wall or a marker to remove it."), (place) =>
      thingAt(place)?.remove?.(),
    ),
  ];
}

// Editing a piece's row shows which piece it is.
document.addEventListener("focusin", ({ target }) => {
  const row = byId("map-editor") && target.closest("li.opened");
  if (row) [select(all("#editor li.opened").indexOf(row)), repaint()];
});
