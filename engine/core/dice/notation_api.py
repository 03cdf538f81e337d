"""Dice notation for games: reading it with named numbers, rolling it, and its odds."""

import re
from collections.abc import Mapping
from dataclasses import replace

from engine.core.data import Data
from engine.core.dice import notation, notation_odds
from engine.core.dice.notation import Expression
from engine.core.dice.odds import Forecast, chart
from engine.core.dice.sources import Dice
from engine.core.errors import Malformed
from engine.core.messages import Words, _


class RolledDice(Data, frozen=True):
    """A rolled expression. Log it as the fact `roll`, and word it with `dice_roll` from `macros/dice.html`."""

    dice: str
    label: str
    total: int
    # Each die's sides (0 for a Fate die), its face, and whether it counted.
    thrown: tuple[tuple[int, int, bool], ...]


def read_dice(typed: str, numbers: Mapping[str, int] | None = None) -> Expression:
    """Reads dice notation, in which `@name` is one of `numbers`. It refuses what could not be rolled."""
    known = {name.casefold(): number for name, number in (numbers or {}).items()}

    def number(found: re.Match[str]) -> str:
        if found[1].casefold() not in known:
            raise Malformed(_("There is no number called “{name}”.", name=found[1]))
        return f"({known[found[1].casefold()]})"

    expression = notation.parse(re.sub(r"@(\w+)", number, typed))
    return replace(expression, text=re.sub(r"\((\d+)\)", r"\1", expression.text))


def roll_dice(
    expression: Expression, dice: Dice, roller: str, purpose: Words = "chat", *, secret: bool = False
) -> RolledDice:
    """Rolls what `read_dice` read. With a `purpose` it is a roll of the game, for which real dice may be asked."""
    result = notation.roll(expression, dice, roller, purpose, secret=secret)
    return RolledDice(expression.text, expression.label, result.total, tuple(result.dice))


def dice_forecast(expression: Expression) -> Forecast:
    """The exact odds of what `read_dice` read."""
    spread = notation_odds.spread(notation_odds.DiceOdds(expression.text))
    return Forecast(expression.text, charts=(chart(_("Total"), spread),))
