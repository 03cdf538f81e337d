// A picture that is pasted or dropped goes to the nearest field that takes one, as if it had been chosen there.
import { all } from "../page.js";

const FIELD = 'input[type="file"][accept*="image/"]';
// A picture that lands in one of these never goes to a field outside it.
const PANEL = "dialog, #campaign, .token-sheet, [data-panel], .board-slot, .dock";

const fieldsIn = (element) => all(FIELD, element).filter((field) => field.closest("label").offsetParent);

function fieldNear(element) {
  for (let around = element; around instanceof Element; around = around.parentElement) {
    const [field] = fieldsIn(around);
    if (field || around.matches(PANEL)) return field;
  }
}

function give(event, field, { files }) {
  const pictures = [...files].filter(({ type }) => type.startsWith("image/"));
  // The field's own check names what is wrong with any other file that is dropped on it.
  const given = pictures.length || event.type === "paste" ? pictures : [...files];
  if (!field || !given.length) return;
  event.preventDefault();
  event.stopPropagation();
  if (field.disabled) return;
  const chosen = new DataTransfer();
  for (const file of field.multiple ? given : given.slice(0, 1)) chosen.items.add(file);
  field.files = chosen.files;
  field.dispatchEvent(new Event("change", { bubbles: true }));
}

function pasted(event) {
  const focus = document.activeElement;
  // Cells that are copied from a spreadsheet come as a picture too.
  if (focus.matches("input, textarea") && event.clipboardData.getData("text/plain")) return;
  // A button that opened a sheet keeps the focus, though it is on the board.
  give(event, fieldNear(focus.matches("[data-sheet]") ? document.body : focus), event.clipboardData);
}

function draggedOver(event) {
  if (event.dataTransfer.types.includes("Files") && fieldNear(event.target)) event.preventDefault();
}

window.addEventListener("paste", pasted, true);
window.addEventListener("dragover", draggedOver, true);
window.addEventListener("drop", (event) => give(event, fieldNear(event.target), event.dataTransfer), true);
