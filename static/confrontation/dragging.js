// A base being dragged, and a figure being turned. The server works out each path, and what a drop means.

import { ask, byId, OFFLINE, toast } from "../js/page.js";
import { close, open } from "../js/table/dock/composer.js";
import { gesture as tellOthers } from "../js/table/live.js";
import { send } from "../js/table/sending.js";
import { holdStill, toPlace } from "./camera.js";
import { placeOf, stanceOf } from "./figures.js";
import { draw } from "./overlay.js";

let drag = null;

export const dragging = () => drag !== null;
export const named = (place) => place.map((value) => value.toFixed(2)).join(",");

/** What it would mean to take this figure through these places. Null if the server cannot say. */
export async function meaning(id, places) {
  const reply = await ask(`point?${new URLSearchParams([["piece", id], ...places.map((place) => ["at", place])])}`);
  if (!reply?.ok) toast(reply?.text ?? OFFLINE);
  return reply?.ok ? JSON.parse(reply.text) : null;
}

export function compose({ offer, command }) {
  const fields = new URLSearchParams({ offer, command: "" });
  for (const [name, value] of Object.entries(command)) {
    if (Array.isArray(value)) for (const each of value) fields.append(`${name}[]`, each);
    else fields.set(name, value);
  }
  return open(fields);
}

function show(overlay) {
  draw(overlay);
  byId("ruler").textContent = overlay?.problem ?? "";
}

/** Asks about one place at a time, and then about the latest, so that a slow line builds no queue. */
async function preview(mine) {
  if (mine.asking) return;
  mine.asking = true;
  for (let asked; drag === mine && asked !== mine.places().join(); ) {
    asked = mine.places().join();
    const meant = await meaning(mine.id, mine.places());
    if (drag !== mine || !meant) continue;
    show(meant.overlay);
    const { path, ghost } = meant.overlay;
    tellOthers({ kind: "drag", piece: mine.id, points: (path ?? (ghost ? [ghost.at] : [])).slice(-60) });
  }
  mine.asking = false;
}

function gesture(state, { move, drop }, done) {
  const end = () => {
    drag = null;
    holdStill(false);
    if (state.id) tellOthers({ kind: "drag", piece: state.id, points: [] });
    byId("ruler").textContent = "";
  };
  return {
    move(point) {
      holdStill(true);
      if (!drag) close();
      drag = state;
      move(toPlace(point));
    },
    async drop(point) {
      const place = toPlace(point);
      end();
      await drop(place);
      done();
    },
    cancel() {
      end();
      done();
    },
  };
}

export function dragBase(figure, from, done) {
  const id = figure.dataset.figure;
  const offset = placeOf(figure).map((value, axis) => value - from[axis]);
  const state = { id, via: [], at: "", places: () => [...state.via, state.at] };
  const hold = (place) => named(place.map((value, axis) => value + offset[axis]));
  const move = (place) => {
    state.at = hold(place);
    preview(state);
  };
  async function drop(place) {
    const meant = await meaning(id, [...state.via, hold(place)]);
    if (meant?.overlay.problem) toast(meant.overlay.problem);
    else if (meant?.at_once) send(meant.command);
    else if (meant) await compose(meant);
  }
  return gesture(state, { move, drop }, done);
}

/** A change by hand, which follows no rule. */
export function dragFreely(figure, done) {
  const move = (at) => draw({ ghost: { ...stanceOf(figure), at } });
  const drop = (at) => send({ type: "put", figure: figure.dataset.figure, to: named(at) });
  return gesture({}, { move, drop }, done);
}

export function dragHandle(id, arc, done) {
  const facing = ([x, y]) => (Math.atan2(y - arc.at[1], x - arc.at[0]) * 180) / Math.PI;
  const move = (place) => draw({ arc: { ...arc, facing: facing(place) }, turns: true });
  const drop = (place) => send({ type: "face", figure: id, toward: named(place) });
  return gesture({}, { move, drop }, done);
}

function pinWaypoint(event) {
  if (!drag?.via) return;
  event.preventDefault();
  if (event.repeat || drag.via.at(-1) === drag.at) return;
  drag.via.push(drag.at);
  preview(drag);
}

document.addEventListener("keydown", (event) => event.key === " " && pinWaypoint(event));
document.addEventListener("contextmenu", pinWaypoint);
