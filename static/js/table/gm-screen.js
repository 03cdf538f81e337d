// Opens and closes the GM screen.

import { onKeys } from "../help/keys.js";
import { _ } from "../messages.js";
import { announce, byId, memory, on, onClick } from "../page.js";
import { watchScreen } from "./live.js";

let isOpen = false;

async function show(wanted) {
  if (wanted) announce("column-wanted");
  isOpen = wanted;
  byId("screen-toggle").setAttribute("aria-pressed", wanted);
  memory.set("screen", wanted);
  watchScreen(wanted);
  if (wanted) await import("./gm-numbers.js");
  byId("screen").hidden = !isOpen;
}

onClick("[data-put]", (button) => {
  announce("put", {
    change: JSON.parse(button.dataset.put),
    hint: button.dataset.hint ?? _("Click where {name} goes.", { name: button.dataset.name }),
  });
});
onClick("#screen-toggle", () => show(!isOpen));
for (const elsewhere of ["shown", "board-wanted", "campaign-opened"]) on(elsewhere, () => show(false));
onKeys((key) => key === "g" && show(!isOpen));
show(Boolean(memory.get("screen")));
