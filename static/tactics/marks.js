// Paints what is lit on the ground: zones, reach, a path, range and areas.
import { byId } from "../js/page.js";
import { camera, centreOf, hidden, inView, unturned } from "./camera.js";
import { blank, polygon, topOf, trace } from "./canvas.js";
import { heightAt, map, namedTile } from "./map.js";

const IN_FRONT = [1, 2, 3].flatMap((n) => [
  [n, n - 1],
  [n - 1, n],
  [n, n],
]);

/** What the server said to light up, and where the pointer is. */
export const lit = { overlay: {}, selected: null, pointer: null };

function light(pen, tiles, fill, stroke, inset = 0.06) {
  for (const tile of tiles ?? []) {
    const at = typeof tile === "string" ? namedTile(tile) : tile;
    if (!inView(centreOf(at), 50 * camera.scale)) continue;
    pen.save();
    if (hidden(at)) {
      // A tile behind a hill shows through it as a dashed outline.
      pen.setLineDash([3, 3]);
      polygon(pen, topOf(at, inset), null, stroke);
    } else {
      if (!camera.overhead) maskHillsBefore(pen, at);
      polygon(pen, topOf(at, inset), fill, stroke);
    }
    pen.restore();
  }
}

/** Keeps a tile's light off the higher tiles that partly cover it. */
function maskHillsBefore(pen, [x, y]) {
  for (const [dx, dy] of IN_FRONT.map((offset) => unturned(...offset))) {
    if (heightAt(x + dx, y + dy) <= heightAt(x, y)) continue;
    const corners = topOf([x + dx, y + dy]);
    const [left, , , right] = corners.toSorted((a, b) => a[0] - b[0]);
    const [peak] = corners.toSorted((a, b) => a[1] - b[1]);
    trace(pen, [[left[0], camera.height], left, peak, right, [right[0], camera.height]]);
    pen.closePath();
    pen.rect(0, 0, camera.width, camera.height);
    pen.clip("evenodd");
  }
}

function paintPath(pen, end) {
  const path = [];
  for (let tile = end; tile; tile = lit.overlay.before?.[tile]) path.push(centreOf(namedTile(tile)));
  for (const [colour, width] of [
    ["#0008", 6],
    ["#fff", 3],
  ]) {
    Object.assign(pen, { strokeStyle: colour, lineWidth: width * camera.scale, lineCap: "round" });
    trace(pen, path);
    pen.stroke();
  }
}

export function paintMarks() {
  const pen = blank("marks");
  const { features } = map;
  const { overlay } = lit;
  pen.lineWidth = Math.max(1, 1.5 * camera.scale);
  light(pen, features.hold, "#f0b42999", "#ffe08a");
  for (const zone of features.zones) {
    const colour = getComputedStyle(byId("board")).getPropertyValue(`--clan-${zone.colour}`);
    light(pen, zone.tiles, `${colour}22`, colour, 0.14);
  }
  light(pen, features.threatened, "#8b3fe066", "#d9b8ff", 0.14);
  light(pen, features.struck, "#e0301e88", "#fff");
  const mine = overlay.go || overlay.chosen;
  light(
    pen,
    map.fog?.paintReach(pen, overlay.reach) ?? overlay.reach,
    mine ? "#6db8ffa0" : "#ffffff3a",
    mine ? "#d4eaff" : "#fffa",
  );
  light(pen, overlay.range, overlay.helpful ? "#d6fff044" : "#ff7a5955", overlay.helpful ? "#d6fff0" : "#ffd0c2");
  light(pen, overlay.area, overlay.helpful ? "#12c98fbb" : "#e0301ebb", "#fff");

  pen.lineWidth = Math.max(2, 2.5 * camera.scale);
  light(pen, lit.selected && [lit.selected], null, "#f0b429", 0.02);
  light(pen, lit.pointer && [lit.pointer], "#fff3", "#fff");
  const end = [lit.pointer, overlay.chosen].find((tile) => overlay.reach?.includes(tile));
  if (overlay.reach?.includes(overlay.chosen)) light(pen, [overlay.chosen], "#fff9", "#fff");
  if (end) paintPath(pen, end);
}
