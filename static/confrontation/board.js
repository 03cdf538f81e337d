// The fray board: ties the camera and the figures to the table's pushes.
import { lively, tumble } from "../js/board/dice.js";
import { watchGestures } from "../js/board/gestures.js";
import { equip, unlessToolInHand } from "../js/board/map-tools.js";
import { onCursor, onKeys } from "../js/help/keys.js";
import { all, byId, mayLoad, on, page, playable } from "../js/page.js";
import { byFinger, CM_ROUND_THE_ACTION, camera, reveal, toPlace, toPoint } from "./camera.js";
import { apart, figures, glide, placeOf } from "./figures.js";

const LONGEST_USUAL_CHARGE_CM = 30;
const ZOOMS = { "+": 1.4, "=": 1.4, "-": 1 / 1.4 };
const tableSize = () => `${byId("terrain").dataset.width} ${byId("terrain").dataset.depth}`;
const shown = { size: tableSize(), roll: byId("stage").dataset.roll, focus: "" };

const cornersOf = (outlines) => outlines.flatMap(({ points }) => [...points].map(({ x, y }) => [x, y]));
const sideOf = (figure) => (figure.matches(".side-0") ? "side-0" : "side-1");

/** Its zone to deploy in. That would leave a phone's bases too small, so there it is the nearest enemy within reach. */
function alsoToShow(figure) {
  if (!byFinger) return cornersOf(all(`.zone.${sideOf(figure)}`));
  const away = (place) => apart(place, placeOf(figure));
  const enemies = figures().filter((other) => sideOf(other) !== sideOf(figure));
  const inReach = enemies.map(placeOf).filter((place) => away(place) <= LONGEST_USUAL_CHARGE_CM);
  return inReach.sort((a, b) => away(a) - away(b)).slice(0, 1);
}

/** Not under fog, where most of the table is dark. */
function drawBack() {
  if (camera.taken || byId("fog-ground")) return;
  if (byFinger && figures().length) camera.frame(figures().map(placeOf), CM_ROUND_THE_ACTION);
  else camera.fit();
}

/** Brings the fray, or whoever is acting and any zone to deploy in, into sight once each time that this changes. */
function followTheAction() {
  const fought = cornersOf(all(byId("links-between").childElementCount ? ".outline" : ".outline.now"));
  const lit = figures().filter((figure) => figure.matches(".lit:not(.placing), .lit[data-draggable]"));
  const focus = String(fought.length ? fought : lit.map((figure) => figure.id));
  const fighting = byId("outlines").hasAttribute("data-combat");
  if ((shown.fighting && !fighting) || (byFinger && shown.focus && !focus)) drawBack();
  if (focus !== shown.focus && fought.length) reveal(fought, "fray");
  else if (focus !== shown.focus && lit.length) reveal([...lit.map(placeOf), ...alsoToShow(lit[0])]);
  Object.assign(shown, { focus, fighting });
}

on("pushed", (push) => {
  if (tableSize() !== shown.size) camera.fit();
  if (lively(push) && byId("stage").dataset.roll !== shown.roll) all("#stage .die").forEach(tumble);
  Object.assign(shown, { size: tableSize(), roll: byId("stage").dataset.roll });
  glide(lively(push));
  followTheAction();
});

onKeys((key) => (key === "f" ? camera.fit() : key in ZOOMS && camera.zoom(ZOOMS[key])));
new ResizeObserver(() => {
  shown.focus = "";
  drawBack();
  if (!camera.taken) followTheAction();
}).observe(byId("field"));
// It covers part of the table, so it opens on request, unless nobody can ask.
byId("wound-chart").open = page.view === "display";
camera.update();
glide(false);

const pointing = page.view === "display" ? null : await import("./pointing.js");
// The cards are dealt after deployment, so a new battle's page can do without this until something has been played.
const hasHand = () => document.querySelector("[data-hand]");
if (hasHand()) await import("./hand.js");
else if (pointing) on("pushed", ({ whole, log }) => ((log && !whole) || hasHand()) && import("./hand.js"));
playable.then(() => import("./scenery/table.js"));
for (const first of ["wheel", "pointerdown"]) {
  byId("tabletop").addEventListener(first, () => mayLoad() && import("./stretching.js"), { passive: true });
}
onCursor(() => import("./cursor.js"));
watchGestures(byId("tabletop"), { pan: camera.pan, zoom: camera.zoom, grab: unlessToolInHand(pointing?.grab) });
equip({
  viewport: byId("tabletop"),
  toPlace,
  toPoint,
  toMark: toPlace,
  nameOf: (point) => String(toPlace(point)),
  reveal: (place) => camera.reveal(place.slice(0, 2)),
});
