// The keyboard's cursor on the table: a point, moved by the centimetre.
import { steer } from "../js/board/cursor.js";
import { _ } from "../js/messages.js";
import { all, byId, svg } from "../js/page.js";
import { reveal, toPoint } from "./camera.js";
import { apart, figureNear, figures, placeOf } from "./figures.js";
import { clickAt, selectedFigure } from "./pointing.js";

const FAR_CM = 5;
const sight = svg("circle", { class: "sight", r: 0.6 });
const size = () => [byId("terrain").dataset.width, byId("terrain").dataset.depth].map(Number);
const cm = (length) => Number(length.toFixed(1));

function about(place) {
  const [figure, from] = [figureNear(place, 0), selectedFigure()];
  const under = all("#terrain polygon").filter((piece) => piece.isPointInFill(new DOMPoint(...place)));
  // At a table that declares first, no length is given away.
  const measured = from && from !== figure && byId("tool-ruler");
  const facts = [
    !figure && _("{x} across, {y} down.", { x: cm(place[0]), y: cm(place[1]) }),
    measured &&
      _("{cm} cm from the centre of {who}.", {
        cm: cm(apart(place, placeOf(from))),
        who: from.getAttribute("aria-label"),
      }),
    ...under.map((piece) => piece.dataset.about),
  ];
  return { piece: figure?.dataset.figure, ground: facts.filter(Boolean).join(" ") };
}

let marked;
steer({
  about,
  toPoint,
  stops: () => figures().map(placeOf),
  resume(place) {
    const first = selectedFigure() ?? figures()[0];
    return place ?? (first ? placeOf(first) : size().map((length) => length / 2));
  },
  step: (place, arrow, far) =>
    arrow.map((by, axis) => Math.max(0, Math.min(size()[axis], place[axis] + by * (far ? FAR_CM : 1)))),
  mark(place) {
    if (place) sight.setAttribute("transform", `translate(${place})`);
    if (place && place !== marked) reveal([place]);
    marked = place;
    byId("sights").replaceChildren(...(place ? [sight] : []));
  },
  choose(place, byWayOfTheMark) {
    if (byWayOfTheMark && byId("pin").matches('[aria-pressed="false"]:not([hidden])')) byId("pin").click();
    clickAt(place);
  },
});
