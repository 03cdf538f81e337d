"""The traits in the data files, as the rules reference, the sheet and the GM's forms list them."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from engine.anima.data.goals import READY_GOALS
from engine.anima.data.powers import LISTED_WITH, POWER_TRAITS, POWERS
from engine.anima.data.traits import CONDITIONS, PASSIONS, WEAKNESSES, offering
from engine.anima.messages.goals import EFFECTS, GoalText
from engine.anima.model.content import Power
from engine.anima.model.hooks import ChoiceVerb
from engine.anima.model.trait_ids import CONDITION_IDS
from engine.anima.rules import powers
from engine.anima.rules.goal_words import UNNAMED
from engine.api import TraitBook, Words, _, capitalised, joined


@dataclass(frozen=True)
class Entry:
    id: str
    name: Words
    # For a sheet or a button.
    summary: Words
    # For the reference, where our ruling on any doubtful point follows it.
    rule: Words
    ruling: Words
    source: str


@dataclass(frozen=True)
class PowerRow:
    """Powers that differ only in a detail share a row."""

    ids: tuple[str, ...]
    names: Words
    cost: Words
    rule: Words
    is_ours: bool


def _entries(book: TraitBook, ids: Iterable[str]) -> dict[str, Entry]:
    return {trait_id: _entry(book, trait_id) for trait_id in ids}


def _entry(book: TraitBook, trait_id: str) -> Entry:
    texts, summary = book.texts[trait_id], book.text(trait_id)
    rule, ruling = texts.get("reference", summary), texts.get("ruling", "")
    return Entry(trait_id, book.names[trait_id], summary, rule, ruling, book[trait_id].source)


def _power_rows() -> Iterator[PowerRow]:
    for first in dict.fromkeys(LISTED_WITH.values()):
        ids = tuple(power_id for power_id, row in LISTED_WITH.items() if row == first)
        names = joined(", ", (POWER_TRAITS.names[power_id] for power_id in ids))
        entry = _entry(POWER_TRAITS, first)
        yield PowerRow(ids, names, _cost(POWERS[first]), entry.rule, entry.source == "default")
        texts = POWER_TRAITS.texts[first]
        if "option" in texts:
            option = POWERS[first].options[0]
            yield PowerRow((), texts.get("option_name", option.name), f"+{option.cost}", texts["option"], is_ours=True)


def _cost(power: Power) -> Words:
    if power.kind == "passive":
        return _("none")
    if powers.adds_level(power):
        return _("{cost} + level", cost=power.cost)
    return f"{power.cost}+" if powers.has_chosen_cost(power) else str(power.cost)


_EXPLOITABLE = offering(WEAKNESSES, ChoiceVerb.EXPLOIT)

CHARTS: dict[str, object] = {
    "conditions": _entries(CONDITIONS, CONDITIONS),
    # All but Darkness.
    "character_conditions": _entries(CONDITIONS, CONDITION_IDS),
    "condition_choices": [(condition, CONDITIONS.names[condition]) for condition in CONDITION_IDS],
    "goal_effects": list(EFFECTS.items()),
    "goal_whom": [(whom, capitalised(name)) for whom, name in UNNAMED.items() if whom.startswith("@")],
    "goal_guide": GoalText.guide,
    "ready_goals": list(READY_GOALS.values()),
    "passions": _entries(PASSIONS, PASSIONS),
    "picks": {passion: texts["picked"] for passion, texts in PASSIONS.texts.items() if "picked" in texts},
    "exploitable_weaknesses": _entries(WEAKNESSES, _EXPLOITABLE),
    "other_weaknesses": _entries(WEAKNESSES, [weakness for weakness in WEAKNESSES if weakness not in _EXPLOITABLE]),
    "powers": list(_power_rows()),
    # Of every trait that the log may name.
    "names": {**CONDITIONS.names, **PASSIONS.names, **WEAKNESSES.names, **POWER_TRAITS.names},
}
