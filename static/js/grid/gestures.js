// Drag to pan, and pinch or scroll to zoom. A drag is never also a click.
import { pan, zoom } from "./camera.js";

const DRAG_PIXELS = 6;

export function pointIn(viewport, event) {
  const box = viewport.getBoundingClientRect();
  return [event.clientX - box.x, event.clientY - box.y];
}

export function watchGestures(viewport) {
  const fingers = new Map();
  let dragged = false;

  viewport.addEventListener("pointerdown", (event) => {
    if (event.isPrimary) fingers.clear();
    fingers.set(event.pointerId, pointIn(viewport, event));
    dragged = fingers.size > 1;
  });
  viewport.addEventListener("pointermove", (event) => {
    const [before, now] = [fingers.get(event.pointerId), pointIn(viewport, event)];
    const apart = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);
    if (!before || !event.buttons || (!dragged && apart(before, now) < DRAG_PIXELS)) return;
    dragged = true;
    viewport.setPointerCapture(event.pointerId);
    const other = [...fingers.values()].find((finger) => finger !== before);
    if (other) zoom(apart(now, other) / Math.max(1, apart(before, other)), ...other);
    else pan(now[0] - before[0], now[1] - before[1]);
    fingers.set(event.pointerId, now);
  });
  for (const end of ["pointerup", "pointercancel"]) {
    window.addEventListener(end, (event) => fingers.delete(event.pointerId));
  }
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
