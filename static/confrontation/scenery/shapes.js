// Drawing on the table, in centimetres. The light comes from the top left.
import { chance } from "../../js/board/scatter.js";

export const between = (a, b, share) => [a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share];
export const edgesOf = (outline) => outline.map((corner, n) => [corner, outline[(n + 1) % outline.length]]);
export const shifted = (outline, by) => outline.map(([x, y]) => [x + 0.7 * by, y + by]);
export const middleOf = (outline) =>
  [0, 1].map((axis) => outline.reduce((sum, corner) => sum + corner[axis], 0) / outline.length);
export const spansOf = (outline) =>
  [0, 1].map((axis) => [Math.min, Math.max].map((end) => end(...outline.map((corner) => corner[axis]))));

export function pathOf(points, closed = true) {
  const path = new Path2D();
  for (const point of points) path.lineTo(...point);
  if (closed) path.closePath();
  return path;
}

export function fill(pen, outline, colour) {
  pen.fillStyle = colour;
  pen.fill(pathOf(outline));
}

export function stroke(pen, points, colour, width, closed = false) {
  Object.assign(pen, { strokeStyle: colour, lineWidth: width });
  pen.stroke(pathOf(points, closed));
}

export function oval(pen, x, y, across, down, colour) {
  pen.fillStyle = colour;
  pen.beginPath();
  pen.ellipse(x, y, across, down, 0, 0, 2 * Math.PI);
  pen.fill();
}

export function castShadow(pen, outline, height) {
  for (const share of [0.3, 0.55, 0.8, 1]) fill(pen, shifted(outline, height * share), "#00000022");
}

/** From -1 to 1: how much a slope faces the light, when it runs down from `top` to this edge. */
export function lightOn([a, b], top) {
  const [x, y] = between(a, b, 0.5);
  return -Math.cos(Math.atan2(y - top[1], x - top[0]) - 1);
}

function contains(outline, x, y) {
  const crosses = ([a, b]) => a[1] > y !== b[1] > y && x < between(a, b, (y - a[1]) / (b[1] - a[1]))[0];
  return edgesOf(outline).filter(crosses).length % 2 === 1;
}

/** Places about a step apart, each with a number from 0 to 1. They stay put as fog uncovers more of the outline. */
export function scattered(outline, step) {
  const [[left, right], [top, bottom]] = spansOf(outline);
  const places = [];
  for (let row = Math.floor(top / step); row * step < bottom; row++) {
    for (let column = Math.floor(left / step); column * step < right; column++) {
      const [x, y] = [column, row].map((n, axis) => (n + 0.15 + 0.7 * chance(column, row, axis)) * step);
      if (contains(outline, x, y)) places.push([x, y, chance(column, row, 2)]);
    }
  }
  return places;
}
