// Carries the tokens that other people are dragging.
import { isCalm } from "../js/board/dice.js";
import { on } from "../js/page.js";
import { minus, plus } from "./grid.js";
import { glide, hold, pieceOf, placeOf, release } from "./pieces.js";

// The sender has gone quiet, perhaps by losing their connection.
const STALE_MS = 8000;
// By the name of the sender.
const drags = new Map();

function end(name) {
  const drag = drags.get(name);
  if (!drag) return;
  clearTimeout(drag.timer);
  drags.delete(name);
  release(drag.ids);
}

function putBack(name) {
  end(name);
  glide(!isCalm());
}

on("gesture", ({ kind, name, piece, others, points }) => {
  if (kind !== "drag") return;
  if (!points.length || !pieceOf(piece)) return putBack(name);
  if (drags.has(name) && drags.get(name).ids[0] !== piece) putBack(name);
  clearTimeout(drags.get(name)?.timer);
  const ids = [piece, ...others].filter(pieceOf);
  const by = minus(points.at(-1), placeOf(pieceOf(piece)));
  for (const id of ids) hold(id, plus(placeOf(pieceOf(id)), by), "elsewhere");
  const held = [...new Set([...(drags.get(name)?.ids ?? []), ...ids])];
  drags.set(name, { ids: held, from: pieceOf(piece).dataset.at, timer: setTimeout(putBack, STALE_MS, name) });
});

/** After a push, and before the tokens glide. */
export function endDroppedDrags() {
  for (const [name, { ids, from }] of drags) if (pieceOf(ids[0])?.dataset.at !== from) end(name);
}
