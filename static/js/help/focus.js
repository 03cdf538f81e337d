// Keeps the keyboard's place when a push takes away or hides whatever had it.
import { all, byId, on } from "../page.js";

const dock = document.querySelector(".dock");
const NEXT = [
  ".composer .primary:enabled",
  ".composer [data-back]",
  "#physical-dice input:not([type=hidden])",
  ":is(#questions, #game-prompts) .question:not(.stand-in) .primary",
  // Never the moves that a GM could make in a player's place.
  '#actions:has([data-ui-on][data-rank="0"]) .moves[data-ui-on] .move:not(.closed)',
  ":is(#questions, #game-prompts) .question:not(.stand-in) button",
];
// These are gone to only on request, lest an Enter meant for something else agree to them.
const ON_REQUEST = ["#proposal button", ...NEXT, "#next-game button"];
let byKeyboard = false;
let last = null;
// Where the focus was put for the player. Until they move it, it follows the game.
let parked = null;

const inSight = (element) => element.checkVisibility?.() ?? element.getClientRects().length > 0;

function park(selectors) {
  const open = selectors.flatMap((selector) => all(selector, dock)).filter(inSight);
  // A game's stylesheet says when an answer, such as ending the turn, is not the obvious next step.
  const action = open.find((button) => !getComputedStyle(button).getPropertyValue("--second-best")) ?? open[0];
  // A game whose dock is empty may have its actions on the board.
  const place = action ?? [dock, ...all("[data-actions]"), ...all(".tabs [aria-pressed=true]")].find(inSight);
  place?.focus();
  parked = place;
}

export const focusAction = () => park(ON_REQUEST);

function keep() {
  const now = document.activeElement;
  if (!byKeyboard || !last || document.querySelector("dialog[open]")) return;
  const lost = now === document.body || !inSight(now) || now.disabled;
  const twin = lost && last.id && byId(last.id);
  if (twin && inSight(twin) && !twin.disabled) twin.focus();
  else if (lost || (now === parked && !now.closest("#proposal, #next-game, .composer"))) park(NEXT);
}

document.addEventListener("focusin", ({ target }) => {
  if (target !== parked) parked = null;
  last = target;
});
document.addEventListener("keydown", () => (byKeyboard = true), true);
// A screen reader's click comes with no pointer.
document.addEventListener("click", (event) => (byKeyboard ||= event.isTrusted && !event.detail && !event.pointerType));
document.addEventListener("pointerdown", () => (byKeyboard = false), true);
for (const change of ["drawn", "shown"]) on(change, () => setTimeout(keep));
document.addEventListener("click", () => setTimeout(keep));
