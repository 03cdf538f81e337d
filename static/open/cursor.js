// The keyboard's cursor on the map, which moves from cell to cell.
import { steer } from "../js/board/cursor.js";
import { _ } from "../js/messages.js";
import { camera, toPoint, viewCentre, viewport } from "./camera.js";
import { cellsApart, inWords, snapped, stepped } from "./grid.js";
import { ground } from "./ground.js";
import { controls, idOf, pieceAt, pieces, shownAt } from "./pieces.js";
import { selectedPieces } from "./selection.js";
import { ring, sketch } from "./sketch.js";

const FAR_CELLS = 5;
const EDGE_PIXELS = 40;
const MARGIN_CELLS = 3;
let marked = null;

function about(place) {
  const [piece, [from]] = [pieceAt(place), selectedPieces()];
  const [across, down] = place.map((length) => Math.floor(length / ground.grid.size) + 1);
  const facts = [
    !piece && _("{x} across, {y} down.", { x: across, y: down }),
    from &&
      from !== piece &&
      _("{distance} from {who}.", {
        distance: inWords(cellsApart(shownAt(from), place)),
        who: from.getAttribute("aria-label"),
      }),
  ];
  return { piece: piece && idOf(piece), ground: facts.filter(Boolean).join(" ") };
}

function step(place, arrow, far) {
  const middle = [ground.width / 2, ground.height / 2];
  const isNear = (to) =>
    to.every((at, axis) => Math.abs(at - middle[axis]) < middle[axis] + MARGIN_CELLS * ground.grid.size);
  let reached = place;
  for (let steps = far ? FAR_CELLS : 1; steps && isNear(stepped(reached, arrow)); steps--) {
    reached = stepped(reached, arrow);
  }
  return reached;
}

steer({
  about,
  step,
  toPoint,
  stops: () => pieces().map(shownAt),
  resume(place) {
    const first = selectedPieces()[0] ?? pieces().find(controls) ?? pieces()[0];
    return place ?? (first ? shownAt(first) : snapped(viewCentre()));
  },
  mark(place) {
    if (place && place !== marked) camera.reveal(place, EDGE_PIXELS);
    marked = place;
    sketch("cursor", place && (() => ring(toPoint(place), (ground.grid.size * camera.scale) / 2 + 4, "cursor")));
  },
  choose(place, shiftKey) {
    const [[x, y], box] = [toPoint(place), viewport.getBoundingClientRect()];
    viewport.dispatchEvent(new MouseEvent("click", { clientX: box.x + x, clientY: box.y + y, shiftKey }));
  },
});
