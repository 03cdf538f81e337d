// The editor of one thing in a library. The server draws it and checks it; this sends what is typed and clicked.

import { keyOf } from "../help/keys.js";
import { all, ask, byId, OFFLINE, on, onClick, toast } from "../page.js";
import { choose, pressAndGo } from "./choices.js";
import { resume, save, settled, typedAt, undo, waitsFor } from "./saving.js";

const editor = () => byId("editor").dataset;
const put = (values) => save({ do: "put", values });
const READERS = {
  flag: (input) => input.checked,
  choice: (select) => JSON.parse(select.value),
  ticks: (group) => all(":checked", group).map((box) => box.value),
  tally: (group) =>
    all("input", group).flatMap(({ name, value }) => Array(Math.max(0, Math.min(21, value | 0))).fill(name)),
};
let shownAt = editor().at;

function locate(at, from = 0) {
  const query = new URLSearchParams(location.search);
  for (const [name, value] of Object.entries({ at, from })) {
    if (value) query.set(name, value);
    else query.delete(name);
  }
  history.pushState(null, "", query.size ? `?${query}` : location.pathname);
}

function focus(element) {
  element?.focus({ preventScroll: true });
  element?.select?.();
  element?.scrollIntoView({ block: "nearest" });
}

/** A touched control ignores its attributes, so one that is not being edited is set by hand. */
function resetControls() {
  for (const control of all("#editor [data-sends] input, #editor [data-sends]:not(fieldset)")) {
    const typing = control === document.activeElement && control.matches("textarea, input:not([type=checkbox])");
    const { at } = control.closest("[data-sends]").dataset;
    // The redraw has put an older text back, which a + or − button would then count from.
    if (!typing && typedAt(at) !== undefined) control.value = typedAt(at);
    if (typing || waitsFor(at)) continue;
    if (control.type === "checkbox") control.checked = control.defaultChecked;
    else if (control.options) for (const option of control.options) option.selected = option.defaultSelected;
    else control.value = control.dataset.value ?? control.defaultValue;
  }
}

async function showMap() {
  if (!byId("map-editor")) return;
  const [mapEditor, game] = await Promise.all([
    import("./map/editor.js"),
    import(`../../${editor().ruleset}/editor.js`),
  ]);
  if (byId("map-editor")) mapEditor.show(game);
}

async function add(at, source, more) {
  const reply = await save({ do: "add", at, source }, more);
  if (reply.problem) return reply.problem;
  if (editor().at !== (new URLSearchParams(location.search).get("at") ?? "")) locate(editor().at);
  const holder = editor().at === reply.added ? byId(`page-${reply.added}`) : byId(`thing-${reply.added}`);
  // The dialog gives the focus back as it closes.
  setTimeout(
    () => document.activeElement.matches("input, textarea") || focus(holder?.querySelector("input, select, a")),
  );
  return "";
}

document.addEventListener("input", ({ target }) => {
  const control = target.closest("[data-sends]");
  const { sends, at } = control?.dataset ?? {};
  if (sends === "text") save({ do: "type", at, text: control.value.toWellFormed() });
  else if (sends) put({ [at]: READERS[sends](control) });
});
document.addEventListener("keydown", (event) => {
  const typing = event.target.matches("input, textarea");
  if ((event.ctrlKey || event.metaKey) && keyOf(event) === "z" && !event.shiftKey && !typing) undo();
});

onClick("[data-go]", async ({ dataset: { go, from, field } }, event) => {
  event.preventDefault();
  await settled();
  locate(go, from);
  await save();
  if (field) focus(byId(`f-${field}`));
});
onClick("[data-put]", (button) => {
  button.closest("details")?.removeAttribute("open");
  put(JSON.parse(button.dataset.put));
});
// The second click of a double click would remove whatever has moved up into the first one's place.
onClick("[data-do]", ({ dataset }, event) => event.detail < 2 && save({ do: dataset.do, at: dataset.for }));
onClick("[data-add]", ({ dataset }, event) => event.detail < 2 && add(dataset.add, ""));
onClick("[data-choose]", (button) => {
  const [at, title] = [button.dataset.choose, button.getAttribute("aria-label") ?? button.textContent];
  choose(title, "choices", { for: at }, (source) => add(at, source, { quiet: true }));
});
onClick("[data-post]", async (button) => {
  const { post, fields = "{}" } = button.dataset;
  await settled();
  pressAndGo(button, post, JSON.parse(fields));
});
onClick("[data-keep]", async (button) => {
  await settled();
  const reply = await ask("keep", new URLSearchParams({ at: button.dataset.keep }));
  byId("toast").toggleAttribute("data-ui-good", Boolean(reply?.ok));
  toast(reply?.text ?? OFFLINE);
});
onClick("[data-step]", (button) => {
  const input = button.parentElement.querySelector("input");
  input.value = Math.max(0, (input.value | 0) + Number(button.dataset.step));
  input.dispatchEvent(new Event("input", { bubbles: true }));
});
onClick("[data-print]", () => window.print());
onClick("#undo", undo);
window.addEventListener("popstate", () => save());

on("toast", (sentence) => sentence || byId("toast").removeAttribute("data-ui-good"));
on("redrawn", () => {
  resetControls();
  showMap();
  if (editor().at === shownAt) return;
  shownAt = editor().at;
  window.scrollTo(0, 0);
  byId("title").focus({ preventScroll: true });
});
showMap();
resume();
if (editor().fresh) focus(document.querySelector(".sheet-of-controls input"));
