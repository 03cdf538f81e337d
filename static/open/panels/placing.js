// Where the floating panel goes: beside the selected tokens, and never over them.
import { viewport } from "../camera.js";
import { pieceOf } from "../pieces.js";

const GAP = 8;
// A panel is made to scroll down to this height, before it is put anywhere else.
const LEAST_HEIGHT = 120;

const clamp = (value, low, high) => Math.max(low, Math.min(high, value));

function boxOf(id, frame) {
  const parts = [...(pieceOf(id)?.querySelectorAll(".body, .trim") ?? [])].map((part) => part.getBoundingClientRect());
  return parts
    .filter((box) => box.width)
    .map((box) => new DOMRect(box.x - frame.x, box.y - frame.y, box.width, box.height));
}

function around(boxes) {
  const [left, top] = ["left", "top"].map((side) => Math.min(...boxes.map((box) => box[side])));
  const [right, bottom] = ["right", "bottom"].map((side) => Math.max(...boxes.map((box) => box[side])));
  return new DOMRect(left, top, right - left, bottom - top);
}

const overlaps = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;

/** Below, above, right and left of these tokens. Those that fit whole come first, and then the tallest. */
function beside(held, frame, width, height) {
  const across = clamp(held.x + (held.width - width) / 2, GAP, frame.width - width - GAP);
  const whole = Math.min(height, frame.height - 2 * GAP);
  const down = clamp(held.y + (held.height - whole) / 2, GAP, frame.height - whole - GAP);
  const below = Math.min(height, frame.height - held.bottom - 2 * GAP);
  const above = Math.min(height, held.top - 2 * GAP);
  return [
    new DOMRect(across, held.bottom + GAP, width, below),
    new DOMRect(across, held.top - GAP - above, width, above),
    new DOMRect(held.right + GAP, down, width, whole),
    new DOMRect(held.left - GAP - width, down, width, whole),
  ]
    .filter((spot) => spot.x >= 0 && spot.right <= frame.width && spot.height >= Math.min(height, LEAST_HEIGHT))
    .sort((a, b) => b.height - a.height);
}

function corners(frame, width, height) {
  const whole = Math.min(height, frame.height - 2 * GAP);
  const xs = [frame.width - width - GAP, GAP].map((x) => Math.max(0, x));
  return [GAP, frame.height - whole - GAP].flatMap((y) => xs.map((x) => new DOMRect(x, y, width, whole)));
}

/** A panel that is `cornered` keeps to a corner of the map, and leaves it only to uncover a token. */
export function place(panel, ids, cornered) {
  const frame = viewport.getBoundingClientRect();
  const inView = new DOMRect(0, 0, frame.width, frame.height);
  const boxes = ids.flatMap((id) => boxOf(id, frame)).filter((box) => overlaps(box, inView));
  const content = panel.firstElementChild;
  const [width, height] = [content.offsetWidth, content.scrollHeight + content.offsetHeight - content.clientHeight];
  const near = boxes.length ? beside(around(boxes), frame, width, height) : [];
  const far = corners(frame, width, height);
  const covered = (spot) => boxes.filter((box) => overlaps(box, spot)).length;
  const [spot] = (cornered ? [...far, ...near] : [...near, ...far]).sort((a, b) => covered(a) - covered(b));
  Object.assign(panel.style, { left: `${spot.x}px`, top: `${spot.y}px` });
  content.style.maxHeight = `${spot.height}px`;
  panel.toggleAttribute("data-ui-low", frame.height - spot.bottom < LEAST_HEIGHT);
}
