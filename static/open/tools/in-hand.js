// What the panels of the board's tools share: taking a tool in hand, and pointing at two places.
import { pointIn } from "../../js/board/gestures.js";
import { announce, on } from "../../js/page.js";
import { toPlace, viewport } from "../camera.js";

let inHand = null;

/** The panel folds down to what the tool needs, to leave the map clear. `tool.end()` is called when it is put down. */
export function take(panel, tool) {
  announce("put", tool);
  inHand = { panel, tool };
  panel.toggleAttribute("data-ui-using", true);
}

export function putDown(panel) {
  if (inHand?.panel === panel) announce("put", null);
}

/** A drag from one place to another, or a click on each. Both `show` and `done` get the places and the event. */
export function twoPlaces({ show, done, cancel }) {
  let first = null;
  function grab(start) {
    const from = toPlace(start);
    function drop(point, event) {
      first = null;
      done(from, toPlace(point), event);
    }
    return { move: (point, event) => show(from, toPlace(point), event), drop, cancel };
  }
  function tap(point, event) {
    const from = first;
    first = from ? null : toPlace(point);
    if (from) done(from, toPlace(point), event);
    else show(first, first, event);
  }
  return { grab, tap, hover: (point, event) => first && show(first, toPlace(point), event) };
}

on("tool", () => {
  const last = inHand;
  inHand = null;
  last?.panel.removeAttribute("data-ui-using");
  last?.tool.end?.();
});
viewport.addEventListener("pointermove", (event) => {
  if (!event.buttons) inHand?.tool.hover?.(pointIn(viewport, event), event);
});
