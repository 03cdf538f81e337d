// The tools that paint a grid. Places are in tiles.
import { BARRIERS, mapEditor, SIDE_COLOURS, setting } from "../js/library/map/canvas.js";
import { _ } from "../js/messages.js";
import { toast } from "../js/page.js";

export { paint } from "./plan.js";
export const [unit, sides, limits, snap] = [_("tiles"), [_("Columns"), _("Rows")], [1, 200], Math.round];
export const size = () => [mapEditor.map.heights[0].length, mapEditor.map.heights.length];
// The cursor stops in the middle of each tile, and for a wall on the lines between them too.
export const steps = (tool) => (tool.isForEdges ? [0, 0.5] : [0.5, 1]);
export const lightRange = 5;
export const doors = () =>
  mapEditor.map.doors.map((door) => ({
    door,
    at: door.side === "west" ? [door.x, door.y + 0.5] : [door.x + 0.5, door.y],
  }));

const brush = setting(_("Brush"), "input", { type: "number", min: 1, max: 15, value: 1 });
const height = setting(_("Height"), "input", { type: "number", min: 0, max: 35, value: 1 });
const who = setting(_("Unit"), "select", {});
const within = (input) => Math.max(input.min, Math.min(input.max, Math.round(input.value)));
const onMap = ([x, y]) => x >= 0 && y >= 0 && x < size()[0] && y < size()[1];
const passable = (tile) => onMap(tile) && mapEditor.map.kinds[tile[1]][tile[0]] !== "#";
const same = (a, b) => a[0] === b[0] && a[1] === b[1];
const clans = () => mapEditor.scenario?.clans ?? [];
const units = () => clans().flatMap((clan) => clan.units);

export const isDrawnOn = () =>
  mapEditor.map.walls.length > 0 || /[^0.,]/.test([mapEditor.map.heights, mapEditor.map.kinds]);

export function about([x, y]) {
  const [column, row] = [x + 0.5, y + 0.5];
  if (column % 1 || row % 1) return _("Between tiles: column {column}, row {row}.", { column, row });
  const [level, kind] = ["heights", "kinds"].map((layer) => mapEditor.map[layer][row - 1][column - 1]);
  const place = _("Column {column}, row {row}, height {height}", { column, row, height: Number.parseInt(level, 36) });
  return `${[place, { "~": _("rough"), "#": _("impassable") }[kind]].filter(Boolean).join(", ")}.`;
}

export function resize(across, down) {
  const [columns, rows, { map }] = [Math.round(across), Math.round(down), mapEditor];
  const cut = (old, fill) =>
    Array.from({ length: rows }, (_, y) => (old[y] ?? "").padEnd(columns, fill).slice(0, columns));
  Object.assign(map, { heights: cut(map.heights, "0"), kinds: cut(map.kinds, ".") });
  for (const list of ["walls", "doors", "windows"]) map[list] = map[list].filter(({ x, y }) => onMap([x, y]));
}

/** A tool that does something to each tile under the brush. `begin(tile)` gives that something. */
function brushTool(id, label, hint, begin, more = {}) {
  function drag(from) {
    const [wide, touch] = [within(brush), begin(from.map(Math.floor))];
    let last = from;
    return (to) => {
      const steps = Math.ceil(Math.hypot(to[0] - last[0], to[1] - last[1]) * 3) || 1;
      for (let n = 0; n <= steps; n++) {
        const [x, y] = [0, 1].map((axis) => Math.round(last[axis] + ((to[axis] - last[axis]) * n) / steps - wide / 2));
        const tiles = Array.from({ length: wide * wide }, (_, k) => [x + (k % wide), y + Math.floor(k / wide)]);
        tiles.filter(onMap).forEach(touch);
      }
      last = to;
    };
  }
  return { id, label, hint, drag, tap: (place) => drag(place)(place), settings: [brush], ...more };
}

function setTile(layer, [x, y], character) {
  const rows = mapEditor.map[layer];
  rows[y] = rows[y].slice(0, x) + character + rows[y].slice(x + 1);
}

function drop(holder, name, tile) {
  holder[name] = holder[name].filter((other) => !same(other, tile));
}

function kindTool([id, kind, label, hint, colour]) {
  const touch = (tile) => {
    setTile("kinds", tile, kind);
    if (kind !== "#") return;
    for (const clan of clans()) drop(clan, "zone", tile);
    for (const sheet of units()) if (same(sheet.start, tile)) sheet.start = [-1, -1];
    if (mapEditor.scenario?.hold) drop(mapEditor.scenario.hold, "tiles", tile);
  };
  return brushTool(id, label, hint, () => touch, { colour });
}

