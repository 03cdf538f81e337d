// What the sheet and the quick menu share: fields that save by themselves, and pickers.
import { announce, on, onClick } from "../../js/page.js";
import { send } from "../../js/table/sending.js";
import "./rolls.js";

const stylesheets = ["./panels.css", "../../css/dice-tray.css"].map((path) => new URL(path, import.meta.url));
export const styled = Promise.all(stylesheets.map(load));
// Those that have been sent as they stand. Enter sends a field, and leaving it must not send it again.
const sent = new WeakSet();

function load(href) {
  return new Promise((resolve) => {
    const link = Object.assign(document.createElement("link"), { rel: "stylesheet", href });
    link.onload = resolve;
    link.onerror = resolve;
    document.head.append(link);
  });
}

const savesItself = (field) => field.form?.hasAttribute("data-saves");

function save(field) {
  if (sent.has(field) || !field.form.reportValidity()) return;
  sent.add(field);
  field.form.requestSubmit();
}

document.addEventListener("input", ({ target }) => sent.delete(target));
document.addEventListener("change", ({ target }) => savesItself(target) && save(target));
document.addEventListener("keydown", (event) => {
  const field = event.target;
  if (!savesItself(field) || !field.matches("input") || event.defaultPrevented) return;
  if (event.key === "Enter") {
    event.preventDefault();
    // After a refusal or a lost connection, Enter tries again.
    if (!field.form.matches(".htmx-request") && field.form.hasAttribute("data-ui-drafted")) {
      sent.delete(field);
      save(field);
    }
  } else if (event.key === "Escape") {
    field.form.reset();
  }
});
document.addEventListener("focusin", ({ target }) => target.matches("[data-selects]") && target.select());

/** A redraw leaves alone the field that has the focus. Unless it is being edited, it must show the table's value. */
function refresh() {
  const field = document.activeElement;
  if (!savesItself(field) || field.form.hasAttribute("data-ui-drafted") || !("defaultValue" in field)) return;
  const isStale = field.value !== field.defaultValue;
  if (isStale) field.value = field.defaultValue;
  // So that the next thing typed takes its place.
  if (field.matches("[data-selects]") && (isStale || sent.has(field))) field.select();
}
on("drawn", () => setTimeout(refresh));

export const tokensOf = (element) => element.closest("[data-tokens]").dataset.tokens;

onClick("[data-picks]", (button) => {
  const { form } = button;
  const lasting = form ? { turns: Number(form.elements.turns.value) } : {};
  send({ ...JSON.parse(button.dataset.picks), ...lasting, tokens: tokensOf(button).split(" ") });
  form?.reset();
  announce("picked", button);
});
on("sent", (form) => {
  if (!form.matches(".marker-form")) return;
  form.reset();
  announce("picked", form);
});
