// The GM's tools for fog, walls, doors and lights. Each turns a click or a drag on the board into a change.
import { _ } from "../messages.js";
import { all, announce, byId, on, onClick, svg, toast } from "../page.js";
import { send } from "../table/sending.js";
import { doors, standingLights } from "./marks.js";

const MOST_PLACES = 200;
const NEAR_PIXELS = 28;
// In steps, which are tiles or their like.
const BRUSH = 1.2;
const LIGHT_RANGE = 5;

const sketch = svg("svg", { id: "fog-sketch", "aria-hidden": "true" });
const apart = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);
let board;
let chosen = null;

const placeAt = (point) => board.toPlace(point).map((length) => Math.round(length * 100) / 100);

function outline(places, kind = "line") {
  board.viewport.after(sketch);
  sketch.replaceChildren(svg("polyline", { class: kind, points: places.map(board.toPoint).join(" ") }));
  return sketch.firstChild;
}

/** A drag that shows `show(place)` on the way, and ends with `done(place)`. */
function dragging(show, done) {
  const cancel = () => sketch.remove();
  function drop(point) {
    cancel();
    done(placeAt(point));
  }
  return { move: (point) => show(placeAt(point)), drop, cancel };
}

function nearest(things, point) {
  const off = ({ at }) => apart(board.toPoint(at), point);
  const [found] = things.toSorted((a, b) => off(a) - off(b));
  return found && (off(found) < NEAR_PIXELS || apart(found.at, placeAt(point)) < board.step * 0.7) ? found : null;
}

function groundTools(uncover) {
  const show = (shape, places) => send({ type: "fog_ground", shape, places, uncover, radius: BRUSH * board.step });
  function brush(start) {
    const places = [placeAt(start)];
    const width = 2 * apart(board.toPoint([0, 0]), board.toPoint([BRUSH * board.step, 0]));
    function extend(place) {
      if (apart(place, places.at(-1)) > board.step / 2) places.push(place);
      // A long stroke is sent in parts.
      if (places.length === MOST_PLACES) show("brush", places.splice(0, MOST_PLACES, places.at(-1)));
      outline([...places, place], "brush").style.strokeWidth = width;
    }
    return dragging(extend, (place) => show("brush", [...places, place]));
  }
  function rectangle(start) {
    const a = placeAt(start);
    const corners = (b) => [a, [b[0], a[1]], b, [a[0], b[1]], a];
    return dragging(
      (b) => outline(corners(b), "area"),
      (b) => show("rectangle", [a, b]),
    );
  }
  const tap = (shape) => (point) => show(shape, [placeAt(point)]);
  const name = uncover ? "uncover" : "cover";
  return {
    [`${name}-room`]: { tap: tap("room") },
    [`${name}-brush`]: { tap: tap("brush"), grab: brush },
    [`${name}-rectangle`]: { tap: tap("rectangle"), grab: rectangle },
  };
}

function wallTool(kind) {
  function grab(start) {
    const a = board.toCorner(placeAt(start));
    return dragging(
      (place) => outline([a, board.toCorner(place)]),
      (place) => send({ type: "wall_draw", kind, a, b: board.toCorner(place) }),
    );
  }
  return { grab, tap: () => toast(_("Drag from one end to the other.")) };
}

function doorTool(field) {
  function tap(point) {
    const door = nearest(doors(), point);
    if (door) send({ type: "door_set", door: door.name, [field]: !door[field] });
    else toast(_("There is no door there. Click the middle of one."));
  }
  return { tap };
}

function addLight(start) {
  const at = placeAt(start);
  const rangeTo = (place) => Math.max(board.step, Math.round(apart(at, place)));
  function ring(place) {
    const angles = Array.from({ length: 49 }, (_each, n) => (n * Math.PI) / 24);
    return angles.map((angle) => [at[0] + rangeTo(place) * Math.cos(angle), at[1] + rangeTo(place) * Math.sin(angle)]);
  }
  return dragging(
    (place) => outline(ring(place), "area"),
    (place) => send({ type: "light_put", light: { at, range: rangeTo(place) } }),
  );
}

function moveLight(start) {
  const light = nearest(standingLights(), start);
  if (!light) return null;
  return dragging(
    (at) => outline([light.at, at]),
    (at) => send({ type: "light_put", light: { ...light, at }, replaces: light.at }),
  );
}

function removeLight(point) {
  const light = nearest(standingLights(), point);
  if (light) send({ type: "light_remove", at: light.at });
  else toast(_("There is no light there."));
}

const TOOLS = {
  ...groundTools(true),
  ...groundTools(false),
  wall: wallTool("wall"),
  door: wallTool("door"),
  window: wallTool("window"),
  erase: { tap: (point) => send({ type: "wall_erase", at: placeAt(point) }) },
  open: doorTool("open"),
  lock: doorTool("locked"),
  secret: doorTool("secret"),
  light: {
    tap: (point) => send({ type: "light_put", light: { at: placeAt(point), range: LIGHT_RANGE * board.step } }),
    grab: addLight,
  },
  "move-light": { grab: moveLight },
  "remove-light": { tap: removeLight },
};

export function startTools(given) {
  board = given;
  const panel = byId("fog-tools");
  onClick("[data-fog-tool]", ({ dataset, title }) => {
    const tool = TOOLS[dataset.fogTool];
    announce("put", tool === chosen ? null : Object.assign(tool, { hint: `${title}.` }));
  });
  on("tool", (tool) => {
    chosen = tool;
    for (const button of all("[data-fog-tool]")) {
      button.setAttribute("aria-pressed", TOOLS[button.dataset.fogTool] === tool);
    }
  });
  on("shown", () => (panel.open = false));
  panel.addEventListener("toggle", () => panel.open || announce("put", null));
}
