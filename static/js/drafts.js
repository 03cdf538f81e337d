// Half-typed text, and boxes that were ticked, outlive a reload.
import { all, memory, on } from "./page.js";

function keep(input) {
  if (input.matches("[data-draft]")) memory.set(input.id, input.type === "checkbox" ? input.checked : input.value);
}

function restore() {
  for (const input of all("[data-draft]:not([data-ui-restored])")) {
    if (input.type === "checkbox") input.checked = !input.disabled && (memory.get(input.id) ?? input.checked);
    else input.value ||= memory.get(input.id) ?? "";
    input.toggleAttribute("data-ui-restored", true);
  }
}

document.addEventListener("input", (event) => keep(event.target));
on("edited", keep);
on("drawn", restore);
restore();
