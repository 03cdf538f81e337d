// The terrain and what is marked on it, as the server sent them.
import { announce, byId } from "../js/page.js";

export const STEPS = { north: [0, -1], east: [1, 0], south: [0, 1], west: [-1, 0] };
export const map = { columns: 0, rows: 0, top: 0, barriers: new Map(), features: null };

export const tileName = ([x, y]) => `${x},${y}`;
export const namedTile = (name) => name.split(",").map(Number);
export const onMap = (x, y) => x >= 0 && y >= 0 && x < map.columns && y < map.rows;
export const heightAt = (x, y) => (onMap(x, y) ? map.heights[y][x] : -1);

const seen = { terrain: "", doors: "", picture: "" };

/** Reads the page's data, and says whether the "terrain" or the "doors" have changed. */
export function loadMap() {
  map.features = JSON.parse(byId("features").dataset.json);
  const { json } = byId("terrain").dataset;
  const now = { terrain: map.withParts?.(json) ?? json, doors: String(map.features.openDoors) };
  const changed = Object.keys(now).find((part) => now[part] !== seen[part]);
  Object.assign(seen, now);
  if (changed) readTerrain(JSON.parse(now.terrain));
  return changed;
}

function readTerrain({ heights, kinds, walls, doors, windows, backdrop, overhead, underground }) {
  map.heights = heights.map((row) => [...row].map((digit) => Number.parseInt(digit, 36)));
  Object.assign(map, {
    kinds,
    backdrop,
    overhead,
    underground,
    rows: heights.length,
    columns: heights[0].length,
    barriers: new Map(),
  });
  // Under fog its name is all noughts, and it comes in pieces.
  loadPicture(/[^0]/.test(backdrop?.picture ?? "") ? `pictures/${backdrop.picture}` : "");
  map.top = Math.max(...map.heights.map((row) => Math.max(...row)));
  const edgeName = ({ x, y, side }) => `${x},${y},${side}`;
  for (const [n, door] of doors.entries()) {
    map.barriers.set(edgeName(door), map.features.openDoors.includes(n) ? "open" : "door");
  }
  for (const pane of windows) map.barriers.set(edgeName(pane), "window");
  for (const wall of walls) map.barriers.set(edgeName(wall), "wall");
}

function loadPicture(address) {
  if (address === seen.picture) return;
  [seen.picture, map.picture] = [address, null];
  const picture = new Image();
  picture.onload = () => {
    if (address === seen.picture) map.picture = picture;
    announce("camera");
  };
  if (address) picture.src = address;
}

/** The wall or door between a tile and its neighbour in a direction, if there is one. */
export function barrier(x, y, [dx, dy]) {
  return map.barriers.get(`${x + Math.max(dx, 0)},${y + Math.max(dy, 0)},${dx ? "west" : "north"}`);
}
