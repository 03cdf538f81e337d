// Works out a shuffle again from the key in the log, here in the browser. docs/open-table.md gives the method.
import { _, n_ } from "../../js/messages.js";
import { all, byId } from "../../js/page.js";
import { sha256 } from "../../vendor/js-sha256/sha256.min.js";

/** The facts that the log's lines hold in this attribute, without those that were undone. */
function logged(attribute) {
  const lines = all(`.entry:not(.undone) [${attribute}]`, byId("log"));
  return lines.map((line) => JSON.parse(line.getAttribute(attribute)));
}

function isInOrder({ key, cut, order }) {
  const hashes = order.map(([card]) => sha256(`${key}:${cut.join(",")}:${card}`));
  return hashes.every((hash, place) => place === 0 || hashes[place - 1] < hash);
}

/** The log may not reach back to the first draw. Of another's draw, it has only the count. */
function areFromTheTop(draws, order, start) {
  let next = start;
  for (const { after, count, cards } of draws) {
    if (after !== next || cards.some((name, n) => name !== order[after + n]?.[1])) return false;
    next += count;
  }
  return true;
}

export function verdict(deck) {
  const shown = logged("data-key-shown").findLast((each) => each.deck === deck);
  if (!shown) return _("The log has no key for this deck yet. The GM can show one when the cards are gathered.");
  const ofThisShuffle = ({ promise }) => promise === shown.promise;
  const [shuffled] = logged("data-shuffled").filter(ofThisShuffle);
  const draws = logged("data-cards-drawn").filter(ofThisShuffle);

  if (sha256(shown.key) !== shown.promise) return _("The key is not the one whose hash was shown.");
  const isAsLogged = !shuffled || (`${shuffled.cut}` === `${shown.cut}` && shuffled.count === shown.order.length);
  if (!isAsLogged || !isInOrder(shown)) return _("The key and the cut give another order than the one shown.");
  if (!areFromTheTop(draws, shown.order, shuffled ? 0 : draws[0]?.after)) {
    return _("A card that was drawn was not the top one.");
  }

  const seen = draws.reduce((sum, { cards }) => sum + cards.length, 0);
  const sentences = [_("This browser worked out the same order from the key and the cut.")];
  if (seen) {
    sentences.push(
      n_(
        "The {n} card that you saw drawn was the top one.",
        "The {n} cards that you saw drawn came from the top.",
        seen,
      ),
    );
  }
  if (!shuffled) {
    const values = { promise: shown.promise, cut: shown.cut.join(", ") };
    sentences.push(
      _("Your log does not reach back to that shuffle. Its hash was {promise}, and its cut {cut}.", values),
    );
  }
  return sentences.join(" ");
}
