// Drags tokens, or a box to select them with.
import { isCalm } from "../js/board/dice.js";
import { byId, on, svg } from "../js/page.js";
import { gesture } from "../js/table/live.js";
import { camera, toPlace, toPoint } from "./camera.js";
import { apart, cellsApart, inWords, minus, plus, rounded, snapped } from "./grid.js";
import { ground } from "./ground.js";
import { move, takeOver } from "./moving.js";
import { canMove, glide, hold, idOf, pieceOf, pieces, radiusOf, release, shownAt, sizeOf } from "./pieces.js";
import { select, selected, selectedPieces } from "./selection.js";
import { label, line, ring, sketch } from "./sketch.js";

// As many as the server takes.
const MAX_TRAIL = 64;
const MAX_OTHERS = 500;
const TRAIL_STEP_CELLS = 0.3;
// The token that the others were last told is being dragged.
let told = null;
let isDragging = false;

/** Drops the place that bends the trail least, so that its corners stay. */
function shorten(trail) {
  const detour = (n) =>
    apart(trail[n - 1], trail[n]) + apart(trail[n], trail[n + 1]) - apart(trail[n - 1], trail[n + 1]);
  const inner = Array.from({ length: trail.length - 2 }, (_each, n) => n + 1);
  trail.splice(inner.sort((a, b) => detour(a) - detour(b))[0], 1);
}

/** Players are told nothing of a drag that is led by a hidden token, so another leads it if there is one. */
function tellOthers(group, starts) {
  const shown = group.findIndex((piece) => !piece.matches(".concealed"));
  const [leader, start] = [group, starts].map((each) => each[Math.max(0, shown)]);
  const others = group.filter((piece) => piece !== leader).map(idOf);
  told = idOf(leader);
  const points = [start, shownAt(leader)].map(rounded);
  gesture({ kind: "drag", piece: told, others: others.slice(0, MAX_OTHERS), points });
}

function tellEnded() {
  if (!told || isDragging) return;
  gesture({ kind: "drag", piece: told, points: [] });
  told = null;
}
// By then the others have the push, so the tokens do not jump back for them either.
on("settled", tellEnded);

function preview(piece, from, to) {
  const [[x, y], radius] = [toPoint(to), radiusOf(piece) * camera.scale];
  const distance = label([x, y - 1.5 * radius - 22], inWords(cellsApart(from, to)));
  return [line([from, to].map(toPoint)), ring([x, y], radius, "guide"), distance];
}

function setDragging(wanted) {
  isDragging = wanted;
  byId("field").toggleAttribute("data-ui-dragging", wanted);
  if (!wanted) sketch("drag");
}

/** A selected token takes the rest of the selection along. */
export function dragTokens(leader, start) {
  const isSelected = selected().includes(idOf(leader));
  const rest = isSelected ? selectedPieces().filter((piece) => piece !== leader && canMove(piece)) : [];
  const group = [leader, ...rest];
  const [starts, gripped] = [group.map(shownAt), toPlace(start)];
  const trail = [];
  const landing = (event) => (event.altKey ? rounded(shownAt(leader)) : snapped(shownAt(leader), sizeOf(leader)));

  function carry(point, event) {
    if (!isDragging) {
      takeOver(group);
      if (!isSelected) select([]);
      setDragging(true);
    }
    const by = minus(toPlace(point), gripped);
    for (const [n, piece] of group.entries()) hold(idOf(piece), plus(starts[n], by), "here");
    const at = rounded(shownAt(leader));
    if (apart(at, trail.at(-1) ?? starts[0]) > TRAIL_STEP_CELLS * ground.grid.size) trail.push(at);
    if (trail.length > MAX_TRAIL) shorten(trail);
    sketch("drag", () => preview(leader, starts[0], landing(event)));
    tellOthers(group, starts);
  }
  function cancel() {
    setDragging(false);
    release(group.map(idOf));
    glide(!isCalm());
    tellEnded();
  }
  function drop(point, event) {
    carry(point, event);
    const to = landing(event);
    if (apart(to, starts[0]) < 0.001 || !pieceOf(idOf(leader))) return cancel();
    setDragging(false);
    const remaining = group.filter((piece) => pieceOf(idOf(piece)));
    move(remaining, to, { via: trail, snap: !event.altKey });
  }
  return { move: carry, drop, cancel };
}

/** It adds to the selection the tokens that this person can move. */
export function dragBox(start) {
  const from = toPlace(start);
  const corners = (to) => [Math.min, Math.max].map((end) => from.map((length, axis) => end(length, to[axis])));
  function draw(to) {
    const [[x, y], end] = corners(to).map(toPoint);
    return svg("rect", { class: "guide box", x, y, width: end[0] - x, height: end[1] - y });
  }
  function drop(point) {
    const [low, high] = corners(toPlace(point));
    const isInside = (piece) => shownAt(piece).every((at, axis) => low[axis] <= at && at <= high[axis]);
    sketch("box");
    select([...selected(), ...pieces().filter(canMove).filter(isInside).map(idOf)]);
  }
  return { move: (point) => sketch("box", () => draw(toPlace(point))), drop, cancel: () => sketch("box") };
}
