// A painter for each look of terrain. `coarse` is above 1 where there is too much terrain to paint finely.
import { chance } from "../../js/board/scatter.js";
import { apart } from "../figures.js";
import { between, castShadow, edgesOf, fill, lightOn, middleOf, oval, pathOf, scattered, stroke } from "./shapes.js";

// A piece of stone with four corners is a wall if it is this many times as long as it is thick.
const WALL_LIKE = 3;

const around = (count, place) => Array.from({ length: count }, (_, n) => place((2 * Math.PI * n) / count, n));

function foliage(pen, places, size, hue) {
  for (const [x, y] of places) oval(pen, x + size * 0.35, y + size * 0.5, size * 1.1, size * 1.1, "#0004");
  for (const [x, y, luck] of places) {
    // Three layers of leaves, each smaller, paler and nearer to the light.
    for (const [layer, share] of [1, 0.78, 0.42].entries()) {
      const [radius, lift] = [size * share * (0.85 + 0.35 * luck), layer * size * 0.16];
      pen.fillStyle = `hsl(${hue + luck * 26 - layer * 9} 42% ${19 + layer * 9 + luck * 6}%)`;
      pen.beginPath();
      around(6, (angle) => {
        const [dx, dy] = [Math.cos, Math.sin].map((along) => along(angle + luck * 9 + layer) * radius * 0.55);
        pen.arc(x + dx - lift, y + dy - lift, radius * 0.5, 0, 2 * Math.PI);
      });
      pen.fill();
    }
  }
}

function wood(pen, outline, coarse) {
  fill(pen, outline, "#27401fcc");
  foliage(pen, scattered(outline, 2.3 * coarse), 1.35 * coarse, 105);
}

function hedge(pen, outline, coarse) {
  fill(pen, outline, "#2c4a20");
  foliage(pen, scattered(outline, 0.8 * coarse), 0.65 * coarse, 88);
}

function water(pen, outline, coarse) {
  stroke(pen, outline, "#b9a67455", 1.3, true);
  stroke(pen, outline, "#b9a674aa", 0.6, true);
  fill(pen, outline, "#2b618c");
  pen.clip(pathOf(outline));
  // It is paler where it is shallow.
  for (let n = 1; n <= 14; n++) stroke(pen, outline, "#8fd6dd10", (n * n) / 36, true);
  for (const [x, y, luck] of scattered(outline, 2 * coarse)) {
    const ripple = Array.from({ length: 9 }, (_, n) => [x + (n - 4) * (0.1 + luck / 9), y + Math.sin(n * 1.4) * 0.07]);
    stroke(pen, ripple, "#e4f6ff66", 0.08);
  }
}

function marsh(pen, outline, coarse) {
  stroke(pen, outline, "#5f633866", 0.8, true);
  fill(pen, outline, "#5f6338");
  pen.clip(pathOf(outline));
  for (const [x, y, luck] of scattered(outline, 2.6 * coarse)) oval(pen, x, y, 0.7 + luck, 0.4 + luck / 2, "#47757a");
  for (const [x, y, luck] of scattered(outline, 1.5 * coarse)) {
    for (const lean of [-0.3, 0, 0.3]) {
      const [foot, tip] = [0, 1].map((up) => [x + lean * (0.3 + up), y - up * (0.5 + luck / 2)]);
      stroke(pen, [foot, tip], lean ? "#a9b562" : "#d3c57f", 0.08);
    }
  }
}

/** A flat top, with a face that slopes up to it from each edge. */
function boulder(pen, outline, light) {
  const middle = middleOf(outline);
  const raised = (corner) => between(corner, middle, 0.3 + 0.3 * chance(...corner));
  fill(pen, outline, `hsl(40 6% ${light + 8}%)`);
  for (const [a, b] of edgesOf(outline)) {
    fill(pen, [a, b, raised(b), raised(a)], `hsl(40 6% ${light + 17 * lightOn([a, b], middle)}%)`);
  }
}

