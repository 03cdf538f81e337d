// While any figure can be moved freely, the board says so, and offers the way out.
import { _ } from "../js/messages.js";
import { byId, on } from "../js/page.js";

const button = Object.assign(document.createElement("button"), { id: "stop-free-hand", className: "primary small" });
button.textContent = _("Moving any figure freely. Stop");
Object.assign(button.style, { position: "fixed", zIndex: 5, translate: "-50%" });
const field = byId("field");

export function show() {
  const { x, y, width } = field.getBoundingClientRect();
  button.hidden = !(byId("move-freely")?.checked && width);
  Object.assign(button.style, { left: `${x + width / 2}px`, top: `${y + 64}px` });
}

function stop() {
  if (byId("move-freely")) byId("move-freely").checked = false;
  show();
}

button.addEventListener("click", stop);
document.addEventListener("keydown", (event) => event.key === "Escape" && stop());
new ResizeObserver(show).observe(field);
on("pushed", show);
document.body.append(button);
