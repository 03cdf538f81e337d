// A few lines beside the table about whatever is pointed at, or else the selected figure.
import { byId } from "../js/page.js";

const element = (tag, textContent) => Object.assign(document.createElement(tag), { textContent });

export function brief(subject) {
  const { lines, about } = subject?.dataset ?? {};
  const heading = lines ? [element("strong", subject.getAttribute("aria-label"))] : [];
  const rest = lines ? JSON.parse(lines) : about ? [about] : [];
  byId("brief").replaceChildren(...heading, ...rest.map((line) => element("span", line)));
}
