// Fog on the table: the cut picture and the shade lie under the SVG, so walls, figures and paths stay sharp.
import { ownPieces, startFog } from "../js/fog/fog.js";
import { fog, hides } from "../js/fog/layer.js";
import { picture } from "../js/fog/picture.js";
import { all, byId, on } from "../js/page.js";
import "./board.js";
import { camera, toPlace, toPoint } from "./camera.js";
import { apart, figures, placeOf } from "./figures.js";

const SNAP_PIXELS = 12;
const EDGE_PIXELS = 60;
// How many centimetres the camera starts with on each side of the viewer's own figures.
const ROOM = 14;

const [ground, cloth, whole] = ["div", "div", "img"].map((tag) => document.createElement(tag));
ground.id = "fog-ground";
ground.setAttribute("aria-hidden", "true");
whole.alt = "";

/** A layer is laid out large and scaled down to centimetres, since a browser rounds small sizes to whole pixels. */
function lay(element, width, height, x = 0, y = 0) {
  Object.assign(element.style, { width: "1000px", height: "1000px" });
  element.style.transform = `translate(${x}px, ${y}px) scale(${width / 1000}, ${height / 1000})`;
  return element;
}

function followCamera() {
  ground.style.transform = `translate(${camera.x}px, ${camera.y}px) scale(${camera.scale})`;
}

function repaint() {
  if (!ground.isConnected) byId("tabletop").before(ground);
  const layers = [];
  if (fog.value) {
    const { columns, rows, cell } = fog.value.lattice;
    const { width, depth } = byId("terrain").dataset;
    const image = byId("terrain").querySelector("image");
    layers.push(lay(cloth, width, depth));
    if (image) {
      if (whole.getAttribute("src") !== image.getAttribute("href")) whole.src = image.getAttribute("href");
      layers.push(lay(whole, ...["width", "height", "x", "y"].map((name) => image.getAttribute(name))));
    }
    layers.push(...[picture.canvas, fog.canvas].filter(Boolean).map((each) => lay(each, columns * cell, rows * cell)));
    ground.style.clipPath = `polygon(0 0, ${width}px 0, ${width}px ${depth}px, 0 ${depth}px)`;
  }
  if (layers.length !== ground.children.length || layers.some((layer, n) => layer !== ground.children[n])) {
    ground.replaceChildren(...layers);
  }
  followCamera();
}

const endsOf = (wall) => [1, 2].map((end) => [`x${end}`, `y${end}`].map((name) => Number(wall.getAttribute(name))));

/** The end of a wall nearby, so that a mended wall leaves no gap. */
function toCorner(place) {
  const ends = all("#terrain .wall").flatMap(endsOf);
  const near = ends.filter((end) => apart(end, place) * camera.scale < SNAP_PIXELS);
  return near.sort((a, b) => apart(a, place) - apart(b, place))[0] ?? place;
}

function frame(places = []) {
  const own = hides() ? [...ownPieces(board).map(placeOf), ...places] : [];
  if (own.length) camera.frame(own, ROOM);
}

const board = {
  viewport: byId("tabletop"),
  step: 2.5,
  pieces: figures,
  repaint,
  toPoint,
  toPlace,
  toCorner,
  placeOf,
  trailOf: (figure) => JSON.parse(figure.dataset.trail),
  walls: () => all("#terrain .wall:not(.window, .open)").map(endsOf),
  frame,
  follow: (place) => camera.reveal(place, EDGE_PIXELS),
};
on("camera", followCamera);
await startFog(board);
