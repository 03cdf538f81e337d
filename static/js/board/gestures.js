// Drag to pan, and pinch or scroll to zoom. A drag is never also a click.
const DRAG_PIXELS = 6;

export function pointIn(viewport, event) {
  const box = viewport.getBoundingClientRect();
  return [event.clientX - box.x, event.clientY - box.y];
}

/** `grab(point, event)` may return `{move, drop, cancel}` for something under the pointer, to drag instead of the view. */
export function watchGestures(viewport, { pan, zoom, grab }) {
  const fingers = new Map();
  let dragged = false;
  let held = null;

  function letGo(how, ...where) {
    if (dragged) held?.[how](...where);
    held = null;
  }

  viewport.addEventListener("pointerdown", (event) => {
    if (event.button) return;
    letGo("cancel");
    if (event.isPrimary) fingers.clear();
    fingers.set(event.pointerId, pointIn(viewport, event));
    dragged = fingers.size > 1;
    held = dragged ? null : grab?.(pointIn(viewport, event), event);
  });
  viewport.addEventListener("pointermove", (event) => {
    const [before, now] = [fingers.get(event.pointerId), pointIn(viewport, event)];
    const apart = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);
    if (!before || !event.buttons || (!dragged && apart(before, now) < DRAG_PIXELS)) return;
    dragged = true;
    viewport.setPointerCapture(event.pointerId);
    const other = [...fingers.values()].find((finger) => finger !== before);
    if (other) zoom(apart(now, other) / Math.max(1, apart(before, other)), ...other);
    else if (held) held.move(now);
    else pan(now[0] - before[0], now[1] - before[1]);
    fingers.set(event.pointerId, now);
  });
  for (const [end, how] of [
    ["pointerup", "drop"],
    ["pointercancel", "cancel"],
  ]) {
    window.addEventListener(end, (event) => {
      fingers.delete(event.pointerId);
      letGo(how, pointIn(viewport, event));
    });
  }
  document.addEventListener("keydown", (event) => {
    if (event.key !== "Escape" || !held) return;
    letGo("cancel");
    fingers.clear();
  });
  // A click by keyboard has no detail, and follows no drag.
  viewport.addEventListener("click", (event) => dragged && event.detail && event.stopImmediatePropagation(), true);
  viewport.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      zoom(Math.exp(-Math.max(-120, Math.min(120, event.deltaY)) / 500), ...pointIn(viewport, event));
    },
    { passive: false },
  );
}
