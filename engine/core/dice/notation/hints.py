"""Refusals that say what to type instead."""

from collections.abc import Callable, Mapping

from engine.core.errors import Malformed
from engine.core.messages import Msg, _, either

EXAMPLE = _("Try d20+5 or 4d6kh3, with any label after #.")


def ambiguous(typed: str, meanings: Mapping[str, Msg], read: Callable[[str], object] = str) -> Malformed:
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


def with_or_without(name: str, symbol: str, number: int) -> dict[str, Msg]:
    """What < or > could mean after `name`, by the spelling that says so."""
    beyond = number + 1 if symbol == ">" else number - 1
    return {
        f"{name}{symbol}={number}": _("to include {number}", number=number),
        f"{name}{symbol}={beyond}": _("not to include it"),
    }


def once_or_repeatedly(symbol: str, number: int) -> dict[str, Msg]:
    """What a bare r could mean."""
    if symbol not in ("<", ">"):
        return {f"ro{symbol}{number}": _("to reroll once"), f"rr{symbol}{number}": _("to keep rerolling")}
    meanings = {}
    for mark in (number + 1 if symbol == ">" else number - 1, number):
        faces = _("{number} or more", number=mark) if symbol == ">" else _("{number} or less", number=mark)
        meanings[f"ro{symbol}={mark}"] = _("to reroll {faces} once", faces=faces)
        meanings[f"rr{symbol}={mark}"] = _("to keep rerolling {faces}", faces=faces)
    return meanings
