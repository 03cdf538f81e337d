"""Reading what follows some dice or several rolls, such as the kh3 of 4d6kh3."""

import re
from dataclasses import replace
from typing import TypeVar

from engine.core.dice.notation import hints
from engine.core.dice.notation.formulas import OPERATIONS, DiceGroup, Several
from engine.core.dice.notation.limits import MAX_SIDES
from engine.core.errors import Malformed
from engine.core.messages import Msg, _

P = TypeVar("P", DiceGroup, Several)

_MODIFIER = re.compile(
    r"(?P<keep>kh|kl|k|dh|dl|d)(?P<many>\d*)"
    r"|(?P<limit>min|max|mi|ma)(?P<to>\d+)"
    r"|(?P<name>ro|rr|r(?![a-z]|!=)|cs|!!|!|x|e|(?=(?:[<>]=?|=)-?\d))"
    r"(?:(?P<compare>>=|<=|=|>|<)?(?P<number>(?<=[<>=])-\d+|\d+))?"
)
_UNKNOWN = re.compile(r"[^-+*×/(){},<>=]+")
_EXPLODING = ("!!", "!", "x", "e")


def read(pool: P, text: str, start: int) -> tuple[P, int]:
    """The pool with the modifiers that begin at `start`, and where they end."""
    while modifier := _MODIFIER.match(text, start):
        pool, start = _modified(pool, modifier), modifier.end()
    if unknown := _UNKNOWN.match(text, start):
        typed = unknown[0][:30]
        raise Malformed(
            _("“{typed}” is not a modifier that the table knows. {example}", typed=typed, example=hints.EXAMPLE)
        )
    return pool, start


def _modified(pool: P, modifier: re.Match[str]) -> P:
    if modifier["keep"]:
        return _keeping(pool, modifier)
    name, compare, number = modifier["name"], modifier["compare"] or "", modifier["number"]
    if name == "r" or compare in ("<", ">"):
        mark = int(number or 1)
        meanings = (
            hints.once_or_repeatedly(compare, mark) if name == "r" else hints.with_or_without(name, compare, mark)
        )
        raise hints.ambiguous(modifier[0], meanings, lambda spelling: read(pool, spelling, 0))
    if name and number is None and name not in _EXPLODING:
        example = "cs>=5" if name == "cs" else f"{name}1"
        raise Malformed(_("“{name}” needs a number, as in {example}.", name=name, example=example))
    if name in ("cs", ""):
        _once(pool.successes, _("One group of dice can count successes only once."))
        return replace(pool, successes=(compare or "=", int(number)))
    if isinstance(pool, Several):
        raise Malformed(_("“{typed}” is for dice. Put it after them, within the braces.", typed=modifier[0]))
    return _limited(pool, modifier) if modifier["limit"] else _rolling_more(pool, modifier)


def _keeping(pool: P, modifier: re.Match[str]) -> P:
    _once(pool.keep, _("One group of dice can keep or drop only once."))
    how, many = modifier["keep"], int(modifier["many"] or 1)
    pool = replace(pool, keep=({"k": "kh", "d": "dl"}.get(how, how), many))
    if not pool.kept(pool.count):
        could_be_dice = how == "d" and modifier["many"] and many <= MAX_SIDES
        hint = _("To roll more of them, put a + before it.") if could_be_dice else _("Keep at least one.")
        raise Malformed(_("“{typed}” would leave no dice. {hint}", typed=modifier[0], hint=hint))
    return pool


def _limited(group: DiceGroup, modifier: re.Match[str]) -> DiceGroup:
    if modifier["limit"].startswith("mi"):
        _once(group.floor is not None, _("One group of dice can have only one floor."))
        group = replace(group, floor=int(modifier["to"]))
    else:
        _once(group.ceiling is not None, _("One group of dice can have only one ceiling."))
        group = replace(group, ceiling=int(modifier["to"]))
    if group.floor is not None and group.ceiling is not None and group.floor > group.ceiling:
        raise Malformed(_("The floor, {floor}, is above the ceiling, {top}.", floor=group.floor, top=group.ceiling))
    return group


def _rolling_more(group: DiceGroup, modifier: re.Match[str]) -> DiceGroup:
    name, matches = modifier["name"], OPERATIONS[modifier["compare"] or "="]
    mark = int(modifier["number"] or group.faces[-1])
    chosen = frozenset(face for face in group.faces if matches(face, mark))
    if not chosen:
        raise Malformed(_("“{typed}” is true of no face of those dice.", typed=modifier[0]))
    if len(chosen) == len(group.faces) and name != "ro":
        raise Malformed(_("“{typed}” is true of every face, so it would never stop.", typed=modifier[0]))
    if name in _EXPLODING:
        _once(group.explode, _("One group of dice can explode only once."))
        return replace(group, explode=chosen, compounds=name == "!!")
    _once(group.reroll, _("One group of dice can reroll only once."))
    return replace(group, reroll=chosen, reroll_once=name == "ro")


def _once(already: object, refusal: Msg) -> None:
    if already:
        raise Malformed(refusal)
