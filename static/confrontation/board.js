// The fray board: ties the camera and the figures to the table's pushes.
import { lively, tumble } from "../js/board/dice.js";
import { watchGestures } from "../js/board/gestures.js";
import { equip, unlessToolInHand } from "../js/board/map-tools.js";
import { onCursor, onKeys } from "../js/help/keys.js";
import { all, byId, on, onClick, page, playable } from "../js/page.js";
import { fit, pan, resize, reveal, toPlace, toPoint, zoom } from "./camera.js";
import { figures, glide, placeOf } from "./figures.js";

const CONTROLS = { in: () => zoom(1.3), out: () => zoom(1 / 1.3), fit };
const KEYS = { "+": "in", "=": "in", "-": "out", f: "fit" };
const tableSize = () => `${byId("terrain").dataset.width} ${byId("terrain").dataset.depth}`;
const shown = { size: tableSize(), roll: byId("stage").dataset.roll, focus: "" };

/** Brings whoever is acting or fighting into sight, once each time that this changes. */
function followTheAction() {
  const fought = all(byId("links-between").childElementCount ? ".outline" : ".outline.now");
  const lit = figures().filter((figure) => figure.matches(".lit:not(.placing), .lit[data-draggable]"));
  const places = fought.length
    ? fought.flatMap(({ points }) => [...points].map(({ x, y }) => [x, y]))
    : lit.map(placeOf);
  const focus = fought.length ? places.join() : lit.map((figure) => figure.id).join();
  if (focus !== shown.focus && places.length) reveal(places, fought.length > 0);
  // A phone that zoomed in on the frays shows the whole table again once they are over.
  const fighting = byId("outlines").hasAttribute("data-combat");
  if (shown.fighting && !fighting && matchMedia("(pointer: coarse)").matches) fit();
  Object.assign(shown, { focus, fighting });
}

on("pushed", (push) => {
  if (tableSize() !== shown.size) fit();
  if (lively(push) && byId("stage").dataset.roll !== shown.roll) all("#stage .die").forEach(tumble);
  Object.assign(shown, { size: tableSize(), roll: byId("stage").dataset.roll });
  glide(lively(push));
  followTheAction();
});

onClick("[data-camera]", (button) => CONTROLS[button.dataset.camera]());
onKeys((key) => CONTROLS[KEYS[key]]?.());
new ResizeObserver(resize).observe(byId("field"));
// On a phone it would cover the table, so there it opens on request.
byId("wound-chart").open = matchMedia("(min-width: 861px)").matches;
resize();
glide(false);

const pointing = page.view === "display" ? null : await import("./pointing.js");
if (pointing) await import("./hand.js");
playable.then(() => import("./scenery/table.js"));
onCursor(() => import("./cursor.js"));
watchGestures(byId("tabletop"), { pan, zoom, grab: unlessToolInHand(pointing?.grab) });
equip({
  viewport: byId("tabletop"),
  toPlace,
  toPoint,
  toMark: toPlace,
  nameOf: (point) => String(toPlace(point)),
  reveal: (place) => reveal([place.slice(0, 2)]),
});
