// What a piece saw along its move. The server sends only the end, so the rest is worked out from the known walls.
// This is for show: it can brighten only ground that the viewer has already been sent.

const MOST_LOOKS = 8;

const apart = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);
const centreOf = (index, { columns, cell }) => [
  ((index % columns) + 0.5) * cell,
  (Math.floor(index / columns) + 0.5) * cell,
];

/** The place that is this share of the way along a path. */
function along(path, share) {
  const legs = path.slice(1).map((place, n) => apart(place, path[n]));
  let left = share * legs.reduce((sum, leg) => sum + leg);
  for (const [n, leg] of legs.entries()) {
    if (left < leg) return path[n].map((start, axis) => start + ((path[n + 1][axis] - start) * left) / leg);
    left -= leg;
  }
  return path.at(-1);
}

/** Says whether a cell, by its number, is clear of the shadows that these walls cast from a place. */
function inLineFrom([x, y], walls, { columns, rows, cell }) {
  const canvas = Object.assign(document.createElement("canvas"), { width: columns, height: rows });
  const pen = canvas.getContext("2d", { willReadFrequently: true });
  pen.setTransform(1 / cell, 0, 0, 1 / cell, x / cell, y / cell);
  const far = 2 * cell * (columns + rows);
  const scaled = (way, length) => way.map((part) => (part * length) / (Math.hypot(...way) || 1));
  for (const wall of walls) {
    const ends = wall.map((end) => [end[0] - x, end[1] - y]);
    // All are wound the same way, so that they add up where they overlap.
    const [a, b] = ends[0][0] * ends[1][1] > ends[0][1] * ends[1][0] ? ends : ends.toReversed();
    const [pastA, pastB] = [scaled(a, far), scaled(b, far)];
    pen.moveTo(...a);
    for (const corner of [b, pastB, scaled([pastA[0] + pastB[0], pastA[1] + pastB[1]], far), pastA]) {
      pen.lineTo(...corner);
    }
  }
  pen.fill();
  const { data } = pen.getImageData(0, 0, columns, rows);
  return (index) => data[4 * index + 3] < 160;
}

/** How far the piece sees in the dark without a light, going by the unlit ground that it came to see. */
function darkSight(before, after, end) {
  let reach = 0;
  for (let index = 0; index < after.seen.length; index++) {
    const isNew = after.seen[index] && !before.seen[index] && !after.lit[index];
    if (isNew) reach = Math.max(reach, apart(centreOf(index, after.lattice), end));
  }
  return reach;
}

/** Yields a sight for each of several evenly spaced places on a path. The last is `after`. */
export function* sightsOnTheWay(before, after, path, walls, looks) {
  const { lattice, dark } = after;
  const carried = after.lights.find(({ at }) => apart(at, path.at(-1)) < lattice.cell / 10);
  const others = after.lights.filter((light) => light !== carried);
  const reach = dark ? darkSight(before, after, path.at(-1)) : Number.POSITIVE_INFINITY;
  const known = before.known.slice();
  for (let look = 1; look < looks; look++) {
    const place = along(path, look / looks);
    const isInLine = inLineFrom(place, walls, lattice);
    const [seen, lit] = [new Uint8Array(known.length), new Uint8Array(known.length)];
    for (let index = 0; index < known.length; index++) {
      if (!after.known[index]) continue;
      const centre = centreOf(index, lattice);
      const distance = isInLine(index) ? apart(centre, place) : Number.NaN;
      const wasLit = before.lit[index] || after.lit[index];
      lit[index] = distance <= carried?.range || (wasLit && others.some(({ at, range }) => apart(at, centre) <= range));
      // What is seen at both ends of the move is taken to be seen throughout, perhaps by another piece.
      seen[index] = (before.seen[index] && after.seen[index]) || distance <= reach || (isInLine(index) && lit[index]);
      known[index] ||= seen[index];
    }
    yield { ...after, seen, known, lit, lights: carried ? [...others, { ...carried, at: place }] : others };
  }
  yield after;
}

/** One for each step of a path, within a bound. */
export function looksOn(path, step) {
  const length = path.slice(1).reduce((sum, place, n) => sum + apart(place, path[n]), 0);
  return Math.max(1, Math.min(MOST_LOOKS, Math.round(length / step)));
}
