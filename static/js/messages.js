// Marks text for translation, as the server's gettext does. Each {name} in a text stands for that value.
const catalogue = JSON.parse(document.getElementById("catalogue")?.textContent ?? "{}");

const filled = (text, values) => text.replace(/\{(\w+)\}/g, (whole, name) => values[name] ?? whole);

export const _ = (text, values = {}) => filled(catalogue[text] ?? text, values);

/** For a text whose wording depends on the number {n}. */
export function n_(one, many, n, values = {}) {
  const form = new Intl.PluralRules(document.documentElement.lang).select(n) === "one" ? 0 : 1;
  return filled((catalogue[one] ?? [one, many])[form], { n, ...values });
}
