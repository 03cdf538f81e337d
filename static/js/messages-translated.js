// Served as messages.js to a page that is not in English. webapp/i18n/scripts.py has translated each call's texts.

// The server fills this in, from webapp/i18n/grammar.py, which also explains the marks around each value.
const GRAMMAR = [];
const language = document.documentElement.lang;
const plurals = new Intl.PluralRules(language);

const decimal = (number) => String(number).replace(".", (0.5).toLocaleString(language)[1]);

const placed = (value) => `\ufdd0${typeof value === "number" ? decimal(value) : value}\ufdd1`;

export function _(text, values = {}) {
  let sentence = text.replace(/\{(\w+)\}/g, (whole, name) => placed(values[name] ?? whole));
  for (const [pattern, words] of GRAMMAR) sentence = sentence.replace(new RegExp(pattern, "g"), `$1${words}$2`);
  return sentence.replace(/[\ufdd0\ufdd1]/g, "");
}

export const n_ = (forms, n, values) => _(forms[plurals.select(n)] ?? forms.other ?? forms.many, { n, ...values });

export const p_ = _;
