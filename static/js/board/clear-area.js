// The part of a map's viewport that no strip or control floats over. Its scroll-padding says where they end.

/** Two corners, in pixels of the viewport. */
export function clearArea(viewport) {
  const style = getComputedStyle(viewport);
  const padding = (side) => Number.parseFloat(style[`scrollPadding${side}`]) || 0;
  return [
    [padding("Left"), padding("Top")],
    [viewport.clientWidth - padding("Right"), viewport.clientHeight - padding("Bottom")],
  ];
}

/** With at least `edge` pixels to spare. */
export const isWithin = ([from, to], point, edge = 0) =>
  point.every((at, axis) => at >= from[axis] + edge && at <= to[axis] - edge);
