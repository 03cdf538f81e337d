// The stylesheet of the odds and the saved rolls, which a table's first load does without.

const href = new URL("../../../css/dice-tray.css", import.meta.url);
const link = Object.assign(document.createElement("link"), { rel: "stylesheet", href });

export const styled = new Promise((resolve) => {
  link.onload = resolve;
  link.onerror = resolve;
  document.head.append(link);
});
