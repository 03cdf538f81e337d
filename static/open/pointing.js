// What a click or a drag on the board does.
import { pointIn } from "../js/board/gestures.js";
import { toPlace, viewport } from "./camera.js";
import { minus, plus } from "./grid.js";
import { move } from "./moving.js";
import { canMove, hold, idOf, pieceAt, release, shownAt } from "./pieces.js";
import { select, toggle } from "./selection.js";

export { pushed } from "./moving.js";

export function grab(start) {
  const piece = pieceAt(toPlace(start));
  if (!piece || !canMove(piece)) return null;
  const grip = minus(shownAt(piece), toPlace(start));
  return {
    move: (point) => hold(idOf(piece), plus(toPlace(point), grip)),
    drop: (point) => move([piece], plus(toPlace(point), grip)),
    cancel: () => release([idOf(piece)]),
  };
}

viewport.addEventListener("click", (event) => {
  const piece = pieceAt(toPlace(pointIn(viewport, event)));
  if (piece && event.shiftKey) toggle(idOf(piece));
  else select(piece ? [idOf(piece)] : []);
});
