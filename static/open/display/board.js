// On a display, the camera frames the token whose turn it is, and those that have just moved, rolled or been hurt.
import { followTheAction, remPixels, withRoom } from "../../js/display/action.js";
import { all } from "../../js/page.js";
import { camera } from "../camera.js";
import { ground } from "../ground.js";
import { pieces, placeOf } from "../pieces.js";

const CELLS_ROUND_A_TOKEN = 2;
const LEGIBLE_CELL_REM = 3.6;

function show(inAction) {
  const { size } = ground.grid;
  const places = withRoom((inAction.length ? inAction : pieces()).map(placeOf), CELLS_ROUND_A_TOKEN * size);
  if (places.length) camera.follow(places, size / 2, (LEGIBLE_CELL_REM * remPixels()) / size);
  document.querySelector("#turn-strip [aria-current]")?.scrollIntoView({ block: "nearest", inline: "center" });
}

followTheAction({
  pieces,
  acting: ".has-turn",
  stateOf: (token) => String([token.dataset.at, ...all(".bar", token).map((bar) => bar.textContent)]),
  show,
  reset: () => camera.fit(),
});
