// Keeps every form as a draft: the fields that differ from what the server drew.
// A draft is named by its form's id, or by data-draft. A form with data-draft="off" is left alone.

import { _ } from "../messages.js";
import { all, on } from "../page.js";
import { drafts } from "./drafts.js";

const FIELDS = "select, textarea, input:not([readonly], [type=hidden], [type=file], [type=search], [type=password])";
const CHANGED_ELSEWHERE = _("This was changed elsewhere while you were editing it. Yours would replace that version.");

const nameOf = (form) => `form ${form.dataset.draft ?? form.getAttribute("id")}`;
const isKept = (form) => form && form.dataset.draft !== "off";
const isBox = (field) => field.type === "checkbox" || field.type === "radio";
const isText = (field) => !isBox(field) && !field.options;
const typedIn = (field) => (isBox(field) ? field.checked : field.value);

function drawnIn(field) {
  if (isBox(field)) return field.defaultChecked;
  if (isText(field)) return field.defaultValue;
  const options = [...field.options];
  return (options.find((option) => option.defaultSelected) ?? options[0])?.value ?? "";
}

function put(field, value) {
  const property = isBox(field) ? "checked" : "value";
  // Setting the same text again would move the caret.
  if (field[property] !== value) field[property] = value;
}

/** By a key that outlasts a redraw. Several fields may share a name. */
function fieldsOf(form) {
  const fields = new Map();
  for (const field of all(FIELDS, form)) {
    let key = isBox(field) ? `${field.name}=${field.value}` : field.name || field.id;
    while (fields.has(key)) key += "+";
    fields.set(key, field);
  }
  return fields;
}

/** Each has its `value`, and the `base` that the server showed when the edit began. */
function changesIn(form) {
  const earlier = drafts.get(nameOf(form)) ?? {};
  const changes = {};
  for (const [key, field] of fieldsOf(form)) {
    const changed = typedIn(field) !== drawnIn(field) && (field.type !== "radio" || field.checked);
    if (changed) changes[key] = { value: typedIn(field), base: earlier[key]?.base ?? drawnIn(field) };
  }
  return changes;
}

function store(form, changes) {
  if (Object.keys(changes).length) drafts.set(nameOf(form), changes, form.closest(".dock") ? form.id : undefined);
  else drafts.discard(nameOf(form));
  mark(form);
}

/** By the form's id, or its data-draft. */
export const hasDraft = (name) => Boolean(drafts.get(`form ${name}`));

/** For a script that has changed a field, which fires no input event. */
export function keep(form) {
  if (isKept(form)) store(form, changesIn(form));
}

export function restore(form) {
  const draft = drafts.get(nameOf(form));
  for (const [key, field] of draft ? fieldsOf(form) : []) {
    if (!draft[key] || field.disabled) continue;
    put(field, draft[key].value);
    if (field.options && field.selectedIndex < 0) put(field, drawnIn(field));
  }
  mark(form);
}

function mark(form) {
  const draft = drafts.get(nameOf(form));
  form.toggleAttribute("data-ui-drafted", Boolean(draft));
  const overtaken = ([key, field]) =>
    isText(field) && draft[key] && ![draft[key].base, draft[key].value].includes(drawnIn(field));
  const stale = draft && [...fieldsOf(form)].some(overtaken);
  const warning = form.querySelector(".stale-draft");
  if (!stale) warning?.remove();
  // It goes above the row that holds the form's last button, to be read before that is pressed.
  else if (!warning) {
    const buttons = [...form.children].findLast((row) => row.matches("button, :has(button)"));
    form.insertBefore(staleWarning(), buttons ?? null);
  }
}

function staleWarning() {
  const warning = Object.assign(document.createElement("p"), { className: "notice stale-draft", role: "alert" });
  const button = Object.assign(document.createElement("button"), { type: "reset", textContent: _("Use that version") });
  warning.append(CHANGED_ELSEWHERE, button);
  return warning;
}

/** Call it as a form is sent, and what it returns once the server has that. Later typing stays a draft. */
export function sending(form) {
  if (!isKept(form)) return () => {};
  const [name, sent] = [nameOf(form), changesIn(form)];
  return () => {
    const shown = form.isConnected && nameOf(form) === name;
    if (!shown) return drafts.discard(name);
    const left = changesIn(form);
    for (const [key, field] of fieldsOf(form)) {
      if (!left[key] || !sent[key]) continue;
      const editedSince = left[key].value !== sent[key].value;
      const clears = isText(field) && form.hasAttribute("data-clears");
      if (!editedSince) delete left[key];
      if (!editedSince && clears) put(field, drawnIn(field));
      if (editedSince && !clears) left[key].base = sent[key].value;
    }
    store(form, left);
  };
}

/** Call it as a form leaves the page. Its draft stays if the next page with drafts is this one again. */
export const leaving = (form) => drafts.discardOnArrival(nameOf(form));

function start(form) {
  // Something may have been typed while this script was still loading.
  store(form, { ...drafts.get(nameOf(form)), ...changesIn(form) });
  restore(form);
  // A choice that came back must not be sent unseen.
  for (const [key, field] of fieldsOf(form)) {
    const fold = field.closest("details");
    if (fold && drafts.get(nameOf(form))?.[key]) fold.open = true;
  }
}

const keptForms = () => all("form").filter(isKept);

document.addEventListener("input", (event) => keep(event.target.form), true);
document.addEventListener("reset", (event) => isKept(event.target) && store(event.target, {}));
window.addEventListener("submit", ({ target: form, defaultPrevented }) => {
  if (!defaultPrevented && form.method === "post") leaving(form);
});
on("drawn", () => keptForms().forEach(restore));
keptForms().forEach(start);
