// The picture under a map: laying it, moving it, and setting its scale from a known distance.

import { sendPicked } from "../../forms/file-upload.js";
import { _ } from "../../messages.js";
import { byId, page, toast } from "../../page.js";
import "../../forms/picture-drop.js";
import { commit, fit, mapEditor, mayCrop, pick, pictureNamed, repaint, stroke } from "./canvas.js";

let marks = [];

function mark(places, last = true) {
  marks = places;
  byId("scaling").hidden = !(last && marks.length === 2);
  if (!byId("scaling").hidden) byId("scaling").querySelector("input").focus({ preventScroll: true });
  repaint();
}

const scaleTool = {
  id: "scale",
  label: _("Set the scale"),
  hint: _("Mark two points of the picture whose distance you know, such as corners of its grid."),
  tap: (place) => mark(marks.length === 1 ? [...marks, place] : [place]),
  drag: (from) => (to, last) => mark([from, to], last),
  leave: () => byId("scaling") && mark([]),
  paint(pen) {
    stroke(pen, marks, "#ff3b30", 2);
    for (const place of marks) stroke(pen, [place, [place[0] + 1e-4, place[1]]], "#ff3b30", 9);
  },
};

const shiftTool = {
  id: "shift",
  label: _("Move the picture"),
  hint: _("Drag the picture into line with the map."),
  drag(from) {
    const { x, y } = mapEditor.map.backdrop;
    return (to) => Object.assign(mapEditor.map.backdrop, { x: x + to[0] - from[0], y: y + to[1] - from[1] });
  },
};

export const backdropTools = [scaleTool, shiftTool];

function setScale(event) {
  event.preventDefault();
  const [[from, to], { game, map }, fields] = [marks, mapEditor, new FormData(event.target)];
  const by = Number(fields.get("length").replace(",", ".")) / Math.hypot(to[0] - from[0], to[1] - from[1]);
  if (!(by > 0 && by < Infinity)) return toast(_("Mark two different points, and type a distance above 0."));
  const [under, refit] = [map.backdrop, fields.has("refit")];
  const lengths = [under.width * by, under.height * by];
  // How far the first mark is from the picture's corner. On a grid, that mark lands on a corner of a tile.
  const inset = [(from[0] - under.x) * by, (from[1] - under.y) * by];
  const corner = inset.map((length, axis) => game.snap(refit ? length : from[axis]) - length);
  const size = lengths.map((length, axis) => Math.max(game.limits[0], game.snap(corner[axis] + length)));
  if (refit && Math.max(...size) > game.limits[1]) {
    return toast(
      _("That makes a map of {size} {unit}, and a side is at most {limit}.", {
        size: size.join(" × "),
        unit: game.unit,
        limit: game.limits[1],
      }),
    );
  }
  // Walls that were drawn on the picture must stay on it.
  const follows = game.transform && map.walls.length;
  if (follows)
    game.transform((place) => place.map((length, axis) => corner[axis] + (length - [under.x, under.y][axis]) * by));
  else if (map.walls.length && !confirm(_("The walls will stay on their tiles, and not move with the picture. Go on?")))
    return;
  else if (refit && !mayCrop(size)) return;
  Object.assign(under, { x: corner[0], y: corner[1], width: lengths[0], height: lengths[1] });
  if (refit) game.resize(...size);
  commit({ resized: refit });
  event.target.reset();
  fit();
}

async function lay({ target: input }) {
  const name = await sendPicked(input, `${page.root}/library/pictures`);
  if (!name) return;
  const picture = pictureNamed(name);
  await picture.decode();
  const [width, depth] = mapEditor.game.size();
  const by = Math.min(width / picture.naturalWidth, depth / picture.naturalHeight);
  mapEditor.map.backdrop = {
    picture: name,
    x: 0,
    y: 0,
    width: picture.naturalWidth * by,
    height: picture.naturalHeight * by,
  };
  await commit();
  if (byId("map-editor")) pick(scaleTool);
}

export function watchBackdrop() {
  byId("scaling").querySelector("span").textContent = mapEditor.game.unit;
  byId("scaling").addEventListener("submit", setScale);
  byId("scaling").addEventListener("reset", () => mark([]));
  byId("map-picture").addEventListener("change", lay);
  // It may have been picked while this script was still loading.
  if (byId("map-picture").files.length) lay({ target: byId("map-picture") });
  byId("drop-picture").addEventListener("click", () => {
    mapEditor.map.backdrop = null;
    commit();
  });
}
