// On a display, the camera frames the fray being fought, or else the figures that act and their targets.
import { followTheAction, remPixels, withRoom } from "../../js/display/action.js";
import { all, byId } from "../../js/page.js";
import { camera, holdStill } from "../camera.js";
import { figures, placeOf } from "../figures.js";

const CM_ROUND_A_FIGURE = 4;
// In rem to a centimetre.
const LEGIBLE = { figures: 1, fray: 1.6 };
let wasFighting = false;

function show(inAction) {
  const fought = all(".outline.now").flatMap(({ points }) => [...points].map(({ x, y }) => [x, y]));
  if (wasFighting && !fought.length) camera.fit();
  wasFighting = fought.length > 0;
  if (wasFighting) camera.follow(withRoom(fought, 2), 1, LEGIBLE.fray * remPixels());
  else if (byId("board").querySelector(".zone")) camera.fit();
  else if (inAction.length) {
    camera.follow(withRoom(inAction.map(placeOf), CM_ROUND_A_FIGURE), 1, LEGIBLE.figures * remPixels());
  }
}

// The board's own following is for a player, who sits closer.
holdStill(true);
followTheAction({
  pieces: figures,
  acting: ".lit",
  stateOf: (figure) => figure.dataset.at,
  show,
  reset: () => camera.fit(),
});
