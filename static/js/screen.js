// The GM screen: showing it, and editing its numbers in place.
import { onKeys } from "./keys.js";
import { watchScreen } from "./live.js";
import { all, announce, byId, memory, on, onClick, toast } from "./page.js";
import { send } from "./sending.js";

function show(wanted) {
  byId("screen").hidden = !wanted;
  byId("screen-toggle").setAttribute("aria-pressed", wanted);
  memory.set("screen", wanted);
  watchScreen(wanted);
}

/** A number that is not being typed in shows what the game holds, even after an edit was refused. */
function resetCells() {
  for (const cell of all("[data-holder]", byId("screen"))) {
    const untouched = cell !== document.activeElement || !cell.hasAttribute("data-ui-typed");
    if (untouched && cell.value !== cell.defaultValue) cell.value = cell.defaultValue;
  }
}

byId("screen").addEventListener("input", ({ target }) => target.toggleAttribute("data-ui-typed", true));
byId("screen").addEventListener("focusin", ({ target }) => target.dataset.holder && target.select());
byId("screen").addEventListener("change", ({ target: cell }) => {
  if (!cell.dataset.holder) return;
  cell.removeAttribute("data-ui-typed");
  if (cell.value === "") return toast(`Type a number for ${cell.dataset.label}.`);
  send({ type: "set_number", holder: cell.dataset.holder, label: cell.dataset.label, to: Number(cell.value) });
});
onClick("[data-more]", (button) => button.closest(".combatant").toggleAttribute("data-ui-expanded"));
onClick("[data-put]", (button) => {
  show(false);
  announce("put", {
    change: JSON.parse(button.dataset.put),
    hint: button.dataset.hint ?? `Click where ${button.dataset.name} goes.`,
  });
});
onClick("#screen-toggle", () => show(byId("screen").hidden));
onClick('[data-show="board"]', () => show(false));
on("board-wanted", () => show(false));
onKeys((key) => key === "g" && show(byId("screen").hidden));
on("pushed", resetCells);
on("toast", (sentence) => sentence && resetCells());
show(Boolean(memory.get("screen")));
