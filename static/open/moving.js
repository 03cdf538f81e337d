// Sends a move, and keeps the tokens where they were put until the server's word on it has come.
import { isCalm } from "../js/board/dice.js";
import { on } from "../js/page.js";
import { send } from "../js/table/sending.js";
import { minus, plus, snapped } from "./grid.js";
import { glide, hold, idOf, release, shownAt, sizeOf } from "./pieces.js";

// With no answer, or no push after one.
const PATIENCE_MS = 5000;
const waiting = new Set();
let unanswered = 0;
let timer;

function settle() {
  clearTimeout(timer);
  unanswered = 0;
  release(waiting);
  waiting.clear();
}

function giveUp() {
  settle();
  glide(!isCalm());
}

/** A token that is picked up again no longer waits. */
export function takeOver(group) {
  for (const piece of group) waiting.delete(idOf(piece));
}

/** The first of the group goes `to` a place, and the others keep their places beside it. */
export function move(group, to, { via = [], snap = true } = {}) {
  const by = minus(to, shownAt(group[0]));
  for (const piece of group) {
    const place = plus(shownAt(piece), by);
    hold(idOf(piece), snap ? snapped(place, sizeOf(piece)) : place);
    waiting.add(idOf(piece));
  }
  unanswered += 1;
  clearTimeout(timer);
  timer = setTimeout(giveUp, PATIENCE_MS);
  send({ type: "move", tokens: group.map(idOf), to, via, snap });
}

/** Before the tokens glide. A push follows the answer to its command. */
export function pushed() {
  if (!unanswered) settle();
}

on("answered", ({ ok, command }) => {
  if (command.type !== "move" || !unanswered) return;
  unanswered -= 1;
  if (!ok && !unanswered) giveUp();
});
