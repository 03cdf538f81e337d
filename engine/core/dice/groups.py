"""One group of dice in a roll, such as 4d6kh3: reading it, with its modifiers."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace

from engine.core.errors import Malformed
from engine.core.words import listed

MAX_SIDES = 1000
EXAMPLE = "Try d20+5 or 4d6kh3, with any label after #."

_DICE = re.compile(r"(\d*)d(\d+|%|f)")
_MODIFIER = re.compile(
    r"(?P<keep>kh|kl|k|dh|dl|d)(?P<many>\d*)"
    r"|(?P<name>ro|rr|r|cs|!|x|e|(?=[<>=]))(?:(?P<compare>>=|<=|=|>|<)?(?P<number>\d+))?"
)


@dataclass(frozen=True)
class Group:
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


def read_group(text: str) -> Group:
    """The text is in small letters, with no spaces."""
    dice = _DICE.match(text)
    if not dice:
        raise Malformed(f"“{text[:30]}” is not dice or a number. {EXAMPLE}")
    count = int(dice[1] or 1)
    sides = {"%": 100, "f": 3}.get(dice[2]) or int(dice[2])
    if not (1 <= sides <= MAX_SIDES and count):
        raise Malformed(f"Roll at least one die, of 1 to {MAX_SIDES} sides.")
    group = Group(count, range(-1, 2) if dice[2] == "f" else range(1, sides + 1))
    return _with_modifiers(group, text[dice.end() :])


def ambiguous(typed: str, meanings: dict[str, str], read: Callable[[str], object]) -> Malformed:
    """Offers each spelling that `read` accepts, with its meaning. If it accepts none, says why not the first."""
    offers, refusals = [], []
    for spelling, meaning in meanings.items():
        try:
            read(spelling)
            offers.append(f"{spelling} {meaning}")
        except Malformed as refusal:
            refusals.append(refusal)
    if not offers:
        return refusals[0]
    choices = ", or ".join(offers) if len(offers) == 2 else listed(offers, "or")
    return Malformed(f"Tabletops disagree on “{typed}”. Write {choices}.")


def _with_modifiers(group: Group, text: str) -> Group:
    while text:
        modifier = _MODIFIER.match(text)
        if not (modifier and modifier[0]):
            raise Malformed(f"“{text[:30]}” is not a modifier that the table knows. {EXAMPLE}")
        group, text = _modified(group, modifier), text[modifier.end() :]
    return group


def _modified(group: Group, modifier: re.Match[str]) -> Group:
    if modifier["keep"]:
        return _keeping(group, modifier)
    name, compare, number = modifier["name"], modifier["compare"], modifier["number"]
    if name == "r" or compare in ("<", ">"):
        meanings = _meanings(name, compare or "", int(number or 1))
        raise ambiguous(modifier[0], meanings, lambda spelling: _with_modifiers(group, spelling))
    if number is None and name not in ("!", "x", "e"):
        raise Malformed(f"“{name}” needs a number, as in {name}{'>=5' if name == 'cs' else '1'}.")
    mark = group.faces[-1] if number is None else int(number)
    chosen = frozenset(f for f in group.faces if f == mark or {">=": f > mark, "<=": f < mark}.get(compare, False))
    if name in ("cs", ""):
        _once(group.successes is not None, "count successes")
        return replace(group, successes=chosen)
    if not chosen:
        raise Malformed(f"“{modifier[0]}” is true of no face of those dice.")
    if len(chosen) == len(group.faces) and name != "ro":
        raise Malformed(f"“{modifier[0]}” is true of every face, so it would never stop.")
    if name in ("ro", "rr"):
        _once(group.reroll, "reroll")
        return replace(group, reroll=chosen, reroll_once=name == "ro")
    _once(group.explode, "explode")
    return replace(group, explode=chosen)


def _keeping(group: Group, modifier: re.Match[str]) -> Group:
    _once(group.keep, "keep or drop")
    how, many = modifier["keep"], int(modifier["many"] or 1)
    group = replace(group, keep=({"k": "kh", "d": "dl"}.get(how, how), many))
    if not group.kept(group.count):
        could_be_dice = how == "d" and modifier["many"] and many <= MAX_SIDES
        hint = "To roll more of them, put a + before it." if could_be_dice else "Keep at least one."
        raise Malformed(f"“{modifier[0]}” would leave no dice. {hint}")
    return group


def _meanings(name: str, compare: str, number: int) -> dict[str, str]:
    """What a bare r, < or > could mean, by the spelling that says so."""
    beyond = number + 1 if compare == ">" else number - 1
    if name != "r":
        return {f"{name}{compare}={number}": f"to include {number}", f"{name}{compare}={beyond}": "not to include it"}
    if compare not in ("<", ">"):
        return {f"ro{compare}{number}": "to reroll once", f"rr{compare}{number}": "to keep rerolling"}
    side = "or more" if compare == ">" else "or less"
    meanings = {}
    for mark in (beyond, number):
        meanings[f"ro{compare}={mark}"] = f"to reroll {mark} {side} once"
        meanings[f"rr{compare}={mark}"] = f"to keep rerolling {mark} {side}"
    return meanings


def _once(already: object, what: str) -> None:
    if already:
        raise Malformed(f"One group of dice can {what} only once.")
