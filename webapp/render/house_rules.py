"""What a table's pages show of its house rules."""

from typing import Any

from engine.core.game.viewer import Viewer
from engine.core.house.books import TableTraits
from engine.core.house.contract import House
from engine.core.house.data import HouseRule


def listing(table: TableTraits) -> list[dict[str, object]]:
    return [entry(table, rule) for rule in table.rules]


def entry(table: TableTraits, rule: HouseRule) -> dict[str, object]:
    book, wording = table.catalogue.book(rule.book), table.wording(rule)
    return {
        "rule": rule,
        "name": table.name(rule),
        "takes_x": wording.trait.rated or wording.trait.worded,
        "is_new": table.is_new(rule),
        "kind": book.kinds.get(rule.kind, ""),
        "term": book.term_prefix + rule.id,
        "text": rule.text.replace("{X}", "X"),
        "effects": [wording.sentence(effect) for effect in wording.trait.effects],
    }


def on_a_sheet(house: House[Any], view: Any, viewer: Viewer, piece: str) -> dict[str, object]:
    """The names on a piece that have no rule, and the table's own rules, which can be given to it."""
    state = house.known(view)
    table = house.traits(state)
    own = [rule for rule in table.rules if table.is_new(rule)] if viewer.amends else []
    return {
        "piece": piece,
        "amends": viewer.amends,
        "mode": "gm" if viewer.gm else "play",
        "reminders": list(dict.fromkeys(house.reminders(state, piece))),
        "givable": [
            (rule, house.holds(state, piece, rule), house.catalogue.book(rule.book).asked_for(rule)) for rule in own
        ],
    }
