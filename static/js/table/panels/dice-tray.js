// The dice tray, which writes a /roll for those who would rather click.

import { drafts } from "../../forms/drafts.js";
import { _ } from "../../messages.js";
import { all, byId, onClick } from "../../page.js";
import { say } from "./chat.js";

const picked = drafts.get("dice tray");
const dice = new Map(picked?.dice);
let plus = picked?.plus ?? 0;

function expression() {
  const groups = [...dice].sort(([a], [b]) => b - a).map(([sides, count]) => `${count}d${sides}`);
  return groups.join("+") + (plus ? `${plus > 0 ? "+" : ""}${plus}` : "");
}

function update() {
  byId("tray-dice").textContent = expression() || _("Pick dice");
  for (const button of all('#dice-tray [data-tray$="roll"]')) button.disabled = !dice.size;
}

/** Of the line in the chat box, or else of the dice that are picked. */
async function showOdds() {
  const typed = byId("chat-text").value;
  const ofTray = dice.size && !byId("dice-tray").hidden ? `/roll ${expression()}` : "";
  const line = /^\s*[/／]g?m?r|[[［]{2}/i.test(typed) ? typed : ofTray;
  const slot = byId("roll-odds");
  if (!(line || slot.dataset.line)) return;
  slot.dataset.line = line;
  (await import("../rolls/odds.js")).showOdds(slot, line);
}

async function show(wanted) {
  byId("dice-tray").hidden = !wanted;
  byId("tray-toggle").setAttribute("aria-expanded", wanted);
  showOdds();
  if (wanted) (await import("../rolls/saved.js")).load();
}

export const toggle = () => show(byId("dice-tray").hidden);

onClick("#dice-tray button", ({ dataset }) => {
  if (dataset.die) dice.set(dataset.die, (dice.get(dataset.die) ?? 0) + 1);
  if (dataset.plus) plus += Number(dataset.plus);
  if (dataset.tray?.endsWith("roll")) say(`/${dataset.tray} ${expression()}`);
  if (dataset.tray) {
    dice.clear();
    plus = 0;
  }
  drafts.set("dice tray", { dice: [...dice], plus });
  update();
  showOdds();
});
for (const type of ["input", "reset"]) byId("chat").addEventListener(type, () => setTimeout(showOdds));
update();
show(Boolean(expression()));