function rubble(pen, outline, coarse) {
  fill(pen, outline, "#756a55cc");
  for (const [x, y, luck] of scattered(outline, 0.95 * coarse)) {
    const size = (0.3 + 0.4 * luck) * coarse;
    const corners = around(5, (angle) => [
      x + size * Math.cos(angle + luck * 9),
      y + size * Math.sin(angle + luck * 9),
    ]);
    oval(pen, x + 0.12, y + 0.18, size, size, "#0005");
    boulder(pen, corners, 44 + 18 * chance(x, y));
  }
}

/** The corners of a four-sided outline, starting along a long side, with its length and its thickness. */
function lengthwise(outline) {
  const [a, b, c, d] = outline;
  const corners = apart(a, b) >= apart(b, c) ? outline : [b, c, d, a];
  return { corners, length: apart(corners[0], corners[1]), thickness: apart(corners[1], corners[2]) };
}

/** Rows of blocks or tiles, from the edge a–b to the edge d–c, with their joints staggered. */
function courses(pen, [a, b, c, d], size, colour) {
  const count = (from, to, each) => Math.min(60, Math.max(1, Math.round(apart(from, to) / each)));
  const [rows, columns] = [count(between(a, b, 0.5), between(d, c, 0.5), size), count(a, b, 1.6 * size)];
  for (let row = 0; row < rows; row++) {
    const [near, far] = [row, row + 1].map((n) => [between(a, d, n / rows), between(b, c, n / rows)]);
    stroke(pen, near, colour, 0.08);
    for (let joint = row % 2 ? 0.5 : 1; joint < columns; joint++) {
      stroke(pen, [between(...near, joint / columns), between(...far, joint / columns)], colour, 0.05);
    }
  }
}

function stone(pen, outline, coarse) {
  castShadow(pen, outline, 1.1);
  pen.clip(pathOf(outline));
  const { corners, length, thickness } = outline.length === 4 ? lengthwise(outline) : {};
  if (length >= WALL_LIKE * thickness) {
    fill(pen, outline, "#9b968a");
    courses(pen, corners, 0.8 * coarse, "#3a3731");
  } else boulder(pen, outline, 48);
  for (const [x, y, luck] of scattered(outline, 0.7 * coarse)) {
    oval(pen, x, y, 0.05 + luck / 5, 0.05 + luck / 8, luck > 0.8 ? "#6f8a4466" : "#00000018");
  }
  stroke(pen, outline, "#2a2824", 0.25, true);
}

/** Where the roof above each corner ends: on a ridge if there are four corners, or else at a peak. */
function roofTops(outline) {
  if (outline.length !== 4) return [outline, outline.map(() => middleOf(outline))];
  const { corners, length, thickness } = lengthwise(outline);
  const ends = [between(corners[0], corners[3], 0.5), between(corners[1], corners[2], 0.5)];
  const inset = (0.35 * thickness) / length;
  const [near, far] = [between(...ends, inset), between(...ends, 1 - inset)];
  return [corners, [near, far, far, near]];
}

function building(pen, outline, coarse) {
  castShadow(pen, outline, 1.7);
  pen.clip(pathOf(outline));
  const [corners, tops] = roofTops(outline);
  const slopes = edgesOf(corners).map((eaves, n) => [...eaves, tops[(n + 1) % tops.length], tops[n]]);
  for (const slope of slopes) {
    fill(pen, slope, `hsl(14 45% ${40 + 13 * lightOn(slope, middleOf(outline))}%)`);
    courses(pen, slope, 0.55 * coarse, "#2a0f0855");
  }
  for (const slope of slopes) stroke(pen, slope, "#4a2418", 0.2, true);
}

function hill(pen, outline) {
  const middle = middleOf(outline);
  for (const step of [0, 1, 2, 3]) {
    const contour = outline.map((corner) => between(corner, middle, step * 0.2));
    const colour = `hsl(${92 - step * 9} 30% ${38 + step * 6}%)`;
    castShadow(pen, contour, 0.8);
    fill(pen, contour, colour);
    stroke(pen, contour, colour, 0.4, true);
  }
}

// In the order of painting, so that what is tall stands over what is low.
export const PAINTERS = { hill, marsh, water, rubble, hedge, stone, building, wood };
