// Sends a move, and keeps the tokens where they were put until the server's word on it has come.
import { isCalm } from "../js/board/dice.js";
import { announce, on } from "../js/page.js";
import { send } from "../js/table/sending.js";
import { minus, plus, snapped } from "./grid.js";
import { glide, hold, idOf, release, shownAt, sizeOf } from "./pieces.js";

// How long to wait for an answer or a push, and how long if the push may have overtaken the answer.
const PATIENCE_MS = 8000;
const OVERTAKEN_MS = 500;
const waiting = new Set();
let unanswered = 0;
let wasPushed = false;
let timer;

function settle() {
  clearTimeout(timer);
  unanswered = 0;
  release(waiting);
  waiting.clear();
  announce("settled");
}

function giveUpAfter(delay) {
  clearTimeout(timer);
  wasPushed = false;
  timer = setTimeout(() => {
    settle();
    glide(!isCalm());
  }, delay);
}

export const movesOnTheirWay = () => unanswered;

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
  giveUpAfter(PATIENCE_MS);
  send({ type: "move", tokens: group.map(idOf), to, via, snap });
  announce("moved");
}

/** Before the tokens glide. */
export function pushed() {
  wasPushed = true;
  if (waiting.size && !unanswered) settle();
}

on("answered", ({ ok, command }) => {
  if (command.type !== "move" || !unanswered) return;
  unanswered -= 1;
  if (unanswered) giveUpAfter(PATIENCE_MS);
  else if (!ok) giveUpAfter(0);
  else giveUpAfter(wasPushed ? OVERTAKEN_MS : PATIENCE_MS);
});
