// Tells a display's board where the action is: who is acting, and whom the latest step moved, struck or changed.
import { all, on } from "../page.js";

export const remPixels = () => Number.parseFloat(getComputedStyle(document.documentElement).fontSize);

const nameOf = (piece) => piece.dataset.name ?? piece.getAttribute("aria-label");

/** The names of those who roll, attack or cast in these lines of the log, and of those on whom it lands. */
function namesIn(html) {
  const { content } = Object.assign(document.createElement("template"), { innerHTML: html });
  const effects = all("[data-effect]", content).map((line) => JSON.parse(line.dataset.effect));
  const rollers = all("[data-roller]", content).map(({ dataset }) => dataset.roller);
  return { doers: [...rollers, ...effects.map(([, , , by]) => by)], targets: effects.flatMap(([, on]) => on) };
}

/**
 * A board gives its `pieces()`, a selector for those that are `acting`, and `show(pieces)`. It may give `stateOf(piece)`,
 * a text that changes when the piece should be looked at, and `reset()`, which takes its camera back from a spectator.
 * A piece that has just left the board may be among those to show.
 */
export function followTheAction({ pieces, acting, show, stateOf = () => "", reset = () => {} }) {
  const slot = document.querySelector(".board-slot");
  const states = () => new Map(pieces().map((piece) => [piece, stateOf(piece)]));
  let before = states();
  let actors = [];
  let latest = [];
  let needsReset = false;

  function frame() {
    if (needsReset) reset();
    needsReset = false;
    show([...new Set([...actors, ...latest])]);
  }

  function mark(targets) {
    for (const piece of pieces()) piece.toggleAttribute("data-ui-target", targets.includes(nameOf(piece)));
  }

  on("pushed", (push) => {
    const now = states();
    const { doers, targets } = namesIn(push.whole ? "" : (push.log ?? ""));
    const named = [...before.keys(), ...now.keys()].filter((piece) => [...doers, ...targets].includes(nameOf(piece)));
    const changed = [...now.keys()].filter((piece) => !push.whole && now.get(piece) !== before.get(piece));
    const actorsNow = pieces().filter((piece) => piece.matches(acting));
    const hasNewActor = actorsNow.some((piece) => !actors.includes(piece));
    [before, actors] = [now, actorsNow];
    if (hasNewActor || named.length || changed.length) {
      latest = [...named, ...changed];
      mark(targets);
    }
    frame();
  });
  for (const type of ["pointerdown", "wheel"]) slot.addEventListener(type, () => (needsReset = true), true);
  addEventListener("resize", () => (needsReset = true));
  // After the board's own answer to its new size.
  new ResizeObserver(() => requestAnimationFrame(frame)).observe(slot);
}

/** The corners of a square round each place, so that a whole piece and its name are in sight. */
export const withRoom = (places, room) =>
  places.flatMap(([x, y]) => [-room, room].flatMap((dx) => [-room, room].map((dy) => [x + dx, y + dy])));
