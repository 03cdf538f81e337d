// What pointing at the board means. The server says what is lit, and which command a click completes.

import { pointIn } from "../js/board/gestures.js";
import { _ } from "../js/messages.js";
import { all, announce, byId, on, page } from "../js/page.js";
import { composing, open, pickPlace } from "../js/table/dock/composer.js";
import { chooseActor, currentActor } from "../js/table/dock/dock.js";
import { gesture } from "../js/table/live.js";
import { selectSheet } from "../js/table/panels/panels.js";
import { send } from "../js/table/sending.js";
import { Pane } from "../js/table/socket.js";
import { camera, centreOf, follow, reveal, tilesAt } from "./camera.js";
import { heightAt, map, namedTile, tileName } from "./map.js";
import { lit } from "./marks.js";
import { bearing, tileOf } from "./units.js";

const KINDS = { "~": _("rough, costs 2"), "#": _("impassable") };
const viewport = byId("viewport");
const overlayPane = new Pane("overlay");
// A unit that is being looked at rather than played, and whether the arrows were asked for.
let inspected = null;
let turning = false;
let lastClicked = null;
let selection = {};
let loading = null;
let waiting = null;
let dragging = false;

// A GM may play another Tactician's unit, but only after picking it, so that a stray click moves nobody.
const unasked = () =>
  document.querySelector('[data-actor][data-ui-on][data-rank="1"]') && lastClicked !== currentActor();
export const selected = () => byId(`unit-${inspected ?? (unasked() ? "" : currentActor())}`);

function showLit() {
  const form = document.querySelector(".composer");
  lit.overlay = form ? JSON.parse(form.dataset.overlay ?? "{}") : selection;
  lit.selected = selected()?.dataset.tile;
  byId("arrows").hidden = !(lit.overlay.turn && selected() && (turning || lit.overlay.turning));
  if (!dragging) follow(tilesInPlay());
  placeArrows();
  announce("lit");
}

/** The selected unit, with where it can go and whom it can hit. With none selected, every unit. */
function tilesInPlay() {
  const { reach = [], range = [], area = [], attackable = [] } = lit.overlay;
  const tiles = [...reach, ...range, ...area].map(namedTile);
  const targets = all(".unit").filter((unit) => attackable.includes(unit.dataset.piece));
  if (tiles.length && selected()) return [...tiles, ...[selected(), ...targets].map(tileOf)];
  return map.fog ? [] : all(".unit:not(.fallen)").map(tileOf);
}

function placeArrows() {
  if (byId("arrows").hidden) return;
  const [px, py] = centreOf(tileOf(selected()));
  const reach = Math.max(46, 40 * camera.scale);
  for (const arrow of all("#arrows button")) {
    const angle = bearing(arrow.dataset.face);
    arrow.style.translate = `${px + Math.cos(angle) * reach}px ${py + Math.sin(angle) * reach - 8}px`;
    arrow.style.rotate = `${angle}rad`;
  }
}

async function refresh() {
  if (!page.connected) return;
  const piece = selected()?.dataset.piece;
  const request = {};
  loading = request;
  if (!piece) overlayPane.close();
  const reply = piece ? await overlayPane.ask({ piece }) : null;
  if (loading !== request) return;
  [loading, selection] = [null, reply?.ok ? JSON.parse(reply.text) : {}];
  showLit();
  showBrief();
  const click = waiting;
  waiting = null;
  click?.();
}

function showBrief(unit = selected(), tile = null) {
  const ground = Object.assign(document.createElement("small"), { className: "ground" });
  if (tile) {
    const facts = [_("Tile: height {height}", { height: heightAt(...tile) }), KINDS[map.kinds[tile[1]][tile[0]]]];
    ground.textContent = facts.filter(Boolean).join(" · ");
  }
  const lines = unit ? [...unit.querySelector(".brief").children].map((line) => line.cloneNode(true)) : [];
  byId("brief").replaceChildren(...lines, ...(tile ? [ground] : []));
}

/** A lit tile is preferred to an unlit one that hides it. */
function tileUnder(event, point = pointIn(viewport, event)) {
  const tiles = tilesAt(...point);
  const wanted = lit.overlay.reach ?? lit.overlay.range ?? [];
  return tiles.find((tile) => wanted.includes(tileName(tile))) ?? tiles[0];
}

