// The map's size, picture and grid, as the server last sent them.
import { byId } from "../js/page.js";

/** It has `width`, `height`, `backdrop` and `grid`. */
export const ground = {};
let latest = "";

/** Says whether it has changed. */
export function readGround() {
  const { json } = byId("ground").dataset;
  if (json === latest) return false;
  latest = json;
  Object.assign(ground, JSON.parse(json));
  return true;
}

readGround();
