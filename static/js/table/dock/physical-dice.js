// Tapping a face adds it to the real dice being typed.
import { keep } from "../../forms/form-drafts.js";
import { onClick } from "../../page.js";

onClick("[data-face-typed]", (button) => {
  const { faces } = button.form.elements;
  faces.value = `${faces.value} ${button.dataset.faceTyped}`.trim();
  keep(button.form);
});
