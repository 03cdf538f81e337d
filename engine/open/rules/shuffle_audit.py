"""Checks each shuffle whose key was shown, from the log alone. docs/open-table.md gives the method."""

from collections import defaultdict
from collections.abc import Sequence

from engine.api import Event, Words, _, n_, require
from engine.open.model.cards import Shuffle
from engine.open.model.events import CardsDrawn, KeyShown, Shuffled
from engine.open.rules import shuffling


def audit(events: Sequence[Event]) -> list[Words]:
    shuffles: dict[str, Shuffled] = {}
    draws: defaultdict[str, list[CardsDrawn]] = defaultdict(list)
    checked = set()
    for each in events:
        if shuffled := each.read(Shuffled):
            shuffles[shuffled.promise] = shuffled
        elif drawn := each.read(CardsDrawn):
            draws[drawn.promise].append(drawn)
        elif shown := each.read(KeyShown):
            _check(shown, shuffles.get(shown.promise), draws[shown.promise])
            checked.add(shown.promise)

    lines: list[Words] = []
    if checked:
        lines.append(n_("{n} shuffle matches its key.", "{n} shuffles match their keys.", len(checked)))
    if left := len(shuffles.keys() - checked):
        lines.append(n_("{n} shuffle’s key was not shown.", "{n} shuffles’ keys were not shown.", left))
    return lines


def _check(shown: KeyShown, shuffled: Shuffled | None, draws: list[CardsDrawn]) -> None:
    deck, cards = shown.deck, tuple(card for card, _name in shown.order)
    is_promised = shuffled and shuffling.digest(shown.key) == shuffled.promise
    require(is_promised, _("The key shown for {deck} is not the one that was promised.", deck=deck))

    cut = tuple(face for _sides, face, _counts in shuffled.roll.thrown) if shuffled else ()
    due = shuffling.order_of(Shuffle(shown.key, shown.promise, cut, tuple(set(cards))))
    is_whole = shuffled and shuffled.count == len(cards)
    require(
        is_whole and (cut, due) == (shown.cut, cards), _("The key and the cut give {deck} another order.", deck=deck)
    )

    drawn = [name for draw in draws for name in draw.cards]
    from_the_top = [name for _card, name in shown.order[: len(drawn)]]
    require(drawn == from_the_top, _("A card drawn from {deck} was not the top one.", deck=deck))
