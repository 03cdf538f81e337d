// On a display, the camera frames the unit that acts, and its targets.
import { followTheAction, remPixels, withRoom } from "../../js/display/action.js";
import { all } from "../../js/page.js";
import { fit, follow } from "../camera.js";
import { tileOf } from "../units.js";

// The camera's scale, for each pixel of a rem.
const LEGIBLE = 1 / 12;

function show(inAction) {
  const tiles = (inAction.length ? inAction : all(".unit:not(.fallen)")).map(tileOf);
  follow([...tiles, ...withRoom(tiles, 1)], LEGIBLE * remPixels());
}

followTheAction({
  pieces: () => all(".unit"),
  acting: ".active",
  stateOf: (unit) => unit.dataset.tile,
  show,
  reset: fit,
});
