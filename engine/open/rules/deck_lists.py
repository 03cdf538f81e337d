"""A deck's cards as a list that a person types."""

from collections.abc import Sequence
from itertools import groupby

from engine.api import sample_text
from engine.open.messages.refusals import Refused
from engine.open.model.cards import MAX_CARDS, Card
from engine.open.rules import lists


def read(typed: str, earlier: Sequence[Card] = ()) -> tuple[Card, ...]:
    """A card keeps the picture that it had among the `earlier` ones, even if it is renamed where it stands."""
    names: list[str] = []
    for line in lists.without_column_names(lists.lines_of(typed)[1]):
        count, name = lists.counted(line)
        if len(names) + count > MAX_CARDS:
            raise line.refusal(Refused.too_many_cards(MAX_CARDS))
        names += [name] * count

    pictures = {card.name: card.picture for card in earlier}
    if len(names) != len(earlier):
        return tuple(Card(name, pictures.get(name, "")) for name in names)
    cards = []
    for name, old in zip(names, earlier, strict=True):
        is_same_card = name == old.name or (name not in pictures and old.name not in names)
        cards.append(Card(name, old.picture if is_same_card else pictures.get(name, "")))
    return tuple(cards)


def written(cards: Sequence[Card]) -> str:
    """What `read` reads back."""
    return "\n".join(
        lists.with_count(len(list(same)), name) for name, same in groupby(sample_text(card.name) for card in cards)
    )
