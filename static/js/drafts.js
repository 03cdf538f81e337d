// Half-typed text outlives a reload.
import { all, memory, on } from "./page.js";

function keep(input) {
  if (input.matches("[data-draft]")) memory.set(input.id, input.value);
}

function restore() {
  for (const input of all("[data-draft]:not([data-ui-restored])")) {
    input.value ||= memory.get(input.id) ?? "";
    input.toggleAttribute("data-ui-restored", true);
  }
}

document.addEventListener("input", (event) => keep(event.target));
on("edited", keep);
on("drawn", restore);
restore();
