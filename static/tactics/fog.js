// Fog on the grid: paints only the known tiles, with the shade laid on their tops.
import { ownPieces, startFog } from "../js/fog/fog.js";
import { darkness, dataOf, evenShade, fog, hides } from "../js/fog/layer.js";
import { picture } from "../js/fog/picture.js";
import { all, announce, byId } from "../js/page.js";
// The board reads the terrain as soon as it loads.
import "./known-ground.js";
import "./board.js";
import { camera, centreOf, fit, inView, openMap, pan, placeAt, project, unturned } from "./camera.js";
import { blank, polygon, topOf } from "./canvas.js";
import { DETAIL, paintBarrier, paintCliff, paintGround, paintPicture, paintTop, sweep } from "./ground.js";
import { barrier, heightAt, map, namedTile, onMap, STEPS } from "./map.js";
import { tileOf } from "./units.js";

// How many tiles the camera starts with on each side of the viewer's own units.
const ROOM = 3;
const EDGE_PIXELS = 70;

let alsoFramed = [];

const isShown = (x, y) => onMap(x, y) && map.kinds[y][x] !== "?";
const dimmed = (colour, amount) => `rgb(${colour.map((level) => Math.round(level + (12 - level) * amount))})`;
const dimmings = (colour) => Array.from({ length: 11 }, (_, n) => dimmed(colour, n / 10));
const CLIFFS = [dimmings([125, 102, 71]), dimmings([90, 72, 50])];

function paintShade(pen, x, y, wide, deep) {
  const [origin, east, south] = [0, 1, 2].map((n) => project(x + (n === 1), y + (n === 2), heightAt(x, y)));
  pen.save();
  pen.transform(east[0] - origin[0], east[1] - origin[1], south[0] - origin[0], south[1] - origin[1], ...origin);
  pen.drawImage(fog.canvas, ...[x, y, wide, deep].map((tiles) => tiles * fog.dots), 0, 0, wide, deep);
  pen.restore();
}

function paintTile(pen, x, y, level) {
  const dark = darkness(x, y);
  if (!camera.overhead) {
    paintCliff(pen, x, y, unturned(0, 1), CLIFFS[0][Math.round(dark * 10)]);
    paintCliff(pen, x, y, unturned(1, 0), CLIFFS[1][Math.round(dark * 10)]);
  }
  paintTop(pen, x, y, level && map.picture);
  if (level) return;
  const even = evenShade(x, y, camera.scale <= DETAIL);
  if (!even) paintShade(pen, x, y, 1, 1);
  else if (dark) polygon(pen, topOf([x, y]), even);
}

/** A wall is as bright as the brighter of its sides. */
function paintBarriersBehind(pen, x, y) {
  for (const [dx, dy] of [unturned(-1, 0), unturned(0, -1)]) {
    if (!barrier(x, y, [dx, dy]) || !(isShown(x, y) || isShown(x + dx, y + dy))) continue;
    pen.globalAlpha = 1 - Math.min(darkness(x, y), darkness(x + dx, y + dy)) ** 3;
    paintBarrier(pen, x, y, [dx, dy]);
  }
  pen.globalAlpha = 1;
}

function paintUnderFog() {
  if (!fog.value && !map.kinds.some((row) => row.includes("?"))) return paintGround();
  if (hides()) {
    map.picture = picture.canvas;
    map.backdrop &&= { ...map.backdrop, x: 0, y: 0, width: map.columns, height: map.rows };
  }
  const pen = blank("ground");
  pen.font = `600 ${Math.round(12 * camera.scale)}px system-ui, sans-serif`;
  const [columns, rows] = sweep();
  const margin = camera.scale * (50 + map.top * 14);
  // Where no tile can stand in front of another, the picture and the shade are each drawn in one go.
  const level = camera.overhead || !map.top;
  const tiles = [];
  if (level && map.picture) paintPicture(pen, 0, 0, map.columns, map.rows);
  for (const y of rows) {
    for (const x of columns) {
      if (!inView(centreOf([x, y]), margin)) continue;
      if (isShown(x, y)) paintTile(pen, x, y, level);
      if (level) tiles.push([x, y]);
      else if (map.barriers.size) paintBarriersBehind(pen, x, y);
    }
  }
  if (level) paintShade(pen, 0, 0, map.columns, map.rows);
  if (map.barriers.size) for (const tile of tiles) paintBarriersBehind(pen, ...tile);
}

/** The tiles that the camera frames: the ground round the viewer's own units, or else all that they know. */
function focus(whole) {
  if (!hides()) return null;
  const own = ownPieces(board).map(tileOf);
  const around = own.flatMap(([x, y]) => Object.values(STEPS).map(([dx, dy]) => [x + ROOM * dx, y + ROOM * dy]));
  const known = map.kinds.flatMap((row, y) => [...row].flatMap((_, x) => (isShown(x, y) ? [[x, y]] : [])));
  return [whole ? [] : [...around, ...alsoFramed], known].find((tiles) => tiles.length);
}

function frame(places = []) {
  alsoFramed = places.map((place) => place.map(Math.floor));
  openMap();
  fit();
}

function follow(place) {
  const [x, y] = board.toPoint(place);
  if (!inView([x, y], -EDGE_PIXELS)) pan(camera.width / 2 - x, camera.height / 2 - y);
}

function walls() {
  const opaque = [...map.barriers].filter(([, kind]) => kind === "wall" || kind === "door");
  return opaque.map(([name]) => {
    const [x, y] = namedTile(name);
    return [[x, y], name.endsWith("west") ? [x, y + 1] : [x + 1, y]];
  });
}

/**
 * Marks a unit's reach with dots where lighting it up would hide the map or the dark: on unknown tiles, and on all
 * while exploring. Gives the tiles that are left to light up.
 */
function paintReach(pen, tiles) {
  const isExploring = dataOf("fog-exploring");
  const dotted = (tiles ?? []).map(namedTile).filter((tile) => isExploring || !isShown(...tile));
  const radius = Math.max(1.5, 2.5 * camera.scale);
  pen.fillStyle = "#bfe0ff";
  for (const tile of dotted) {
    pen.globalAlpha = isShown(...tile) ? 0.7 : 0.2;
    pen.beginPath();
    pen.arc(...centreOf(tile), radius, 0, 2 * Math.PI);
    pen.fill();
  }
  pen.globalAlpha = 1;
  return isExploring ? [] : tiles?.filter((tile) => isShown(...namedTile(tile)));
}

const board = {
  viewport: byId("viewport"),
  isTiled: true,
  step: 1,
  repaint: () => announce("camera"),
  toPoint: ([x, y]) => project(x, y, Math.max(0, heightAt(Math.floor(x), Math.floor(y)))),
  toPlace: (point) => placeAt(point).slice(0, 2),
  toCorner: (place) => place.map(Math.round),
  pieces: () => all(".unit"),
  placeOf: (unit) => tileOf(unit).map((index) => index + 0.5),
  trailOf: (unit) => JSON.parse(unit.dataset.path).map((tile) => tile.map((index) => index + 0.5)),
  walls,
  frame,
  follow,
};
map.fog = { paint: paintUnderFog, focus, paintReach };
await startFog(board);