function clickUnit(unit) {
  const id = unit.dataset.piece;
  const fallen = unit.matches(".fallen");
  if (composing()) return pickPlace(lit.overlay.reach ? unit.dataset.tile : id);
  if (fallen && selection.go && selection.reach.includes(unit.dataset.tile)) return clickTile(unit.dataset.tile);
  if (selection.attackable?.includes(id)) {
    return open(new URLSearchParams({ offer: `${currentActor()}.attack`, command: "{}", target: id }));
  }
  selectSheet(id);
  // The table selects a unit by itself, and a first click on that one should not bring up the arrows.
  const again = unit === selected() && (id === lastClicked || unit.matches(".active"));
  const turn = again && !turning;
  inspected = chooseActor(id) || again ? null : id;
  [turning, lastClicked] = [turn, id];
  refresh();
}

function clickTile(name) {
  if (composing()) return name && pickPlace(name);
  if (name && selection.go && (!turning || selection.reach.includes(name))) return send({ ...selection.go, to: name });
  [inspected, turning] = [null, false];
  refresh();
}

/** Dragging one's own unit is clicking it and then a tile, with the others shown where it is being held. */
export function grab(_point, event) {
  const unit = event.target.closest(".unit");
  const piece = unit?.dataset.piece;
  // A hidden unit has no moves, and the GM puts it wherever they like.
  const free = unit?.matches(".concealed");
  if (!free && (composing() || !byId(`actor-${piece}`)?.matches('[data-rank="0"], [data-rank="1"]'))) return null;
  const middle = (tile) => [tile[0] + 0.5, tile[1] + 0.5, heightAt(...tile)];
  function end() {
    dragging = false;
    gesture({ kind: "drag", piece, points: [] });
  }
  return {
    move(point) {
      const starting = !dragging;
      dragging = true;
      if (starting) chooseActor(piece);
      const tile = tileUnder(event, point);
      if (tile) gesture({ kind: "drag", piece, points: [tileOf(unit), tile].map(middle) });
      lit.pointer = tile ? tileName(tile) : null;
      announce("lit");
    },
    drop(point) {
      end();
      const tile = tileUnder(event, point);
      const there = all(".unit:not(.fallen)").find((other) => other.dataset.tile === String(tile));
      const land = () =>
        there && selection.attackable?.includes(there.dataset.piece) ? clickUnit(there) : clickTile(tileName(tile));
      if (!tile || there === unit) return;
      if (free) send({ type: "put", unit: piece, to: tileName(tile) });
      else if (loading) waiting = land;
      else land();
    },
    cancel: end,
  };
}

export function clickAt(unit, tile, arrow) {
  const click = () => {
    if (arrow) return selection.turn && send({ ...selection.turn, facing: arrow.dataset.face });
    return unit ? clickUnit(unit) : clickTile(tile && tileName(tile));
  };
  // What a click means depends on what is lit, so it waits for that to arrive.
  if (loading && !composing()) waiting = click;
  else click();
}

viewport.addEventListener("click", (event) => {
  event.stopPropagation();
  // The second click of a double click would land on a board that has already changed.
  if (event.detail < 2) clickAt(event.target.closest(".unit"), tileUnder(event), event.target.closest("[data-face]"));
});

viewport.addEventListener("pointermove", (event) => {
  if (event.pointerType === "touch") return;
  const unit = event.target.closest(".unit");
  const tile = unit ? tileOf(unit) : tileUnder(event);
  if ((tile ? tileName(tile) : null) === lit.pointer) return;
  lit.pointer = tile ? tileName(tile) : null;
  showBrief(unit ?? undefined, unit ? null : tile);
  announce("lit");
});
viewport.addEventListener("pointerleave", () => {
  lit.pointer = null;
  showBrief();
  announce("lit");
});

on("actor", (byHand) => {
  lastClicked = byHand ? currentActor() : null;
  if (byHand) selectSheet(currentActor());
  [inspected, turning] = [null, false];
  if (selected()) reveal(tileOf(selected()));
  refresh();
});
on("sent", () => {
  [inspected, turning] = [null, false];
  showLit();
});
on("pushed", (push) => (push.whole || push.panes || Object.keys(push.regions).length) && refresh());
on("composed", () => {
  if (inspected) {
    inspected = null;
    refresh();
  }
  showLit();
});
on("camera", placeArrows);
refresh();
