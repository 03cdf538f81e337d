// The cursor on a board that has no map: it goes from piece to piece.

import { _ } from "../messages.js";
import { all } from "../page.js";
import { currentActor } from "../table/dock/dock.js";
import { steer } from "./cursor.js";

const pieces = () => all("#board [data-piece]");

function middle(piece) {
  const box = piece.getBoundingClientRect();
  return [box.x + box.width / 2, box.y + box.height / 2];
}

function step(from, [dx, dy]) {
  const offset = (piece) => middle(piece).map((value, axis) => value - middle(from)[axis]);
  const ahead = ([x, y]) => x * dx + y * dy;
  // Sideways it keeps to its row, and up or down it takes the nearest row.
  const cost = ([x, y]) => Math.abs(x) + 4 * Math.abs(y);
  const near = (a, b) => cost(offset(a)) - cost(offset(b));
  return (
    pieces()
      .filter((piece) => ahead(offset(piece)) > 20)
      .sort(near)[0] ?? from
  );
}

steer({
  step,
  stops: pieces,
  resume: (piece) =>
    piece?.isConnected ? piece : (pieces().find((p) => p.dataset.piece === currentActor()) ?? pieces()[0]),
  about: (piece) => ({
    piece: piece.dataset.piece,
    ground: piece.hasAttribute("data-ui-open") ? _("Enter picks it.") : "",
  }),
  mark(marked) {
    for (const piece of pieces()) piece.toggleAttribute("data-ui-cursor", piece === marked);
    marked?.scrollIntoView({ block: "nearest", inline: "nearest" });
  },
  choose: (piece) => piece.click(),
});
