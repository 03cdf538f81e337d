// The open table's board: ties the camera and the tokens to the table's pushes.
import { lively } from "../js/board/dice.js";
import { watchGestures } from "../js/board/gestures.js";
import { equip, unlessToolInHand } from "../js/board/map-tools.js";
import { on, page } from "../js/page.js";
import { camera, layGround, toPlace, toPoint, viewport } from "./camera.js";
import { snapped } from "./grid.js";
import { ground, readGround } from "./ground.js";
import { glide } from "./pieces.js";
import { keepSelection } from "./selection.js";

let pointing = null;

on("pushed", (push) => {
  const size = String([ground.width, ground.height]);
  if (readGround() || push.whole) layGround();
  if (size !== String([ground.width, ground.height])) camera.fit();
  keepSelection();
  pointing?.pushed();
  glide(lively(push));
});
layGround();
glide(false);

if (page.view !== "display") pointing = await import("./pointing.js");
watchGestures(viewport, { pan: camera.pan, zoom: camera.zoom, grab: unlessToolInHand(pointing?.grab) });
equip({
  viewport,
  toPlace,
  toPoint,
  toMark: (point) => snapped(toPlace(point)),
  nameOf: (point) => String(toPlace(point)),
  reveal: (place) => camera.reveal(place),
});
