// Which tokens are selected. Each change is announced as "selection", with their ids.
import { all, announce, on } from "../js/page.js";
import { apart } from "./grid.js";
import { controls, idOf, lastDrawnAt, pieceOf, pieces, placeOf } from "./pieces.js";

let ids = [];
let awaitsNewcomers = false;

export const selected = () => ids;

export const selectedPieces = () => ids.map(pieceOf).filter(Boolean);

export function select(wanted) {
  const before = ids;
  ids = [...new Set(wanted)].filter(pieceOf);
  for (const piece of all("#tokens [data-ui-selected]")) piece.removeAttribute("data-ui-selected");
  for (const id of ids) pieceOf(id).toggleAttribute("data-ui-selected", true);
  if (String(before) !== String(ids)) announce("selection", ids);
}

export function toggle(id) {
  select(ids.includes(id) ? ids.filter((each) => each !== id) : [...ids, id]);
}

/** A token gets a new id when players first see it, so one that has gone is looked for among the newcomers. */
function successorOf(id) {
  const place = lastDrawnAt(id);
  const isThere = (piece) => !lastDrawnAt(idOf(piece)) && apart(placeOf(piece), place) < 0.01;
  return place && pieces().find(isThere)?.dataset.piece;
}

/** Call it on sending a command that adds tokens, to select them when they come. */
export function selectNewcomers() {
  awaitsNewcomers = true;
}
on("answered", ({ ok }) => (awaitsNewcomers &&= ok));

/** After a push, and before the tokens glide. */
export function keepSelection() {
  const newcomers = awaitsNewcomers ? pieces().filter((piece) => controls(piece) && !lastDrawnAt(idOf(piece))) : [];
  if (newcomers.length) {
    awaitsNewcomers = false;
    select(newcomers.map(idOf));
  } else if (ids.length) select(ids.map((id) => (pieceOf(id) ? id : successorOf(id))));
}
