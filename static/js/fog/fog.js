// Starts the fog on a board. A page loads this only while its map has fog.
import { lively } from "../board/dice.js";
import { byId, on } from "../page.js";
import { dataOf, updateShade } from "./layer.js";
import { showMarks } from "./marks.js";
import { updatePicture } from "./picture.js";

/**
 * A board gives its `viewport`, `repaint()`, `toPoint(place)`, `toPlace(point)`, `toCorner(place)` for where a wall
 * would end, whether it `isTiled`, the length of a `step`, its `pieces()` as elements, `placeOf(piece)`, `frame()` to start the camera, and
 * `follow(place)` to keep a place in view.
 */
export async function startFog(board) {
  const places = () => new Map(board.pieces().map((piece) => [piece, board.placeOf(piece)]));
  let before = places();
  let lattice = JSON.stringify(dataOf("fog")?.lattice);

  function latestMove() {
    const [was, now] = [before, places()];
    before = now;
    const [piece, to] = [...now].find(([each, at]) => was.has(each) && String(was.get(each)) !== String(at)) ?? [];
    if (!piece) return null;
    const duration = piece.getAnimations({ subtree: true }).at(0)?.effect.getTiming().duration ?? 0;
    return { from: was.get(piece), to, duration, own: ownPieces(board).includes(piece) };
  }

  on("pushed", async (push) => {
    const move = latestMove();
    if (move?.own) setTimeout(() => board.follow(move.to), move.duration);
    // By the time that this runs, a replay has noted which step it shows.
    queueMicrotask(() => updatePicture(board.repaint));
    await updateShade(board, lively(push), move);
    const now = JSON.stringify(dataOf("fog")?.lattice);
    if (now !== lattice) board.frame();
    lattice = now;
  });
  updatePicture(board.repaint);
  await updateShade(board);
  board.frame();
  showMarks(board);
  if (byId("fog-tools")) (await import("./tools.js")).startTools(board);
}

export function ownPieces(board) {
  const own = dataOf("fog-own");
  return board.pieces().filter(({ dataset }) => own.includes(dataset.piece ?? dataset.figure));
}
