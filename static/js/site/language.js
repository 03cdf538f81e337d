// Changes a page's language by reloading it where it stands, and puts back what was typed.
// A table needs none of this, since it keeps its own drafts and layout.

const KEY = `language ${location.href}`;
const FIELDS = "select, textarea, input:not([type=hidden], [type=file], [type=password])";

const isBox = (field) => field.type === "checkbox" || field.type === "radio";
const propertyOf = (field) => (isBox(field) ? "checked" : "value");
const fields = () => [...document.querySelectorAll(FIELDS)];
const edited = new Set();

function keep() {
  const typed = fields().flatMap((field, place) =>
    edited.has(field) ? [[place, field.name, field[propertyOf(field)]]] : [],
  );
  sessionStorage.setItem(KEY, JSON.stringify(typed));
}

function restore() {
  const typed = JSON.parse(sessionStorage.getItem(KEY)) ?? [];
  sessionStorage.removeItem(KEY);
  for (const [place, name, value] of typed) {
    const field = fields()[place];
    if (field?.name !== name) continue;
    edited.add(field);
    if (field[propertyOf(field)] === value) continue;
    field[propertyOf(field)] = value;
    field.dispatchEvent(new Event("input", { bubbles: true }));
  }
}

/** Storage may be blocked, and the language changes without it. */
function attempt(work) {
  try {
    work();
  } catch {}
}

document.addEventListener("input", (event) => edited.add(event.target), true);
document.querySelector("form.languages")?.addEventListener("submit", async (event) => {
  event.preventDefault();
  const body = new URLSearchParams({ language: event.submitter.value });
  await fetch(event.target.action, { method: "POST", body, redirect: "manual" });
  attempt(keep);
  location.reload();
});
attempt(restore);
