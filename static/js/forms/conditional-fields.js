// Shows a field marked data-when="name=a b" only while its form's `name` is a or b.
import { all, on } from "../page.js";
import "./form-drafts.js";

function update() {
  for (const field of all("[data-when]")) {
    const [name, values] = field.dataset.when.split("=");
    const value = field.closest("form").elements[name].value;
    field.toggleAttribute("data-ui-hidden", !values.split(" ").includes(value));
  }
}

document.addEventListener("change", update);
on("drawn", update);
update();
