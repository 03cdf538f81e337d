"""What the editor draws for a draft: each effect's controls, its sentence, and what is wrong with it."""

from typing import Any

from engine.core.house import checks
from engine.core.house.books import HouseBook, TableTraits
from engine.core.house.data import MAX_EFFECTS, MAX_FACTS, HouseRule
from engine.core.house.wording import Wording
from engine.core.messages import Words, _
from engine.core.rules.trait_data import (
    RATING,
    AnyEffect,
    ChoiceEffect,
    EventEffect,
    PermissionEffect,
    ValueEffect,
    subject_of,
)
from webapp.house import choices, drafts

Options = dict[str, Words]

_PARTS: Options = {
    "dice": _("the number of dice"),
    "total": _("the total"),
    "success_from": _("the lowest face that succeeds"),
    "reroll_up_to": _("the highest face that is thrown again"),
    "top_from": _("the lowest face that counts as the top face"),
    "fails_up_to": _("the highest face that fails outright"),
    "second_chances": _("second chances"),
}
_GAP = "…"


def form(book: HouseBook, before: TableTraits, draft: HouseRule) -> dict[str, object]:
    table = before.with_rule(draft)
    kind, is_new = book.trait(draft).kind, table.is_new(draft)
    sorts = [sort for sort in drafts.SORTS if any(choices.effects_of_sort(table.vocabulary, book, kind, sort))]
    return {
        "book": book,
        "rule": draft,
        "is_new": is_new,
        "built_text": "" if is_new else book.built_in.text(draft.id),
        "problems": list(checks.heading_problems(table, draft)) if draft.name else [],
        "rows": [_row(book, table, draft, effect) for effect in draft.effects],
        "sorts": sorts if len(draft.effects) < MAX_EFFECTS else [],
    }


def _row(book: HouseBook, table: TableTraits, draft: HouseRule, effect: AnyEffect) -> dict[str, Any]:
    words, wording, sort = table.vocabulary, table.wording(draft), drafts.sort_of(effect)
    labels = {"value": words.values, "roll": words.rolls, "permission": words.permissions, "event": words.events}
    offered = (_subject(each) for each in choices.effects_of_sort(words, book, wording.trait.kind, sort))
    facts = (*checks.facts_for(wording, effect), *effect.when, *effect.unless)
    row = {
        "effect": effect,
        "sort": sort,
        "subject": _subject(effect),
        "subjects": {name: labels.get(sort, words.choices).get(name, name) for name in (*offered, _subject(effect))},
        "facts": {fact: wording.fact(fact) for fact in facts},
        "when": _with_a_blank(effect.when),
        "unless": _with_a_blank(effect.unless),
        "sentence": wording.sentence(effect),
        "problem": checks.effect_problem(table, draft, effect),
    }
    if isinstance(effect, PermissionEffect):
        return row
    own = _value(wording, effect) if isinstance(effect, ValueEffect) else _verb(wording, effect)
    return row | own | _amount(wording, effect)


def _subject(effect: AnyEffect) -> str:
    return effect.of.partition(".")[0] if isinstance(effect, ValueEffect) else subject_of(effect)


def _with_a_blank(facts: tuple[str, ...]) -> tuple[str, ...]:
    return (*facts, "") if len(facts) < MAX_FACTS else facts


def _amount(wording: Wording, effect: ValueEffect | EventEffect | ChoiceEffect) -> dict[str, object]:
    numbers = checks.numbers_for(wording, effect)
    source = effect.amount if isinstance(effect.amount, str) else ""
    named = [*([RATING] if wording.trait.rated else []), *numbers]
    sources = (*named, *(f"-{name}" for name in named), source)
    return {
        "source": source,
        "sources": {name: wording.number(name) for name in sources if name},
        "pers": {name: wording.number(name) for name in (*numbers, effect.per) if name},
    }


def _value(wording: Wording, effect: ValueEffect) -> dict[str, object]:
    words = wording.vocabulary
    return {
        "has_amount": True,
        "hows": choices.HOWS,
        "part": effect.of.partition(".")[2],
        "parts": {part: _PARTS[part] for part in words.parts},
        "bounds": words.bounds_of_value(effect.of),
    }


def _verb(wording: Wording, effect: EventEffect | ChoiceEffect) -> dict[str, object]:
    words = wording.vocabulary
    verbs = (words.verbs_on if isinstance(effect, EventEffect) else words.verbs_at).get(subject_of(effect), ())
    names_amount = str(wording.verb(effect.do, _GAP, "")) != str(wording.verb(effect.do, "", ""))
    return {
        "has_amount": names_amount or (isinstance(effect, EventEffect) and wording.gives_rated(effect)),
        "verbs": {verb: wording.verb(verb, _GAP, _GAP) for verb in verbs},
        "traits": wording.givable(effect.do),
        "bounds": words.bounds_of_verb(effect.do),
    }
