// Whose moves the dock shows, and what a click on the board means.

import { all, announce, on, onClick, playable } from "../../page.js";
import { showSheet } from "../panels/panels.js";
import { boardInputs, composing } from "./composer.js";

let chosen = null;
let current;

const actors = () => all("[data-actor]");
const actor = (id) => actors().find((button) => button.dataset.actor === id);
// 0 is waited for, 1 is another player's, and 2 cannot act now.
const rank = (button) => Number(button.dataset.rank);

const offered = () =>
  actors().filter((button) => rank(button) !== 1 || document.querySelector("#for-players :checked"));

function update(byHand = false) {
  const asked = actor(document.querySelector(".question:not(.stand-in)")?.dataset.concerns);
  const best = offered().sort((a, b) => rank(a) - rank(b) || (b === asked) - (a === asked))[0];
  // A choice stands until that piece has had its turn.
  if (chosen && !(actor(chosen.id) && rank(actor(chosen.id)) <= chosen.rank)) chosen = null;
  const previous = current;
  current = chosen?.id ?? best?.dataset.actor;
  if (current !== previous || byHand) announce("actor", byHand);
  for (const button of actors()) {
    button.setAttribute("aria-current", button.toggleAttribute("data-ui-on", button.dataset.actor === current));
  }
  for (const moves of all("[data-moves]")) moves.toggleAttribute("data-ui-on", moves.dataset.moves === current);

  const inputs = boardInputs();
  for (const piece of all("[data-piece]")) {
    const own = inputs.filter((input) => input.value === piece.dataset.piece);
    piece.toggleAttribute("data-ui-open", own.length > 0);
    piece.toggleAttribute(
      "data-ui-picked",
      own.some((input) => input.checked),
    );
  }
}

function choose(button) {
  chosen = { id: button.dataset.actor, rank: rank(button) };
  update(true);
}

export const currentActor = () => current;

/** Shows this piece's moves, and says whether it has any. */
export function chooseActor(id) {
  if (actor(id)) choose(actor(id));
  return Boolean(actor(id));
}

onClick("[data-actor]", (button) => {
  // Where there is room for only one, it leads to the next.
  const ring = button.matches('[data-ui-without~="actors"] *') ? offered() : [];
  choose(ring[ring.indexOf(button) + 1] ?? ring[0] ?? button);
});
onClick("[data-piece]", (piece, event) => {
  if (event.target.closest("[form]")) return;
  const id = piece.dataset.piece;
  const own = boardInputs().filter((input) => input.value === id);
  // Once a field for further targets is there, a click adds to it rather than moving the first target.
  const input = own.find((input) => input.type === "checkbox") ?? own[0];
  if (input) input.click();
  else if (actor(id) && !actor(id).hasAttribute("data-ui-on") && !composing()) choose(actor(id));
  else if (event.pointerType === "touch" && event.target.closest("[data-term]")) return;
  else if (piece.matches("article")) showSheet(id);
  else piece.toggleAttribute("data-ui-expanded");
});
document.addEventListener("change", () => update());
on("drawn", () => update());
update();
playable.then(() => import("./fitting.js"));
