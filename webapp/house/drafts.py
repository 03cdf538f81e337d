"""Reads the editor's form as a house rule, whose values may still be wrong."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any

import msgspec
from msgspec.structs import replace

from engine.core.errors import Refusal
from engine.core.house import checks
from engine.core.house.books import HouseBook, TableTraits
from engine.core.house.data import MAX_EFFECTS, HouseRule, rule_id
from engine.core.house.wording import Wording
from engine.core.messages import _
from engine.core.reading import read
from engine.core.rules.trait_data import (
    Amount,
    AnyEffect,
    ChoiceEffect,
    EventEffect,
    PermissionEffect,
    ValueEffect,
    subject_of,
)
from engine.core.words import numbered
from webapp.house import choices

# By the button that adds one. A roll's part is a value to the rules, but has controls of its own.
SORTS = ("value", "roll", "permission", "event", "choice")


def started(book: HouseBook, table: TableTraits, asked: Mapping[str, str]) -> HouseRule:
    """The rule that a link to the editor names, or a new one with what the link knows of it."""
    trait_id = asked.get("id") or (rule_id(asked["name"]) if asked.get("name") else "")
    if rule := table.find(book.id, trait_id):
        return rule
    if trait_id in book.built_in:
        return book.as_built(trait_id)
    return _heading(book, {**asked, "id": trait_id})


def from_form(book: HouseBook, table: TableTraits, fields: Mapping[str, Any]) -> HouseRule:
    """With the effect that a button has just added or removed."""
    rule = _heading(book, fields)
    rows = (_row(fields, number) for number in range(MAX_EFFECTS) if fields.get("remove") != str(number))
    effects = [_effect(row) for row in rows if row.get("sort") in SORTS]
    if fields.get("add") in SORTS and len(effects) < MAX_EFFECTS:
        effects += _new_effect(book, table, replace(rule, effects=tuple(effects)), fields["add"])
    wording = table.with_rule(rule).wording(rule)
    return replace(rule, effects=tuple(_with_verb_that_fits(wording, effect) for effect in effects))


def finished(table: TableTraits, draft: HouseRule) -> HouseRule:
    """A new rule now takes its id from its name, unless that would make it replace another."""
    for problem in checks.problems(table.with_rule(draft), draft):
        raise Refusal(problem)
    rule = replace(draft, id=draft.id or rule_id(draft.name))
    return read(msgspec.to_builtins(rule), HouseRule, _("That rule"))


def sort_of(effect: AnyEffect) -> str:
    return "roll" if isinstance(effect, ValueEffect) and "." in effect.of else str(effect.__struct_config__.tag)


def _heading(book: HouseBook, fields: Mapping[str, Any]) -> HouseRule:
    trait_id, text = str(fields.get("id", "")), str(fields.get("text", "")).replace("\r\n", "\n").strip()
    if trait_id in book.built_in:
        return HouseRule(book.id, trait_id, text=text)
    kind = _one_of(str(fields.get("kind")), book.kinds)
    x: Any = fields.get("x") if fields.get("x") in ("number", "word") and book.takes_x else ""
    return HouseRule(book.id, trait_id, str(fields.get("name", "")).strip(), text, kind, x)


def _row(fields: Mapping[str, Any], number: int) -> dict[str, Any]:
    prefix = f"{number}."
    return {name.removeprefix(prefix): value for name, value in fields.items() if name.startswith(prefix)}


def _effect(row: Mapping[str, Any]) -> AnyEffect:
    def field(name: str) -> str:
        return str(row.get(name, ""))

    def facts(name: str) -> tuple[str, ...]:
        picked = row.get(name)
        return tuple(dict.fromkeys(filter(None, picked))) if isinstance(picked, list) else ()

    shared: dict[str, Any] = {"when": facts("when"), "unless": facts("unless")}
    if row["sort"] == "permission":
        return PermissionEffect(field("subject"), field("allow") == "true", **shared)
    shared |= {"amount": field("source") or _number(field("amount")), "per": field("per")}
    if row["sort"] == "event":
        return EventEffect(field("subject"), field("do"), trait=field("trait"), **shared)
    if row["sort"] == "choice":
        most = _number(field("most"))
        shared |= {"name": field("name"), "most": most if isinstance(most, int) else 0}
        return ChoiceEffect(field("subject"), field("do"), default=field("default") == "true", **shared)
    how: Any = field("how") if field("how") in choices.HOWS else "add"
    of = f"{field('subject')}.{field('part')}" if row["sort"] == "roll" else field("subject")
    return ValueEffect(of, how=how, **shared)


def _number(typed: str) -> Amount:
    """Empty if it is no number."""
    with suppress(ValueError):
        number = round(float(typed), 2)
        return int(number) if number.is_integer() else number
    return ""


def _new_effect(book: HouseBook, table: TableTraits, rule: HouseRule, sort: str) -> list[AnyEffect]:
    """The first that this rule can have, if it can have any."""
    name = numbered("choice", [each.name for each in rule.effects if isinstance(each, ChoiceEffect)], "_")
    first = list(choices.effects_of_sort(table.vocabulary, book, book.trait(rule).kind, sort))[:1]
    return [replace(each, name=name) if isinstance(each, ChoiceEffect) else each for each in first]


def _with_verb_that_fits(wording: Wording, effect: AnyEffect) -> AnyEffect:
    """Picking another moment changes the verbs that there are to pick from."""
    if not isinstance(effect, EventEffect | ChoiceEffect):
        return effect
    words = wording.vocabulary
    verbs = (words.verbs_on if isinstance(effect, EventEffect) else words.verbs_at).get(subject_of(effect), ())
    effect = replace(effect, do=_one_of(effect.do, verbs))
    if isinstance(effect, EventEffect):
        return replace(effect, trait=_one_of(effect.trait, wording.givable(effect.do)))
    return effect


def _one_of(picked: str, allowed: Iterable[str]) -> str:
    return picked if picked in allowed else next(iter(allowed), "")
