// Starts the fog on a board. A page loads this only while its map has fog.
import { lively } from "../board/dice.js";
import { byId, on } from "../page.js";
import { dataOf, hides, updateShade } from "./layer.js";
import { showMarks } from "./marks.js";
import { updatePicture } from "./picture.js";

const APPEAR_MS = 200;
const EDGE_PIXELS = 30;

const isScripted = (animation) => animation.constructor === Animation;

/** A move stops where it sights an enemy, so that is when the enemy shows. */
function appearAfter(piece, delay) {
  piece.animate({ opacity: [0, 1] }, { delay, duration: APPEAR_MS, fill: "backwards" });
}

/** `was` and `now` hold each piece's place. */
function moveBetween(board, was, now) {
  const [piece, to] = [...now].find(([each, at]) => was.has(each) && String(was.get(each)) !== String(at)) ?? [];
  if (!piece) return null;
  const animation = piece.getAnimations({ subtree: true }).findLast(isScripted);
  const duration = animation?.effect.getTiming().duration ?? 0;
  const path = [was.get(piece), ...(board.trailOf?.(piece).slice(1, -1) ?? []), to];
  return { path, animation, duration, own: ownPieces(board).includes(piece) };
}

function keepInView(board, move, sighted) {
  const { width, height } = board.viewport.getBoundingClientRect();
  const isOut = (at, axis) => at < EDGE_PIXELS || at > [width, height][axis] - EDGE_PIXELS;
  const places = sighted.map(board.placeOf);
  if (places.some((place) => board.toPoint(place).some(isOut))) board.frame(places);
  else if (move?.own) board.follow(move.path.at(-1));
}

/**
 * A board gives its `viewport`, `repaint()`, `toPoint(place)`, `toPlace(point)`, `toCorner(place)` for where a wall
 * would end, whether it `isTiled`, the length of a `step`, its `pieces()` as elements, `placeOf(piece)`,
 * `frame(places)` to show the viewer's own pieces and any such places, and `follow(place)` to keep a place in view.
 * So that sight follows a moving piece round corners, it may also give the `walls()` that block sight, each as its two
 * ends, and `trailOf(piece)`, the places of its last move.
 */
export async function startFog(board) {
  const places = () => new Map(board.pieces().map((piece) => [piece, board.placeOf(piece)]));
  let before = places();
  let lattice = JSON.stringify(dataOf("fog")?.lattice);

  on("pushed", async (push) => {
    const [was, now] = [before, places()];
    before = now;
    const move = moveBetween(board, was, now);
    const sighted = push.whole || !hides() ? [] : [...now.keys()].filter((piece) => !was.has(piece));
    if (move?.duration) for (const piece of sighted) appearAfter(piece, move.duration);
    setTimeout(() => keepInView(board, move, sighted), move?.duration);
    // By the time that this runs, a replay has noted which step it shows.
    queueMicrotask(() => updatePicture(board.repaint));
    await updateShade(board, lively(push), move?.animation && move);
    const latest = JSON.stringify(dataOf("fog")?.lattice);
    if (latest !== lattice) board.frame();
    lattice = latest;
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
