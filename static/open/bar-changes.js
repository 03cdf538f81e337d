// Shows how much a bar has changed, on its token. The page has only the bars that its viewer may see.
import { all, on } from "../js/page.js";

/** The bars by their token and their name. A token that is renumbered counts as another. */
function readBars() {
  const bars = new Map();
  for (const bar of all("#tokens [data-bar]")) {
    const token = bar.closest(".token");
    const [value, maximum] = bar.querySelector("text").textContent.split("/");
    bars.set(JSON.stringify([token.id, token.getAttribute("aria-label"), bar.dataset.bar, maximum]), {
      bar,
      token,
      value,
    });
  }
  return bars;
}

let seen = readBars();
on("pushed", async (push) => {
  const before = seen;
  seen = readBars();
  const effects = [];
  for (const [key, { bar, token, value }] of push.whole ? [] : seen) {
    const change = value - before.get(key)?.value;
    if (!change) continue;
    const text = `${change > 0 ? "+" : "−"}${Math.abs(change)} ${bar.dataset.bar}`;
    effects.push({ kind: change > 0 ? "heal" : "harm", targets: [token], text });
  }
  if (effects.length) (await import("../js/board/effects.js")).show(effects);
});
