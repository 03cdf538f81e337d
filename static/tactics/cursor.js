// The keyboard's cursor on the grid: a tile.
import { steer } from "../js/board/cursor.js";
import { _ } from "../js/messages.js";
import { all, announce, byId, on } from "../js/page.js";
import { centreOf, reveal, unturned } from "./camera.js";
import { barrier, heightAt, map, onMap, STEPS, tileName } from "./map.js";
import { lit } from "./marks.js";
import { clickAt, selected } from "./pointing.js";
import { tileOf } from "./units.js";

const FAR = 5;
const KINDS = { "~": _("rough"), "#": _("impassable") };
const BARRIERS = { wall: _("wall"), window: _("window"), door: _("closed door"), open: _("open door") };
const SIDES = {
  north: (barrier) => _("{barrier} to the north", { barrier }),
  east: (barrier) => _("{barrier} to the east", { barrier }),
  south: (barrier) => _("{barrier} to the south", { barrier }),
  west: (barrier) => _("{barrier} to the west", { barrier }),
};

const units = () => [...all(".unit:not(.fallen)"), ...all(".unit.fallen")];
const unitOn = (tile) => units().find((unit) => unit.dataset.tile === tileName(tile));

function about(tile) {
  const [name, piece, { reach, range, attackable }] = [tileName(tile), unitOn(tile)?.dataset.piece, lit.overlay];
  const edges = Object.entries(STEPS).map(([side, step]) => [BARRIERS[barrier(...tile, step)], side]);
  const place = { column: tile[0] + 1, row: tile[1] + 1, height: heightAt(...tile) };
  const facts = [
    !piece && _("Column {column}, row {row}, height {height}", place),
    KINDS[map.kinds[tile[1]][tile[0]]],
    ...edges.map(([kind, side]) => kind && SIDES[side](kind)),
    map.features.hold.some((held) => tileName(held) === name) && _("a tile to hold"),
    reach?.includes(name) && _("tile in reach"),
    range?.includes(name) && _("in range"),
    attackable?.includes(piece) && _("can be attacked"),
  ];
  const ground = facts.filter(Boolean).join(", ");
  return { piece, ground: ground && `${ground[0].toUpperCase()}${ground.slice(1)}.` };
}

let picked = null;
steer({
  about,
  toPoint: centreOf,
  stops: () => all(".unit:not(.fallen)").map(tileOf),
  resume: (tile) => (tile && onMap(...tile) ? tile : units().length ? tileOf(selected() ?? units()[0]) : [0, 0]),
  step(tile, arrow, far) {
    picked = null;
    const limits = [map.columns - 1, map.rows - 1];
    return unturned(...arrow).map((by, axis) => Math.max(0, Math.min(limits[axis], tile[axis] + by * (far ? FAR : 1))));
  },
  mark(tile) {
    if (lit.pointer === (tile && tileName(tile))) return;
    lit.pointer = tile && tileName(tile);
    if (tile) reveal(tile);
    announce("lit");
  },
  choose(tile) {
    picked = unitOn(tile);
    clickAt(picked, tile);
  },
});

// Picking the acting unit brings up its arrows, which are buttons of their own.
on("lit", () => {
  if (!picked || picked !== selected() || byId("arrows").hidden || document.activeElement !== byId("cursor")) return;
  const arrow = byId("arrows").querySelector(`[data-face="${picked.dataset.facing}"]`);
  picked = null;
  arrow.focus();
});
