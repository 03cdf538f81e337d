// The grid board: ties the map, the camera and the units to the table's pushes.
import { lively } from "../js/board/dice.js";
import { watchGestures } from "../js/board/gestures.js";
import { equip, unlessToolInHand } from "../js/board/map-tools.js";
import { onCursor, onKeys } from "../js/help/keys.js";
import { byId, on, onClick, page, playable } from "../js/page.js";
import {
  camera,
  fit,
  flip,
  openMap,
  pan,
  placeAt,
  project,
  resize,
  reveal,
  tileMiddleAt,
  turn,
  zoom,
} from "./camera.js";
import { paintGround } from "./ground.js";
import { loadMap, map } from "./map.js";
import { paintMarks } from "./marks.js";
import { animateUnits, placeUnits, tileOf } from "./units.js";

const viewport = byId("viewport");
const ZOOMS = { in: () => zoom(1.4), out: () => zoom(1 / 1.4), fit: () => fit(true) };
const KEYS = {
  q: () => turn(-1),
  e: () => turn(1),
  v: flip,
  f: ZOOMS.fit,
  "+": ZOOMS.in,
  "=": ZOOMS.in,
  "-": ZOOMS.out,
};

// Painting waits for the next frame, and the ground is painted only when it or the camera has changed.
const stale = new Set();
function repaint(...layers) {
  if (!stale.size) requestAnimationFrame(paint);
  for (const layer of layers) stale.add(layer);
}

function paint() {
  if (stale.has("ground")) (map.fog?.paint ?? paintGround)();
  if (stale.has("ground")) placeUnits();
  paintMarks();
  stale.clear();
}

on("camera", () => {
  byId("overhead").setAttribute("aria-pressed", camera.overhead);
  repaint("ground");
});
on("lit", () => repaint("marks"));
on("pushed", (push) => {
  const changed = loadMap();
  // Under fog the terrain changes with each step into the unknown.
  if (changed === "terrain" && !map.fog) [openMap(), fit()];
  if (changed) repaint("ground");
  placeUnits();
  animateUnits(lively(push));
  repaint("marks");
  const active = document.querySelector(".unit.active");
  if (active && active.id in push.regions) reveal(tileOf(active));
});

onClick("[data-zoom]", (button) => ZOOMS[button.dataset.zoom]());
onClick("[data-turn]", (button) => turn(Number(button.dataset.turn)));
onClick("#overhead", flip);
onKeys((key) => KEYS[key]?.());

loadMap();
openMap();
new ResizeObserver(() => resize(viewport)).observe(viewport);
const pointing = page.view === "display" ? null : await import("./pointing.js");
playable.then(() => import("./scenery.js"));
onCursor(() => import("./cursor.js"));
watchGestures(viewport, { pan, zoom, grab: unlessToolInHand(pointing?.grab) });
equip({
  viewport,
  toPlace: placeAt,
  toPoint: ([x, y, height = 0]) => project(x, y, height),
  toMark: tileMiddleAt,
  nameOf: (point) => String(placeAt(point).slice(0, 2).map(Math.floor)),
  reveal: (place) => reveal(place.slice(0, 2).map(Math.floor)),
});
