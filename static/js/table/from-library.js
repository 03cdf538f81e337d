// Bringing things from one's library to the table.

import { choose, pressAndGo } from "../library/choices.js";
import { _ } from "../messages.js";
import { ask, newId, OFFLINE } from "../page.js";

const TITLES = { bring: _("Bring your own"), recruit: _("Add from your library"), next: _("Play one of your own") };

export const edit = (button) => pressAndGo(button, "own", { seat: button.dataset.editSeat });

export function bring({ dataset: { library: purpose, seat = "" } }) {
  // A retry after a lost reply must not add the piece twice.
  const id = newId();
  choose(TITLES[purpose], "library", { purpose, seat }, async (source, fields) => {
    const reply = await ask("library", new URLSearchParams({ ...fields, purpose, seat, source, id }));
    return reply?.ok ? "" : (reply?.text ?? OFFLINE);
  });
}
