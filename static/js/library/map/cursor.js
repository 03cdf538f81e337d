// The keyboard's cursor in a map editor. Enter clicks there, and the arrows with Shift held drag.
import { byId } from "../../page.js";
import { commit, mapEditor, pan, repaint, stroke, toPlace, zoom } from "./canvas.js";

const ARROWS = { ArrowUp: [0, -1], ArrowRight: [1, 0], ArrowDown: [0, 1], ArrowLeft: [-1, 0] };
const ZOOMS = { "+": 1.4, "=": 1.4, "-": 0.7 };
const FAR_STEPS = 5;
const EDGE_PIXELS = 20;
const ARM_PIXELS = 10;
let at = null;
let isShown = false;
let held = null;

const toPoint = ([x, y]) => [x * mapEditor.scale + mapEditor.x, y * mapEditor.scale + mapEditor.y];

/** A game says where its cursor may stop: `steps(tool)` gives the first stop, and the distance between stops. */
function move(canvas, by) {
  const [first, step] = mapEditor.game.steps(mapEditor.tool);
  const size = mapEditor.game.size();
  at ??= toPlace([canvas.clientWidth / 2, canvas.clientHeight / 2]);
  at = at.map((length, axis) => {
    const stop = first + (Math.round((length - first) / step) + by[axis]) * step;
    return Math.max(first, Math.min(size[axis] - first, stop));
  });
  const room = [canvas.clientWidth, canvas.clientHeight];
  pan(...toPoint(at).map((point, axis) => Math.max(EDGE_PIXELS, Math.min(room[axis] - EDGE_PIXELS, point)) - point));
  const ground = mapEditor.game.about(at);
  if (byId("cursor-at").textContent !== ground) byId("cursor-at").textContent = ground;
}

function letGo(how) {
  held?.[how](toPoint(at));
  held = null;
}

export function paintCursor(pen) {
  if (!isShown) return;
  const [[x, y], arm] = [at, ARM_PIXELS / mapEditor.scale];
  for (const [colour, pixels] of Object.entries({ "#000": 5, "#fff": 2 })) {
    for (const [dx, dy] of Object.values(ARROWS)) {
      const tip = [x + dx * arm, y + dy * arm];
      stroke(pen, [at, tip], colour, pixels);
    }
  }
}

/** `grab(point)` starts a drag, as it does for a pointer. */
export function watchKeys(canvas, grab) {
  function show(wanted) {
    isShown = wanted;
    byId("cursor-help").toggleAttribute("data-ui-shown", wanted);
    if (wanted) move(canvas, [0, 0]);
    repaint();
  }
  function pressed(event) {
    const arrow = ARROWS[event.key];
    if (event.metaKey || event.ctrlKey || !(arrow || ZOOMS[event.key] || ["Enter", "Escape"].includes(event.key)))
      return;
    event.preventDefault();
    show(true);
    if (event.key === "Escape") letGo("cancel");
    else if (ZOOMS[event.key]) zoom(ZOOMS[event.key], ...toPoint(at));
    else if (arrow) {
      if (event.shiftKey) held ??= grab(toPoint(at));
      const by = arrow.map((part) => part * (event.altKey ? FAR_STEPS : 1));
      move(canvas, by);
      held?.move(toPoint(at));
    } else if (!held && !event.repeat) {
      mapEditor.tool.tap?.([...at]);
      commit();
    }
  }
  at = null;
  isShown = false;
  canvas.addEventListener("keydown", pressed);
  canvas.addEventListener("keyup", (event) => event.key === "Shift" && letGo("drop"));
  canvas.addEventListener("focus", () => show(canvas.matches(":focus-visible")));
  canvas.addEventListener("pointerdown", () => show(false));
  canvas.addEventListener("blur", () => {
    letGo("drop");
    if (canvas.isConnected) show(false);
  });
}
