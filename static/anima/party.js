// A suggestion for a trait or a skill goes into the first empty field of its group. A second tap takes it out.
import { all, on, onClick } from "../js/page.js";

const fieldsOf = (suggestion) => all("input", suggestion.closest("fieldset"));
const holderOf = (suggestion) => fieldsOf(suggestion).find((field) => field.value === suggestion.textContent);

function markTaken() {
  for (const each of all("[data-suggestion]")) each.toggleAttribute("data-ui-on", Boolean(holderOf(each)));
}

onClick("[data-suggestion]", (suggestion) => {
  const [fields, holder] = [fieldsOf(suggestion), holderOf(suggestion)];
  const field = holder ?? fields.find((each) => !each.value.trim()) ?? fields.at(-1);
  field.value = holder ? "" : suggestion.textContent;
  field.dispatchEvent(new Event("input", { bubbles: true }));
});

document.addEventListener("input", markTaken);
on("drawn", markTaken);
on("campaign-opened", markTaken);
