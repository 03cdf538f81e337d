"""One group of dice in a roll, such as 4d6kh3: reading it, with its modifiers."""

import operator
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace

from engine.core.errors import Malformed
from engine.core.messages import Msg, _, either

MAX_SIDES = 1000
EXAMPLE = _("Try d20+5 or 4d6kh3, with any label after #.")

_COMPARISONS = {">=": operator.ge, "<=": operator.le}
_DICE = re.compile(r"(\d*)d(\d+|%|f)")
_MODIFIER = re.compile(
    r"(?P<keep>kh|kl|k|dh|dl|d)(?P<many>\d*)"
    r"|(?P<name>ro|rr|r|cs|!|x|e|(?=[<>=]))(?:(?P<compare>>=|<=|=|>|<)?(?P<number>\d+))?"
)


@dataclass(frozen=True)
class DiceGroup:
    count: int
    faces: range
    reroll: frozenset[int] = frozenset()
    reroll_once: bool = False
    explode: frozenset[int] = frozenset()
    # One of kh, kl, dh and dl, with how many.
    keep: tuple[str, int] | None = None
    successes: frozenset[int] | None = None

    def worth(self, face: int) -> int:
        return face if self.successes is None else int(face in self.successes)

    def kept(self, thrown: int) -> range:
        """Which of that many dice count, by their place from the lowest up."""
        how, many = self.keep or ("dl", 0)
        many = min(many, thrown)
        return {
            "kh": range(thrown - many, thrown),
            "kl": range(many),
            "dh": range(thrown - many),
            "dl": range(many, thrown),
        }[how]


def read_group(text: str) -> DiceGroup:
    """The text is in small letters, with no spaces."""
    dice = _DICE.match(text)
    if not dice:
        raise Malformed(_("“{typed}” is not dice or a number. {example}", typed=text[:30], example=EXAMPLE))
    count = int(dice[1] or 1)
    sides = {"%": 100, "f": 3}.get(dice[2]) or int(dice[2])
    if not (1 <= sides <= MAX_SIDES and count):
        raise Malformed(_("Roll at least one die, of 1 to {limit} sides.", limit=MAX_SIDES))
    group = DiceGroup(count, range(-1, 2) if dice[2] == "f" else range(1, sides + 1))
    return _with_modifiers(group, text[dice.end() :])


def ambiguous(typed: str, meanings: Mapping[str, Msg], read: Callable[[str], object]) -> Malformed:
    """Offers each spelling that `read` accepts, with its meaning. If it accepts none, says why not the first."""
    offers, refusals = [], []
    for spelling, meaning in meanings.items():
        try:
            read(spelling)
            offers.append(_("{spelling} {meaning}", spelling=spelling, meaning=meaning))
        except Malformed as refusal:
            refusals.append(refusal)
    if not offers:
        return refusals[0]
    choices = _("{first}, or {last}", first=offers[0], last=offers[1]) if len(offers) == 2 else either(offers)
    return Malformed(_("Tabletops disagree on “{typed}”. Write {choices}.", typed=typed, choices=choices))


def _with_modifiers(group: DiceGroup, text: str) -> DiceGroup:
    while text:
        modifier = _MODIFIER.match(text)
        if not (modifier and modifier[0]):
            raise Malformed(
                _("“{typed}” is not a modifier that the table knows. {example}", typed=text[:30], example=EXAMPLE)
            )
        group, text = _modified(group, modifier), text[modifier.end() :]
    return group


def _modified(group: DiceGroup, modifier: re.Match[str]) -> DiceGroup:
    if modifier["keep"]:
        return _keeping(group, modifier)
    name, compare, number = modifier["name"], modifier["compare"], modifier["number"]
    if name == "r" or compare in ("<", ">"):
        meanings = _meanings(name, compare or "", int(number or 1))
        raise ambiguous(modifier[0], meanings, lambda spelling: _with_modifiers(group, spelling))
    if number is None and name not in ("!", "x", "e"):
        example = "cs>=5" if name == "cs" else f"{name}1"
        raise Malformed(_("“{name}” needs a number, as in {example}.", name=name, example=example))
    mark = group.faces[-1] if number is None else int(number)
    matches = _COMPARISONS.get(compare, operator.eq)
    chosen = frozenset(face for face in group.faces if matches(face, mark))
    if name in ("cs", ""):
        _once(group.successes is not None, _("One group of dice can count successes only once."))
        return replace(group, successes=chosen)
    if not chosen:
        raise Malformed(_("“{typed}” is true of no face of those dice.", typed=modifier[0]))
    if len(chosen) == len(group.faces) and name != "ro":
        raise Malformed(_("“{typed}” is true of every face, so it would never stop.", typed=modifier[0]))
    if name in ("ro", "rr"):
        _once(group.reroll, _("One group of dice can reroll only once."))
        return replace(group, reroll=chosen, reroll_once=name == "ro")
    _once(group.explode, _("One group of dice can explode only once."))
    return replace(group, explode=chosen)


def _keeping(group: DiceGroup, modifier: re.Match[str]) -> DiceGroup:
    _once(group.keep, _("One group of dice can keep or drop only once."))
    how, many = modifier["keep"], int(modifier["many"] or 1)
    group = replace(group, keep=({"k": "kh", "d": "dl"}.get(how, how), many))
    if not group.kept(group.count):
        could_be_dice = how == "d" and modifier["many"] and many <= MAX_SIDES
        hint = _("To roll more of them, put a + before it.") if could_be_dice else _("Keep at least one.")
        raise Malformed(_("“{typed}” would leave no dice. {hint}", typed=modifier[0], hint=hint))
    return group


def _meanings(name: str, compare: str, number: int) -> dict[str, Msg]:
    """What a bare r, < or > could mean, by the spelling that says so."""
    beyond = number + 1 if compare == ">" else number - 1
    if name != "r":
        return {
            f"{name}{compare}={number}": _("to include {number}", number=number),
            f"{name}{compare}={beyond}": _("not to include it"),
        }
    if compare not in ("<", ">"):
        return {f"ro{compare}{number}": _("to reroll once"), f"rr{compare}{number}": _("to keep rerolling")}
    meanings = {}
    for mark in (beyond, number):
        faces = _("{number} or more", number=mark) if compare == ">" else _("{number} or less", number=mark)
        meanings[f"ro{compare}={mark}"] = _("to reroll {faces} once", faces=faces)
        meanings[f"rr{compare}={mark}"] = _("to keep rerolling {faces}", faces=faces)
    return meanings


def _once(already: object, refusal: Msg) -> None:
    if already:
        raise Malformed(refusal)
