// The dice tray, which writes a /roll for those who would rather click.
import { all, byId, onClick } from "./page.js";
import { send } from "./sending.js";

const dice = new Map();
let plus = 0;

function expression() {
  const groups = [...dice].sort(([a], [b]) => b - a).map(([sides, count]) => `${count}d${sides}`);
  return groups.join("+") + (plus ? `${plus > 0 ? "+" : ""}${plus}` : "");
}

function update() {
  byId("tray-dice").textContent = expression() || "Pick dice";
  for (const button of all('#dice-tray [data-tray$="roll"]')) button.disabled = !dice.size;
}

onClick("#tray-toggle", (button) => {
  byId("dice-tray").hidden = !byId("dice-tray").hidden;
  button.setAttribute("aria-expanded", !byId("dice-tray").hidden);
});
onClick("#dice-tray button", ({ dataset }) => {
  if (dataset.die) dice.set(dataset.die, (dice.get(dataset.die) ?? 0) + 1);
  if (dataset.plus) plus += Number(dataset.plus);
  if (dataset.tray?.endsWith("roll")) send({ type: "say", text: `/${dataset.tray} ${expression()}` });
  if (dataset.tray) {
    dice.clear();
    plus = 0;
  }
  update();
});
update();
