// Which part of a map is in view. A place is in the map's own units, and a point is in pixels of its viewport.
import { announce, onClick } from "../page.js";
import { clearArea, isWithin } from "./clear-area.js";

const clamp = (value, low, high) => Math.max(low, Math.min(high, value));
const AXES = [0, 1];
const ZOOMS = { in: 1.4, out: 1 / 1.4 };
const EDGE_PIXELS = 12;

function boxRound(places, room) {
  const corner = (end, by) => AXES.map((axis) => end(...places.map((place) => place[axis])) + by);
  return [corner(Math.min, -room), corner(Math.max, room)];
}

export class Camera {
  x = 0;
  y = 0;
  scale = 1;
  // The player has panned or zoomed, and has not pressed Fit since.
  taken = false;
  #map;
  #size = [0, 0];
  #clear = [this.#size, this.#size];
  // It shows the whole map, and goes on doing so when either changes size.
  #fitted = true;

  /**
   * A map gives its `viewport`, its `bounds()` as two corners (null until it knows them), the `closest()` scale that
   * is of use, and `draw()`.
   */
  constructor(map) {
    this.#map = map;
    new ResizeObserver(() => this.update()).observe(map.viewport);
    onClick("[data-zoom]", ({ dataset }) => (dataset.zoom in ZOOMS ? this.zoom(ZOOMS[dataset.zoom]) : this.fit()));
  }

  toPoint = ([x, y]) => [this.x + x * this.scale, this.y + y * this.scale];
  toPlace = ([x, y]) => [(x - this.x) / this.scale, (y - this.y) / this.scale];

  get size() {
    return this.#size;
  }

  get middle() {
    return AXES.map((axis) => (this.#clear[0][axis] + this.#clear[1][axis]) / 2);
  }

  /** After the viewport or the map has changed size. */
  update() {
    const { clientWidth, clientHeight } = this.#map.viewport;
    if (!clientWidth || !clientHeight) return;
    const centre = this.toPlace(this.middle);
    this.#size = [clientWidth, clientHeight];
    this.#clear = clearArea(this.#map.viewport);
    if (this.#fitted) this.fit();
    else this.centreOn(centre);
  }

  fit() {
    this.taken = false;
    this.#fitted = true;
    const bounds = this.#map.bounds();
    if (bounds && this.#size[0]) this.#show(bounds, this.#scaleFor(bounds));
  }

  /** Shows all of these places, with `room` round them. */
  frame(places, room) {
    if (!this.#size[0]) return;
    const box = boxRound(places, room);
    if (this.#scaleFor(box) <= this.#scaleFor(this.#map.bounds())) return this.fit();
    this.#fitted = false;
    this.#show(box, this.#allowed(this.#scaleFor(box)));
  }

  /**
   * Brings these places into sight, with `room` round them, and keeps still if they are there already. Unless the
   * player has taken the camera, it also comes as close as the scale that is `legible`.
   */
  follow(places, room, legible = 0) {
    if (!this.#size[0]) return;
    const box = boxRound(places, room);
    const scale = Math.min(this.#scaleFor(box), this.taken ? this.scale : Math.max(this.scale, legible));
    const inSight = places.every((place) => isWithin(this.#clear, this.toPoint(place), EDGE_PIXELS));
    if (inSight && scale < 1.15 * this.scale) return;
    const bounds = this.#map.bounds();
    if (scale <= this.#scaleFor(bounds)) return this.fit();
    this.#fitted = false;
    // Near an edge of the map, the view stops at that edge.
    const centre = AXES.map((axis) => {
      const half = (this.middle[axis] - this.#clear[0][axis]) / scale;
      const [low, high] = bounds.map((corner) => corner[axis]);
      const wanted = (box[0][axis] + box[1][axis]) / 2;
      return high - low < 2 * half ? (low + high) / 2 : clamp(wanted, low + half, high - half);
    });
    this.#show([centre, centre], scale);
  }

  pan = (dx, dy) => {
    this.taken = true;
    this.#fitted = false;
    this.#moveTo(this.x + dx, this.y + dy);
  };

  zoom = (factor, x = this.middle[0], y = this.middle[1]) => {
    if (!this.#map.bounds()) return;
    const place = this.toPlace([x, y]);
    this.scale = this.#allowed(this.scale * factor);
    this.taken = true;
    this.#fitted = false;
    this.#moveTo(x - place[0] * this.scale, y - place[1] * this.scale);
  };

  centreOn(place) {
    this.#fitted = false;
    this.#show([place, place], this.scale);
  }

  /** Moves only if the place is out of view, or within `edge` pixels of being so. */
  reveal = (place, edge = 0) => {
    if (!isWithin(this.#clear, this.toPoint(place), edge)) this.centreOn(place);
  };

  #scaleFor([from, to]) {
    return Math.min(...AXES.map((axis) => (this.#clear[1][axis] - this.#clear[0][axis]) / (to[axis] - from[axis])));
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
