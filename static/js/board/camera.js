// Which part of a map is in view. A place is in the map's own units, and a point is in pixels of its viewport.
import { announce, onClick } from "../page.js";

const clamp = (value, low, high) => Math.max(low, Math.min(high, value));
const AXES = [0, 1];

export class Camera {
  x = 0;
  y = 0;
  scale = 1;
  #map;
  #size = [0, 0];
  // It shows the whole map, and goes on doing so when either changes size.
  #fitted = true;

  /**
   * A map gives its `viewport`, its `bounds()` as two corners (null until it knows them), the `closest()` scale that
   * is of use, and `draw()`.
   */
  constructor(map) {
    this.#map = map;
    new ResizeObserver(() => this.update()).observe(map.viewport);
    onClick("[data-zoom]", ({ dataset }) => (Number(dataset.zoom) ? this.zoom(Number(dataset.zoom)) : this.fit()));
  }

  toPoint = ([x, y]) => [this.x + x * this.scale, this.y + y * this.scale];
  toPlace = ([x, y]) => [(x - this.x) / this.scale, (y - this.y) / this.scale];

  get size() {
    return this.#size;
  }

  get middle() {
    return this.#size.map((length) => length / 2);
  }

  /** After the viewport or the map has changed size. */
  update() {
    const { clientWidth, clientHeight } = this.#map.viewport;
    if (!clientWidth || !clientHeight) return;
    const centre = this.toPlace(this.middle);
    this.#size = [clientWidth, clientHeight];
    if (this.#fitted) this.fit();
    else this.centreOn(centre);
  }

  fit() {
    this.#fitted = true;
    const bounds = this.#map.bounds();
    if (bounds && this.#size[0]) this.#show(bounds, this.#scaleFor(bounds));
  }

  /** Shows all of these places, with `room` round them. */
  frame(places, room) {
    if (!this.#size[0]) return;
    const corner = (end, by) => AXES.map((axis) => end(...places.map((place) => place[axis])) + by);
    const bounds = [corner(Math.min, -room), corner(Math.max, room)];
    if (this.#scaleFor(bounds) <= this.#scaleFor(this.#map.bounds())) return this.fit();
    this.#fitted = false;
    this.#show(bounds, this.#allowed(this.#scaleFor(bounds)));
  }

  pan = (dx, dy) => {
    this.#fitted = false;
    this.#moveTo(this.x + dx, this.y + dy);
  };

  zoom = (factor, x = this.middle[0], y = this.middle[1]) => {
    if (!this.#map.bounds()) return;
    const place = this.toPlace([x, y]);
    this.scale = this.#allowed(this.scale * factor);
    this.#fitted = false;
    this.#moveTo(x - place[0] * this.scale, y - place[1] * this.scale);
  };

  centreOn(place) {
    const point = this.toPoint(place);
    this.pan(...this.middle.map((middle, axis) => middle - point[axis]));
  }

  /** Moves only if the place is out of view, or within `edge` pixels of being so. */
  reveal = (place, edge = 0) => {
    const isOut = this.toPoint(place).some((at, axis) => at < edge || at > this.#size[axis] - edge);
    if (isOut) this.centreOn(place);
  };

  #scaleFor([from, to]) {
    return Math.min(...AXES.map((axis) => this.#size[axis] / (to[axis] - from[axis])));
  }

  #allowed(scale) {
    const fitting = this.#scaleFor(this.#map.bounds());
    return clamp(scale, 0.7 * fitting, Math.max(fitting, this.#map.closest(fitting)));
  }

  #show([from, to], scale) {
    this.scale = scale;
    this.#moveTo(...AXES.map((axis) => this.middle[axis] - (scale * (from[axis] + to[axis])) / 2));
  }

  /** Some of the map always covers the middle, so that it cannot be lost. */
  #moveTo(...wanted) {
    const bounds = this.#map.bounds();
    if (!bounds) return;
    const offset = (corner, axis) => this.middle[axis] - bounds[corner][axis] * this.scale;
    [this.x, this.y] = AXES.map((axis) => clamp(wanted[axis], offset(1, axis), offset(0, axis)));
    this.#map.draw();
    announce("camera");
  }
}
