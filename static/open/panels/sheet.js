// A token's sheet: its pickers and its charts.
import { all, ask, morph, OFFLINE, on, onClick, toast } from "../../js/page.js";
import { tokensOf } from "./fields.js";
import { showOdds } from "./rolls.js";

async function fetchPicker(fold) {
  const asked = { part: fold.dataset.fetches, tokens: tokensOf(fold), sheet: "" };
  const reply = await ask("menu", new URLSearchParams(asked));
  if (reply?.ok) morph(fold.lastElementChild, reply.text);
  else toast(reply?.text ?? OFFLINE);
}

function chart(fold) {
  showOdds(fold.querySelector(".odds-slot"), tokensOf(fold), fold.querySelector("[name=dice]").value);
}

document.addEventListener(
  "toggle",
  ({ target: fold }) => {
    if (fold.open && fold.matches("[data-fetches]")) fetchPicker(fold);
    if (fold.open && fold.matches("[data-charts]")) chart(fold);
  },
  true,
);
document.addEventListener("input", ({ target }) => {
  if (target.matches("[data-charts] [name=dice]")) chart(target.closest("details"));
});
on("sent", (form) => form.closest("[data-charts]") && chart(form.closest("details")));
on("picked", (picker) => {
  const fold = picker.closest("[data-fetches]");
  if (!fold) return;
  fold.open = false;
  fold.firstElementChild.focus();
});

// A chart of odds that have since changed must not stay open.
on("answered", ({ command }) => {
  if (!command.type.endsWith("_number")) return;
  for (const fold of all(".roll-row > details[open]")) fold.open = false;
});

onClick("[data-inserts]", (button) => {
  const field = button.form.elements.dice;
  const before = field.value.trim() || "d20";
  field.value = `${before}${/[-+*/(,<>=]$/.test(before) ? "" : "+"}${button.dataset.inserts}`;
  field.dispatchEvent(new Event("input", { bubbles: true }));
});

// One may have been opened while this script was loading.
for (const fold of all("[data-fetches][open]")) fetchPicker(fold);
