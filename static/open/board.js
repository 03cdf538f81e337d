// The open table's board: ties the camera and the tokens to the table's pushes.
import { lively } from "../js/board/dice.js";
import { watchGestures } from "../js/board/gestures.js";
import { equip, unlessToolInHand } from "../js/board/map-tools.js";
import { onCursor } from "../js/help/keys.js";
import { on, page } from "../js/page.js";
import "./bar-changes.js";
import { camera, frame, layGround, showsNames, toPlace, toPoint, viewport } from "./camera.js";
import { snapped } from "./grid.js";
import { ground, readGround } from "./ground.js";
import { endDroppedDrags } from "./others-drags.js";
import { controls, glide, isGm, pieces, placeOf } from "./pieces.js";
import { keepSelection } from "./selection.js";

const EDGE_PIXELS = 40;
let pointing = null;
let hasFoundOwn = false;

const mapShown = () => String([ground.width, ground.height, Boolean(ground.backdrop)]);

function findOwnTokens() {
  if (hasFoundOwn || isGm() || !viewport.clientWidth) return;
  const own = pieces().filter(controls).map(placeOf);
  hasFoundOwn = own.length > 0;
  if (!hasFoundOwn) return;
  if (showsNames()) camera.reveal(own[0], EDGE_PIXELS);
  else frame(own);
}

/** A page loads this script only for the table's own portraits, and a token keeps its picture itself. */
const loadForCrops = () => document.querySelector("[data-crop]") && import("../js/board/portraits.js");

on("pushed", (push) => {
  loadForCrops();
  const before = mapShown();
  if (readGround() || push.whole) layGround();
  if (mapShown() !== before) {
    camera.fit();
    hasFoundOwn = false;
  }
  keepSelection();
  endDroppedDrags();
  pointing?.pushed();
  glide(lively(push));
  findOwnTokens();
});
loadForCrops();
layGround();
glide(false);
findOwnTokens();

if (page.view !== "display") pointing = await import("./pointing.js");
onCursor(() => import("./cursor.js"));
watchGestures(viewport, { pan: camera.pan, zoom: camera.zoom, grab: unlessToolInHand(pointing?.grab) });
equip({
  viewport,
  toPlace,
  toPoint,
  toMark: (point) => snapped(toPlace(point)),
  nameOf: (point) => String(toPlace(point)),
  reveal: (place) => camera.reveal(place.slice(0, 2)),
});
