// Tapping a face adds it to the real dice being typed.
import { keep } from "../../forms/form-drafts.js";

export function type(button) {
  const { faces } = button.form.elements;
  faces.value = `${faces.value} ${button.dataset.faceTyped}`.trim();
  keep(button.form);
}