/** A stroke that starts on a tile of the area rubs it out. */
function areaTool(id, label, colour, holder, name, rivals) {
  function begin(first) {
    const erasing = holder()[name].some((tile) => same(tile, first));
    return (tile) => {
      for (const other of erasing ? [holder()] : rivals()) drop(other, name, tile);
      if (!erasing && passable(tile)) holder()[name].push(tile);
    };
  }
  return brushTool(id, label, _("Paint its tiles. Start on one of them to rub them out."), begin, { colour });
}

function setEdge(kind, edge) {
  const { map } = mapEditor;
  if (!onMap([edge.x, edge.y]) || !(edge.side === "west" ? edge.x : edge.y)) return;
  for (const list of ["walls", "doors", "windows"]) {
    map[list] = map[list].filter(({ x, y, side }) => x !== edge.x || y !== edge.y || side !== edge.side);
  }
  if (kind === "door" || kind === "open") map.doors.push({ ...edge, open: kind === "open" });
  else map[`${kind}s`]?.push(edge);
}

function edgeTool([kind, label, colour]) {
  function tap([x, y]) {
    const upright = Math.abs(x - Math.round(x)) < Math.abs(y - Math.round(y));
    if (upright) setEdge(kind, { x: Math.round(x), y: Math.floor(y), side: "west" });
    else setEdge(kind, { x: Math.floor(x), y: Math.round(y), side: "north" });
  }
  // A drag draws one straight run, from corner to corner.
  function drag(from) {
    const { walls, doors, windows } = mapEditor.map;
    return (to) => {
      Object.assign(mapEditor.map, { walls, doors, windows });
      const axis = Math.abs(to[0] - from[0]) > Math.abs(to[1] - from[1]) ? 0 : 1;
      const [line, ends] = [Math.round(from[1 - axis]), [from[axis], to[axis]].map(Math.round)];
      for (let n = Math.min(...ends); n < Math.max(...ends); n++) {
        setEdge(kind, axis ? { x: line, y: n, side: "west" } : { x: n, y: line, side: "north" });
      }
      if (ends[0] === ends[1]) tap(from);
    };
  }
  const hint = _("Click between two tiles, or drag along a line of the grid.");
  return { id: kind, label, colour, hint, tap, drag, isForEdges: true };
}

function placeUnit(place) {
  const [tile, sheet] = [place.map(Math.floor), units()[who.selectedIndex]];
  if (!passable(tile)) return toast(_("A unit starts on a tile of the map that is not impassable."));
  const there = units().find((other) => same(other.start, tile));
  if (there) there.start = there === sheet ? [-1, -1] : sheet.start;
  if (there !== sheet) sheet.start = tile;
  who.selectedIndex = (who.selectedIndex + (there !== sheet)) % who.length;
}

export function tools() {
  const names = units().map((sheet) => sheet.name);
  if (String(names) !== String([...who.options].map(({ text }) => text))) {
    who.replaceChildren(...names.map((name) => new Option(name)));
    who.selectedIndex = Math.max(
      0,
      units().findIndex((sheet) => sheet.start[0] < 0),
    );
  }
  const raise = () => (tile) => setTile("heights", tile, within(height).toString(36));
  const hint = _("Click where it starts, or click it again to leave that to its zone.");
  return [
    brushTool("height", _("Height"), _("Paint this height. A unit climbs as much as its Jump."), raise, {
      settings: [height, brush],
    }),
    ...[
      ["open-ground", ".", _("Open ground"), _("Paint ordinary ground."), "#5f9450"],
      ["rough", "~", _("Rough"), _("Paint ground that costs 2 to enter."), "#7a7430"],
      [
        "impassable",
        "#",
        _("Impassable"),
        _("Paint tiles that nobody can enter, but anybody can see across."),
        "#24506a",
      ],
    ].map(kindTool),
    ...[...BARRIERS, ["none", _("Erase walls")]].map(edgeTool),
    ...clans().map((clan, n) =>
      areaTool(`zone-${n}`, _("Zone of {clan}", { clan: clan.name }), SIDE_COLOURS[n], () => clans()[n], "zone", clans),
    ),
    ...(mapEditor.scenario?.hold
      ? [
          areaTool(
            "hold",
            _("Tiles to hold"),
            "#fff",
            () => mapEditor.scenario.hold,
            "tiles",
            () => [mapEditor.scenario.hold],
          ),
        ]
      : []),
    ...(names.length ? [{ id: "place", label: _("Place a unit"), hint, tap: placeUnit, settings: [who] }] : []),
  ];
}
