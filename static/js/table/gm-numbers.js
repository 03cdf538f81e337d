// Editing the GM screen's numbers in place. It is loaded, with the screen's stylesheet, when the screen first opens.

import { drafts } from "../forms/drafts.js";
import { _ } from "../messages.js";
import { all, byId, on, onClick, toast } from "../page.js";
import { send } from "./sending.js";

const draftName = ({ holder, number }) => `number ${holder} ${number}`;

/** A number shows what the game holds, unless one that was typed over it has not reached the server. */
function drawCell(cell) {
  const name = draftName(cell.dataset);
  const typing = cell === document.activeElement && cell.hasAttribute("data-ui-typed");
  // Once the game's own number has changed, the draft is out of date.
  const draft = drafts.get(name);
  if (!typing && (draft?.base !== cell.defaultValue || draft.value === draft.base)) drafts.discard(name);
  const value = drafts.get(name)?.value ?? cell.defaultValue;
  if (!typing && cell.value !== value) cell.value = value;
  cell.toggleAttribute("data-ui-drafted", Boolean(drafts.get(name)));
}

const drawCells = () => all("[data-holder]", byId("screen")).forEach(drawCell);

function discardCell(cell) {
  cell.removeAttribute("data-ui-typed");
  drafts.discard(draftName(cell.dataset));
  drawCell(cell);
}

function sendCell(cell) {
  cell.removeAttribute("data-ui-typed");
  const { holder, number, label } = cell.dataset;
  if (cell.value !== "") return send({ type: "set_number", holder, number, to: Number(cell.value) });
  discardCell(cell);
  toast(_("Type a number for {label}.", { label }));
}

function onCell(type, handler) {
  byId("screen").addEventListener(type, (event) => event.target.dataset.holder && handler(event.target, event));
}

onCell("focusin", (cell) => cell.select());
onCell("input", (cell) => {
  cell.toggleAttribute("data-ui-typed", true);
  drafts.set(draftName(cell.dataset), { value: cell.value, base: cell.defaultValue });
  drawCell(cell);
});
onCell("change", (cell) => cell.hasAttribute("data-ui-typed") && sendCell(cell));
onCell("keydown", (cell, { key }) => {
  if (key === "Enter" && cell.hasAttribute("data-ui-drafted")) sendCell(cell);
  if (key === "Escape") discardCell(cell);
});
on("answered", ({ command }) => {
  if (command.type !== "set_number" || Number(drafts.get(draftName(command))?.value) !== command.to) return;
  drafts.discard(draftName(command));
  drawCells();
});
onClick("[data-more]", (button) => button.closest(".combatant").toggleAttribute("data-ui-expanded"));
on("pushed", drawCells);
drawCells();

const href = new URL("../../css/gm-screen.css", import.meta.url).href;
const link = Object.assign(document.createElement("link"), { rel: "stylesheet", href });
await new Promise((resolve) => document.head.append(Object.assign(link, { onload: resolve, onerror: resolve })));
