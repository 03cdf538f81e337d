// A scene that is a map: a picture to pan and zoom, with the map tools over it.
import { keyOf } from "../help/keys.js";
import { byId, on } from "../page.js";
import { Camera } from "./camera.js";
import { watchGestures } from "./gestures.js";
import { equip, unlessToolInHand } from "./map-tools.js";

// Places are in thousandths of the picture's longer side, so they hold if it is replaced by a sharper one.
const SIDE = 1000;
const MAX_ZOOM = 16;
const KEY_PIXELS = 60;
const ARROWS = { ArrowLeft: [1, 0], ArrowRight: [-1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
const [viewport, picture] = [byId("map-viewport"), byId("map-picture")];

const unitsAPixel = () => SIDE / Math.max(picture.naturalWidth, picture.naturalHeight);

function bounds() {
  const corner = [picture.naturalWidth, picture.naturalHeight].map((pixels) => pixels * unitsAPixel());
  return picture.naturalWidth ? [[0, 0], corner] : null;
}

function draw() {
  picture.style.transform = `translate(${camera.x}px, ${camera.y}px) scale(${camera.scale * unitsAPixel()})`;
}

const camera = new Camera({ viewport, bounds, draw, closest: (fitting) => MAX_ZOOM * fitting });
const { pan, zoom, toPoint, reveal } = camera;
const toPlace = (point) => camera.toPlace(point).map((length) => Math.max(-SIDE, Math.min(2 * SIDE, length)));

/** With the keyboard, the map is moved under a mark in the middle, and a tool works there. */
function clickTheMiddle() {
  const { x, y, width, height } = viewport.getBoundingClientRect();
  viewport.dispatchEvent(new MouseEvent("click", { clientX: x + width / 2, clientY: y + height / 2 }));
}

on("tool", (tool) => tool && document.activeElement.matches("[data-tool]:focus-visible") && viewport.focus());
watchGestures(viewport, { pan, zoom, grab: unlessToolInHand() });
equip({ viewport, toPoint, toPlace, reveal });
viewport.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key in ARROWS) pan(...ARROWS[event.key].map((part) => part * KEY_PIXELS));
  else if (event.key === "Enter" && event.target === viewport) clickTheMiddle();
  else if ("+=-".includes(event.key)) zoom(event.key === "-" ? 1 / 1.5 : 1.5);
  else if (keyOf(event) === "f") camera.fit();
  else return;
  event.preventDefault();
});
picture.addEventListener("load", () => camera.fit());
on("pushed", () => camera.update());
