// While a player keeps moving the view, the browser only slides and stretches what it has painted. At rest it paints it sharp.
import { byId } from "../js/page.js";
import { camera, drawWith, paint } from "./camera.js";

const [MOST_STRETCH, REST_MS] = [1.5, 150];
let painted;
let restTimer;

function paintSharp() {
  painted = { x: camera.x, y: camera.y, scale: camera.scale };
  byId("painting").style.transform = "";
  paint();
}

function rest() {
  restTimer = null;
  byId("painting").style.willChange = "";
  paintSharp();
}

drawWith(() => {
  clearTimeout(restTimer);
  if (!camera.taken) return rest();
  const { style } = byId("painting");
  const stretch = restTimer ? camera.scale / painted.scale : Infinity;
  if (restTimer) style.willChange = "transform";
  restTimer = setTimeout(rest, REST_MS);
  if (Math.max(stretch, 1 / stretch) > MOST_STRETCH) return paintSharp();
  const [x, y] = [camera.x - stretch * painted.x, camera.y - stretch * painted.y];
  style.transform = `translate(${x}px, ${y}px) scale(${stretch})`;
});
