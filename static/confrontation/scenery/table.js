// Paints the cloth and the terrain once, on a canvas under the SVG, which then keeps only their exact outlines.
import { showNames } from "../../js/board/names.js";
import { chance } from "../../js/board/scatter.js";
import { all, byId, on } from "../../js/page.js";
import { camera } from "../camera.js";
import { figures } from "../figures.js";
import { PAINTERS } from "./looks.js";
import { shifted, spansOf, stroke } from "./shapes.js";

const [MOST_PIXELS, LONGEST_SIDE] = [6e6, 4096];
// Square centimetres of terrain that are painted in full detail.
const FINE_AREA = 6000;
const SETTLE_MS = 200;

const canvas = Object.assign(document.createElement("canvas"), { id: "scenery" });
canvas.setAttribute("aria-hidden", "true");
// `density` is the canvas's pixels to a centimetre.
const painted = { ground: "", density: 1 };
let timer;

function readGround() {
  const { width, depth } = byId("terrain").dataset;
  const pieces = Object.keys(PAINTERS).flatMap((look) =>
    all(`#terrain .terrain.${look}`).map(({ points }) => [look, [...points].map(({ x, y }) => [x, y])]),
  );
  const ends = (wall) => [1, 2].map((end) => [wall[`x${end}`].baseVal.value, wall[`y${end}`].baseVal.value]);
  const walls = all("#terrain .wall:not(.door, .window)").map(ends);
  return { width: Number(width), depth: Number(depth), pieces, walls };
}

/** Light and dark spots of this size, to lay over the cloth's own colour. */
function mottling(pen, size, strength) {
  const side = 96;
  const spots = new ImageData(side, side);
  for (let n = 0; n < side * side; n++) {
    const luck = chance(n % side, Math.floor(n / side), size) - 0.5;
    spots.data.set([...(luck > 0 ? [205, 215, 120] : [10, 35, 10]), Math.abs(luck) * strength], 4 * n);
  }
  const tile = Object.assign(document.createElement("canvas"), { width: side, height: side });
  tile.getContext("2d").putImageData(spots, 0, 0);
  const pattern = pen.createPattern(tile, "repeat");
  pattern.setTransform(new DOMMatrix().rotate(size * 25).scale(size));
  return pattern;
}

function paint({ width, depth, pieces, walls }, density) {
  Object.assign(canvas, { width: Math.round(width * density), height: Math.round(depth * density) });
  const pen = canvas.getContext("2d");
  pen.scale(density, density);
  pen.lineJoin = pen.lineCap = "round";
  for (const [size, strength] of Object.entries({ 9: 55, 2: 26, 0.14: 60 })) {
    pen.fillStyle = mottling(pen, Number(size), strength);
    pen.fillRect(0, 0, width, depth);
  }
  const areas = pieces.map(([, outline]) => spansOf(outline).reduce((area, [low, high]) => area * (high - low), 1));
  const coarse = Math.ceil(Math.sqrt(areas.reduce((sum, area) => sum + area, 1) / FINE_AREA));
  for (const [look, outline] of pieces) {
    pen.save();
    PAINTERS[look](pen, outline, coarse);
    pen.restore();
  }
  for (const wall of walls) stroke(pen, shifted(wall, 0.5), "#0005", 1);
  for (const wall of walls) stroke(pen, wall, "#2a2824", 0.75);
}

function followCamera() {
  canvas.style.transform = `translate(${camera.x}px, ${camera.y}px) scale(${camera.scale / painted.density})`;
}

/** Paints anew if the ground has changed, or the camera has come close enough to show the canvas's pixels. */
function update() {
  // A battlefield with a picture needs no other.
  if ("pictured" in byId("terrain").dataset) return canvas.remove();
  const ground = readGround();
  const { width, depth } = ground;
  const finest = Math.min(Math.sqrt(MOST_PIXELS / (width * depth)), LONGEST_SIDE / Math.max(width, depth));
  const density = Math.min(finest, Math.max(4, camera.scale * devicePixelRatio));
  const now = JSON.stringify(ground);
  if (now !== painted.ground || density > 1.2 * painted.density) {
    paint(ground, density);
    Object.assign(painted, { ground: now, density });
  }
  if (!canvas.isConnected) byId("field").prepend(canvas);
  followCamera();
}

on("camera", () => {
  followCamera();
  clearTimeout(timer);
  timer = setTimeout(update, SETTLE_MS);
});
on("pushed", ({ regions }) => {
  if (!canvas.isConnected || Object.keys(regions).some((id) => /^(terrain|pieces-|walls-)/.test(id))) update();
});
update();

showNames(byId("tabletop"), camera, () =>
  figures().map((figure) => ({
    name: figure.getAttribute("aria-label"),
    parts: [figure.firstElementChild, byId(`badges-${figure.dataset.figure}`).firstElementChild],
  })),
);
