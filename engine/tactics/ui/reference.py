"""What the rules reference, the sheet and the log read from the game's data."""

from types import MappingProxyType
from typing import NamedTuple

from engine.api import Words
from engine.tactics.data import classes, samples, traits
from engine.tactics.model.hooks import Permission
from engine.tactics.model.numbers import Numbers
from engine.tactics.rules.offers import describe


class ConditionEntry(NamedTuple):
    id: str
    name: Words
    meaning: Words
    rule: Words


def _entry(condition: str) -> ConditionEntry:
    meaning = traits.meaning(condition)
    rule = traits.own_text(condition, traits.RULE) or meaning
    return ConditionEntry(condition, traits.name(condition), meaning, rule)


def _stops_channeling(condition: str) -> bool:
    return traits.TRAITS.held([condition]).forbids(Permission.CHANNEL) is not None


CHARTS = MappingProxyType(
    {
        "conditions": tuple(map(_entry, traits.CONDITIONS)),
        "boons": traits.BOONS,
        "stop_channeling": tuple(map(traits.name, filter(_stops_channeling, traits.CONDITIONS))),
        "name_of": traits.name,
        "lost_turns": {condition: traits.own_text(condition, traits.LOST_TURN) for condition in traits.CONDITIONS},
        "classes": tuple(classes.CLASSES.values()),
        "campaign": Numbers(),
        "prices": [(classes.ITEMS[item].name, price) for item, price in classes.PRICES.items()],
        "samples": [(sample, describe.summary(sample, tier=1)) for sample in (*samples.ABILITIES, *samples.ITEMS)],
    }
)
