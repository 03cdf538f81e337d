// The keyboard's cursor on a board. Enter does what a click there would.
import { focusAction } from "../help/focus.js";
import { keyOf } from "../help/keys.js";
import { all, byId, latestOnly, on } from "../page.js";

const ARROWS = { ArrowUp: [0, -1], ArrowRight: [1, 0], ArrowDown: [0, 1], ArrowLeft: [-1, 0] };
const cursor = byId("cursor");
const askForWords = latestOnly();
let board;
let at = null;
let words = new Map();
let chosen = false;

const inUse = () => document.activeElement === cursor;

function show() {
  if (!board || !inUse()) return;
  at = board.resume(at);
  board.mark(at);
  const { piece, ground } = at ? board.about(at) : {};
  const sentence = [words.get(piece), ground].filter(Boolean).join(" ");
  if (byId("cursor-at").textContent !== sentence) byId("cursor-at").textContent = sentence;
}

async function describe() {
  if (!board || !inUse()) return;
  show();
  const reply = await askForWords("board-text");
  const { content } = Object.assign(document.createElement("template"), { innerHTML: reply?.ok ? reply.text : "" });
  words = new Map(all("[data-of]", content).map((line) => [line.dataset.of, line.textContent]));
  show();
}

function nextStop(by) {
  const stops = board.stops();
  const here = stops.findIndex((stop) => board.about(stop).piece === board.about(at).piece);
  return stops.at((here < 0 && by < 0 ? -1 : here + by) % stops.length) ?? at;
}

/** A map tool that is in hand takes this as a click. */
function choose(shiftKey) {
  const viewport = document.querySelector("[data-ui-tool]");
  if (!viewport) return board.choose(at, shiftKey);
  const [[x, y], box] = [board.toPoint(at), viewport.getBoundingClientRect()];
  chosen = false;
  viewport.dispatchEvent(new MouseEvent("click", { clientX: box.x + x, clientY: box.y + y, shiftKey }));
}

function pressed(event) {
  const key = event.key.length === 1 ? keyOf(event) : event.key;
  if (!at || event.ctrlKey || event.metaKey || event.altKey) return;
  chosen = key === "Enter" || key === " ";
  if (ARROWS[key]) at = board.step(at, ARROWS[key], event.shiftKey);
  else if (key === "n" || key === "p") at = nextStop(key === "n" ? 1 : -1);
  else if (key === "Escape") focusAction();
  else if (!chosen) return;
  else if (!event.repeat) choose(event.shiftKey);
  event.preventDefault();
  show();
}

/**
 * A board has places of its own kind, and gives: `resume(place)`, which is that place if it is still there, or else
 * where to start; `step(place, [dx, dy], far)`; `stops()`, the places of its pieces; `about(place)`, as
 * `{piece, ground}`; `mark(place)`, with null for none; and `choose(place, shifted)`. A map also gives
 * `toPoint(place)`.
 */
export function steer(given) {
  board = given;
  describe();
}

cursor.addEventListener("keydown", pressed);
cursor.addEventListener("focus", describe);
cursor.addEventListener("blur", () => board?.mark(null));
on("pushed", describe);
// A tool that was picked by keyboard is used from here.
on("tool", (tool) => tool && document.activeElement.matches("[data-tool]:focus-visible") && cursor.focus());
on("gesture", ({ kind, name, label }) => {
  if (kind === "ruler" && label && inUse()) byId("cursor-at").textContent = `${name}: ${label}`;
});
on("lit", () => queueMicrotask(show));
// The piece whose turn it is now is the best place to come back to.
on("actor", (byHand) => {
  if (!byHand && !inUse()) at = null;
});
on("composed", () => {
  if (chosen && inUse() && byId("compose-confirm")?.disabled === false) focusAction();
  if (byId("compose-confirm")) chosen = false;
});
