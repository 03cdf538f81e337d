// Which tokens are selected. Each change is announced as "selection", with their ids.
import { all, announce } from "../js/page.js";
import { apart } from "./grid.js";
import { idOf, lastDrawnAt, pieceOf, pieces, placeOf } from "./pieces.js";

let ids = [];

export const selected = () => ids;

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

/** After a push, and before the tokens glide. */
export function keepSelection() {
  if (ids.length) select(ids.map((id) => (pieceOf(id) ? id : successorOf(id))));
}
