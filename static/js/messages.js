// Marks text for translation. Each {name} in a text stands for that value.
// In another language, the server replaces each marked text, and sends messages-translated.js in place of this file.

const filled = (text, values = {}) => text.replace(/\{(\w+)\}/g, (whole, name) => values[name] ?? whole);

export const _ = filled;

/** For a text whose wording depends on the number {n}. */
export const n_ = (one, many, n, values) => filled(n === 1 ? one : many, { n, ...values });

/** For English that has two senses. The context names this one, and only translators see it. */
export const p_ = (_context, text, values) => filled(text, values);
