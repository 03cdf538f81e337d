// Writes each piece's name beside it, wherever that covers no other piece or name.
import { on } from "../page.js";

const SETTLE_MS = 150;
const SMALLEST_PIECE = 20;
const { fontFamily, fontSize } = getComputedStyle(document.body);
const SIZE = (11 / 16) * Number.parseFloat(fontSize);
const [LINE, GAP] = [SIZE + 2, 2];
const FONT = `600 ${SIZE}px ${fontFamily}`;

const overlap = (a, b) => a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;

/** Below the piece, above it, and then to each side. */
function placesBy(box, width) {
  const [x, y] = [box.x + (box.width - width) / 2, box.y + (box.height - LINE) / 2];
  const corners = [
    [x, box.y + box.height + GAP],
    [x, box.y - LINE - GAP],
    [box.x + box.width + 2 * GAP, y],
    [box.x - width - 2 * GAP, y],
  ];
  return corners.map(([x, y]) => ({ x, y, width, height: LINE }));
}

/** All that these elements cover on the screen. */
function boxRound(parts) {
  const boxes = parts.map((part) => part.getBoundingClientRect()).filter(({ width }) => width);
  const [x, y] = ["left", "top"].map((edge) => Math.min(...boxes.map((box) => box[edge])));
  const [right, bottom] = ["right", "bottom"].map((edge) => Math.max(...boxes.map((box) => box[edge])));
  return { x, y, width: right - x, height: bottom - y };
}

/**
 * The names lie just above `viewport`, and cover the same area.
 * `pieces` gives each piece's name and its elements, the first of which is the one that glides.
 */
export function showNames(viewport, camera, pieces) {
  const layer = Object.assign(document.createElement("div"), { id: "piece-names" });
  layer.setAttribute("aria-hidden", "true");
  layer.style.font = FONT;
  const ruler = Object.assign(document.createElement("canvas").getContext("2d"), { font: FONT });
  let writtenFor = {};
  let timer;

  function write() {
    if (!layer.isConnected) viewport.after(layer);
    layer.style.translate = "";
    writtenFor = { x: camera.x, y: camera.y, scale: camera.scale };
    const view = viewport.getBoundingClientRect();
    const shown = pieces().map((piece) => ({ ...piece, box: boxRound(piece.parts) }));
    const taken = shown.map(({ box }) => box);
    const labels = [];
    for (const { name, parts, box } of shown) {
      if (box.width < SMALLEST_PIECE || !overlap(box, view)) continue;
      if (parts[0].getAnimations().length) {
        writeSoon();
        continue;
      }
      const isFree = (place) =>
        place.x > view.left && place.x + place.width < view.right && !taken.some((other) => overlap(place, other));
      const place = placesBy(box, ruler.measureText(name).width).find(isFree);
      if (!place) continue;
      taken.push({ ...place, x: place.x - 3 * GAP, width: place.width + 6 * GAP });
      const label = document.createElement("span");
      label.dataset.text = name;
      label.style.translate = `${Math.round(place.x - view.x)}px ${Math.round(place.y - view.y)}px`;
      labels.push(label);
    }
    layer.replaceChildren(...labels);
  }

  function writeSoon() {
    clearTimeout(timer);
    timer = setTimeout(write, SETTLE_MS);
  }

  on("camera", () => {
    if (camera.scale === writtenFor.scale) {
      layer.style.translate = `${camera.x - writtenFor.x}px ${camera.y - writtenFor.y}px`;
    } else layer.replaceChildren();
    writeSoon();
  });
  on("pushed", writeSoon);
  writeSoon();
}
