// Shows attacks, spells, harm and healing where they land, for every board.
import { all, byId, settings } from "../page.js";
import { isCalm } from "./dice.js";

const [FLIGHT_MS, BURST_MS, NUMBER_MS] = [260, 550, 1700];
// The most that one push shows, and the most that are still to come or showing.
const [MOST, BACKLOG_MS] = [16, 2500];
let busyUntil = 0;
// How many numbers each piece is showing, so that the next stands above them.
const showing = new WeakMap();

// Safari before 27 may call this module's functions during this wait, so no variable is declared after it.
const href = new URL("../../css/board-effects.css", import.meta.url);
await new Promise((done) => {
  document.head.append(
    Object.assign(document.createElement("link"), { rel: "stylesheet", href, onload: done, onerror: done }),
  );
});

function centreOf(piece) {
  if (!piece.isConnected && piece.dataset.at) {
    // A figure that was killed has already left the table.
    return new DOMPoint(...piece.dataset.at.split(",")).matrixTransform(byId("world")?.getScreenCTM());
  }
  const { x, y, width, height } = (piece.querySelector(".disc, .plate") ?? piece).getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2 };
}

/** Puts an element on a piece, and keeps it there while the piece or the camera moves. */
function pin(piece, className, frames, duration, text = "") {
  const [holder, shape] = [document.createElement("div"), document.createElement("i")];
  holder.className = `board-effect ${className}`;
  holder.setAttribute("aria-hidden", "true");
  shape.dataset.text = text;
  holder.append(shape);
  document.body.append(holder);
  shape.animate(frames, { duration, easing: "ease-out" }).finished.finally(() => holder.remove());
  (function follow() {
    const { x, y } = centreOf(piece);
    holder.style.translate = `${x}px ${y}px`;
    if (holder.isConnected) requestAnimationFrame(follow);
  })();
  return holder;
}

function fly(kind, from, to) {
  const [start, end] = [from, to].map(centreOf);
  const [dx, dy] = [start.x - end.x, start.y - end.y];
  const heading = `rotate(${Math.atan2(-dy, -dx)}rad)`;
  pin(to, `missile ${kind}`, { transform: [`translate(${dx}px, ${dy}px) ${heading}`, heading] }, FLIGHT_MS);
}

function showNumber(kind, piece, text) {
  const rising = { opacity: [1, 1, 1, 0], translate: ["0 0.6em", "0 -0.3em", "0 -0.5em", "0 -0.7em"] };
  const place = showing.get(piece) ?? 0;
  showing.set(piece, place + 1);
  setTimeout(() => showing.set(piece, showing.get(piece) - 1), NUMBER_MS);
  pin(piece, `amount ${kind}`, isCalm() ? {} : rising, NUMBER_MS, text).style.marginTop = `${-1.5 * place}rem`;
}

/** It may be off the screen, or under a panel. */
function isInSight(piece) {
  const { x, y } = centreOf(piece);
  return document.querySelector(".board-slot").contains(document.elementFromPoint(x, y));
}

function land({ kind, from, targets, text }) {
  if (settings.get("effect-sound")) import("./sounds.js").then(({ play }) => play(kind));
  for (const piece of targets.filter(isInSight)) {
    if (text) showNumber(kind, piece, text);
    if (isCalm() || kind === "miss") continue;
    const flies = from && from !== piece;
    if (flies) fly(kind, from, piece);
    if (kind === "attack") continue;
    const burst = () => pin(piece, `burst ${kind}`, { scale: [0.3, 1.1, 1.3], opacity: [1, 1, 0] }, BURST_MS);
    setTimeout(burst, flies ? FLIGHT_MS : 0);
  }
}

/** Each has a `kind` and its `targets`, and may have a `text` and the piece that it comes `from`. They go in turn. */
export function show(effects) {
  if (document.hidden) return;
  for (const effect of effects.slice(-MOST)) {
    const wait = Math.min(BACKLOG_MS, Math.max(0, busyUntil - performance.now()));
    setTimeout(land, wait, effect);
    busyUntil = performance.now() + wait + (effect.text ? FLIGHT_MS / 3 : FLIGHT_MS);
  }
}

/** Shows what new lines of the log tell of. They name the pieces, which are among those from `before` the push. */
export function showLog(html, before) {
  const { content } = Object.assign(document.createElement("template"), { innerHTML: html });
  const pieces = new Set([...before, ...all("#board :is([data-piece], [data-figure])")]);
  function named(name) {
    const found = [...pieces].filter((piece) => (piece.dataset.name ?? piece.getAttribute("aria-label")) === name);
    const present = found.filter((piece) => piece.isConnected);
    // Of two namesakes, neither is picked.
    return [present, found].find(({ length }) => length === 1)?.[0];
  }
  const effects = all("[data-effect]", content).map((line) => JSON.parse(line.dataset.effect));
  show(
    effects.map(([kind, on, text, by]) => ({ kind, text, from: named(by), targets: on.map(named).filter(Boolean) })),
  );
}
