// What stands on the map over the fog: a button on each door within reach, locks, secret doors and the GM's lights.
import { _ } from "../messages.js";
import { all, byId, on } from "../page.js";
import { dataOf } from "./layer.js";

const CLEAR_PIXELS = 30;

const layer = Object.assign(document.createElement("div"), { id: "fog-marks" });
let marks = [];
let drawn = "";

/** A door is named by its middle. */
export const doors = () =>
  dataOf("fog-doors").map(([name, open, locked, secret]) => {
    return { name, at: name.split(",").map(Number), open, locked, secret };
  });

/** The command of each move in the dock that uses a door, by the door's name. The selected piece's come first. */
function doorCommands() {
  const moves = all('.dock button[name="command"][value*="door"]:not(.closed)');
  const found = new Map();
  for (const move of moves.toSorted((a, b) => Number(!a.offsetParent) - Number(!b.offsetParent))) {
    const { door, at } = JSON.parse(move.value);
    const name = [door, at].find((field) => typeof field === "string" && field.includes(","));
    if (!found.has(name)) found.set(name, move.value);
  }
  return found;
}

function wanted() {
  const commands = doorCommands();
  const onDoors = doors().flatMap(({ name, at, open, locked, secret }) => {
    if (secret) return [{ at, kind: "secret", text: _("Secret") }];
    if (locked) return [{ at, kind: "locked", text: _("Locked") }];
    const command = commands.get(name);
    return command ? [{ at, kind: open ? "close" : "open", text: open ? _("Close") : _("Open"), command }] : [];
  });
  const lights = byId("fog-tools")?.open ? standingLights() : [];
  return [...onDoors, ...lights.map(({ at }) => ({ at, kind: "light", text: "" }))];
}

export const standingLights = () => dataOf("fog-lights");

function elementFor({ kind, text, command }) {
  const element = Object.assign(document.createElement(command ? "button" : "span"), { textContent: text });
  element.dataset.mark = kind;
  if (command) {
    Object.assign(element, { name: "command", value: command });
    element.setAttribute("form", "send");
    element.setAttribute("aria-label", kind === "open" ? _("Open this door") : _("Close this door"));
  }
  return element;
}

/** A door's button stands on its far side, or else beside it, so as to cover no piece. */
function besideTheDoor(board, door, command) {
  const named = Object.values(JSON.parse(command));
  const piece = board.pieces().find(({ dataset }) => named.includes(dataset.piece ?? dataset.figure));
  const [[x, y], [fromX, fromY]] = [door, piece ? board.placeOf(piece) : door].map(board.toPoint);
  const away = Math.atan2(y - fromY, x - fromX);
  const spots = [0, 1, -1].map((quarters) => {
    const [angle, length] = [away + (quarters * Math.PI) / 2, CLEAR_PIXELS * (quarters ? 1.3 : 1)];
    return [x + length * Math.cos(angle), y + length * Math.sin(angle)];
  });
  const taken = board.pieces().map((each) => board.toPoint(board.placeOf(each)));
  const isClear = ([spotX, spotY]) => taken.every((at) => Math.hypot(at[0] - spotX, at[1] - spotY) > CLEAR_PIXELS);
  return spots.find(isClear) ?? spots[1];
}

export function showMarks(board) {
  function place() {
    for (const { at, element } of marks) {
      const [x, y] = element.name ? besideTheDoor(board, at, element.value) : board.toPoint(at);
      element.style.translate = `${Math.round(x)}px ${Math.round(y)}px`;
    }
  }
  function update() {
    if (!layer.isConnected) board.viewport.after(layer);
    const now = wanted();
    if (JSON.stringify(now) !== drawn) {
      drawn = JSON.stringify(now);
      marks = now.map((mark) => ({ at: mark.at, element: elementFor(mark) }));
      layer.replaceChildren(...marks.map(({ element }) => element));
    }
    place();
  }
  on("camera", place);
  on("pushed", update);
  on("actor", update);
  byId("fog-tools")?.addEventListener("toggle", update);
  update();
}
