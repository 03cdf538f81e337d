// A scene that is a map: a picture to pan and zoom, with the map tools over it.
import { announce, byId, on, onClick } from "../page.js";
import { watchGestures } from "./gestures.js";
import { equip, unlessToolInHand } from "./map-tools.js";

// Places are in thousandths of the picture's longer side, so they hold if it is replaced by a sharper one.
const SIDE = 1000;
const MAX_ZOOM = 16;
const KEY_PIXELS = 60;
const ARROWS = { ArrowLeft: [1, 0], ArrowRight: [-1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
const [viewport, picture] = [byId("map-viewport"), byId("map-picture")];
const camera = { x: 0, y: 0, scale: 1, fitted: true };
const clamp = (value, low, high) => Math.max(low, Math.min(high, value));
const middle = () => [viewport.clientWidth / 2, viewport.clientHeight / 2];

function extent() {
  const longer = Math.max(picture.naturalWidth, picture.naturalHeight);
  return [(SIDE * picture.naturalWidth) / longer, (SIDE * picture.naturalHeight) / longer];
}

function scaleToFit() {
  const [width, height] = extent();
  return Math.min(viewport.clientWidth / width, viewport.clientHeight / height);
}

function draw() {
  if (!picture.naturalWidth || !viewport.clientWidth) return;
  if (camera.fitted) camera.scale = scaleToFit();
  const [width, height] = extent().map((side) => side * camera.scale);
  const [x, y] = middle();
  // Some of the picture always covers the middle, so that it cannot be lost.
  camera.x = camera.fitted ? x - width / 2 : clamp(camera.x, x - width, x);
  camera.y = camera.fitted ? y - height / 2 : clamp(camera.y, y - height, y);
  picture.style.transform = `translate(${camera.x}px, ${camera.y}px) scale(${width / picture.naturalWidth})`;
  announce("camera");
}

function pan(dx, dy) {
  Object.assign(camera, { x: camera.x + dx, y: camera.y + dy, fitted: false });
  draw();
}

function zoom(factor, x, y) {
  if (!picture.naturalWidth) return;
  const scale = clamp(camera.scale * factor, scaleToFit(), MAX_ZOOM * scaleToFit());
  const by = scale / camera.scale;
  Object.assign(camera, { x: x - (x - camera.x) * by, y: y - (y - camera.y) * by, scale });
  camera.fitted = scale === scaleToFit();
  draw();
}

const toPoint = ([x, y]) => [camera.x + x * camera.scale, camera.y + y * camera.scale];
const toPlace = ([x, y]) => [x - camera.x, y - camera.y].map((part) => clamp(part / camera.scale, -SIDE, 2 * SIDE));

function reveal(place) {
  const [[x, y], [midX, midY]] = [toPoint(place), middle()];
  if (Math.abs(x - midX) > midX || Math.abs(y - midY) > midY) pan(midX - x, midY - y);
}

function fit() {
  camera.fitted = true;
  draw();
}

watchGestures(viewport, { pan, zoom, grab: unlessToolInHand() });
equip({ viewport, toPoint, toPlace, reveal });
onClick("[data-zoom]", ({ dataset }) => zoom(Number(dataset.zoom), ...middle()));
viewport.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key in ARROWS) pan(...ARROWS[event.key].map((part) => part * KEY_PIXELS));
  else if ("+=-".includes(event.key)) zoom(event.key === "-" ? 1 / 1.5 : 1.5, ...middle());
  else return;
  event.preventDefault();
});
picture.addEventListener("load", fit);
new ResizeObserver(draw).observe(viewport);
on("pushed", draw);
