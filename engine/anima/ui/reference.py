"""The traits in the data files, as the rules reference, the sheet and the GM's forms list them."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from engine.anima.data.catalogue import POWER_LIST, WEAKNESS_LIST, WEAPON_EFFECT_LIST, Listing
from engine.anima.data.goals import READY_GOALS
from engine.anima.data.powers import LISTED_WITH, POWER_TRAITS
from engine.anima.data.tables import TEMPLATE_ENTRIES, TEMPLATES
from engine.anima.data.traits import CONDITIONS, PASSIONS, WEAKNESSES, WEAPON_RULES, offering
from engine.anima.messages.goals import EFFECTS, GoalText
from engine.anima.messages.terms import KINDS
from engine.anima.model.content import Power
from engine.anima.model.hooks import ChoiceVerb
from engine.anima.model.trait_ids import CONDITION_IDS
from engine.anima.rules import designs, powers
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
    # Both are our defaults.
    ruling: Words = ""
    notes: Words = ""


_REPEATS = {
    "each": _("It can be taken again, with another choice."),
    "twice": _("It can be taken twice."),
    "freely": _("It can be taken any number of times."),
}


def _entries(book: TraitBook, ids: Iterable[str]) -> dict[str, Entry]:
    return {trait_id: _entry(book, trait_id) for trait_id in ids}


def _entry(book: TraitBook, trait_id: str) -> Entry:
    texts, summary = book.texts[trait_id], book.text(trait_id)
    rule, ruling = texts.get("reference", summary), texts.get("ruling", "")
    return Entry(trait_id, book.names[trait_id], summary, rule, ruling, book[trait_id].source)


def _power_rows() -> Iterator[PowerRow]:
    rows: dict[str, list[Listing[Power]]] = {}
    for listing in POWER_LIST.values():
        rows.setdefault(LISTED_WITH[listing.first.id], []).append(listing)
    for head, listings in rows.items():
        first = listings[0]
        ids = tuple(power_id for listing in listings for power_id in listing.variant_ids)
        names = joined(", ", (listing.name for listing in listings))
        notes = joined(" ", _notes(first))
        yield PowerRow(ids, names, _cost(first.first), first.rule, first.source == "default", first.ruling, notes)
        texts = POWER_TRAITS.texts[head]
        if "option" in texts:
            option = first.first.options[0]
            yield PowerRow((), texts.get("option_name", option.name), f"+{option.cost}", texts["option"], is_ours=True)


def _notes(listing: Listing[Power]) -> Iterator[Words]:
    """Who may take it, and how often."""
    if listing.needs:
        yield _("It needs {power}.", power=POWER_LIST[listing.needs].name)
    if listing.repeats:
        yield _REPEATS[listing.repeats]


def _template_rows() -> Iterator[tuple[str, Words, Words, designs.Row]]:
    for template in TEMPLATES:
        kind = KINDS[TEMPLATE_ENTRIES[template]["kind"]]
        yield template, TEMPLATES.names[template], kind, designs.template_row((), template)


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
    "other_weaknesses": [each for each in WEAKNESS_LIST.values() if each.id not in _EXPLOITABLE],
    "weapon_effects": list(WEAPON_EFFECT_LIST.values()),
    "templates": list(_template_rows()),
    "eidolon_levels": [(each, designs.level_row((), each.level)) for each in designs.ready_eidolons().values()],
    "kinds": KINDS,
    "powers": list(_power_rows()),
    # Of every trait that the log may name.
    "names": {**CONDITIONS.names, **PASSIONS.names, **WEAKNESSES.names, **POWER_TRAITS.names, **WEAPON_RULES.names},
}
