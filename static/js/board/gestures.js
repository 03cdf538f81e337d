// Drag, or scroll with two fingers, to pan. Pinch, or turn the wheel, to zoom. A drag is never also a click.
const DRAG_PIXELS = 6;
// Wheel events this close together come from one movement.
const SCROLL_MS = 250;
const WHEEL_NOTCH = 120;

let isSpaceDown = false;
document.addEventListener("keydown", (event) => (isSpaceDown ||= event.key === " "));
document.addEventListener("keyup", (event) => (isSpaceDown &&= event.key !== " "));
window.addEventListener("blur", () => (isSpaceDown = false));

/** No browser says which it was. A wheel turns by notches or long steps, and a trackpad starts with a short one. */
function isTrackpad({ deltaMode, deltaX, deltaY, wheelDeltaY }) {
  if (deltaMode) return false;
  return deltaX !== 0 || (Math.abs(deltaY) < 40 && wheelDeltaY % WHEEL_NOTCH !== 0);
}

function watchWheel(viewport, { pan, zoom }) {
  let last = { time: -SCROLL_MS };
  function turned(event) {
    event.preventDefault();
    const pans = event.timeStamp - last.time < SCROLL_MS ? last.pans : isTrackpad(event);
    last = { time: event.timeStamp, pans };
    // A pinch on a trackpad comes as a wheel with Ctrl held, in short steps.
    if (pans && !event.ctrlKey) return pan(-event.deltaX, -event.deltaY);
    const amount = event.deltaY * (event.deltaMode ? 40 : event.ctrlKey ? 5 : 1);
    zoom(Math.exp(-Math.max(-WHEEL_NOTCH, Math.min(WHEEL_NOTCH, amount)) / 500), ...pointIn(viewport, event));
  }
  viewport.addEventListener("wheel", turned, { passive: false });
}

export function pointIn(viewport, event) {
  const box = viewport.getBoundingClientRect();
  return [event.clientX - box.x, event.clientY - box.y];
}

/**
 * `grab(point, event)` may return `{move, drop, cancel}` for something under the pointer, to drag instead of the view.
 * The right or the middle button always pans, and so does a drag with Space held.
 */
export function watchGestures(viewport, { pan, zoom, grab }) {
  const fingers = new Map();
  let dragged = false;
  let held = null;

  function letGo(how, ...where) {
    if (dragged) held?.[how](...where);
    held = null;
  }

  viewport.addEventListener("pointerdown", (event) => {
    if (event.button > 2) return;
    letGo("cancel");
    if (event.isPrimary) fingers.clear();
    fingers.set(event.pointerId, pointIn(viewport, event));
    dragged = fingers.size > 1;
    held = dragged || event.button || isSpaceDown ? null : grab?.(pointIn(viewport, event), event);
  });
  viewport.addEventListener("pointermove", (event) => {
    const [before, now] = [fingers.get(event.pointerId), pointIn(viewport, event)];
    const apart = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);
    if (!before || !event.buttons || (!dragged && apart(before, now) < DRAG_PIXELS)) return;
    dragged = true;
    viewport.setPointerCapture(event.pointerId);
    const other = [...fingers.values()].find((finger) => finger !== before);
    if (other) zoom(apart(now, other) / Math.max(1, apart(before, other)), ...other);
    else if (held) held.move(now, event);
    else pan(now[0] - before[0], now[1] - before[1]);
    fingers.set(event.pointerId, now);
  });
  for (const [end, how] of [
    ["pointerup", "drop"],
    ["pointercancel", "cancel"],
  ]) {
    window.addEventListener(end, (event) => {
      fingers.delete(event.pointerId);
      letGo(how, pointIn(viewport, event), event);
    });
  }
  document.addEventListener("keydown", (event) => {
    if (event.key !== "Escape" || !held) return;
    letGo("cancel");
    fingers.clear();
  });
  // Under a mouse, Space is for panning. It must not scroll the page, or press the piece that was clicked last.
  window.addEventListener(
    "keydown",
    (event) => {
      const hasFocus = event.target.contains(viewport) || viewport.contains(event.target);
      if (event.key !== " " || held || !hasFocus || !viewport.matches(":hover")) return;
      isSpaceDown = true;
      event.preventDefault();
      event.stopPropagation();
    },
    true,
  );
  // A click by keyboard has no detail, and follows no drag.
  viewport.addEventListener("click", (event) => dragged && event.detail && event.stopImmediatePropagation(), true);
  viewport.addEventListener("contextmenu", (event) => event.preventDefault());
  // The middle button would start the browser's own scrolling.
  viewport.addEventListener("mousedown", (event) => event.button === 1 && event.preventDefault());
  watchWheel(viewport, { pan, zoom });
}
