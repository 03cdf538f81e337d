"""A technique's numbers in a line."""

from functools import lru_cache

from engine.api import Words, joined
from engine.tactics.data import traits
from engine.tactics.messages.offers import Summary
from engine.tactics.messages.terms import COLUMNS
from engine.tactics.model.content import Technique
from engine.tactics.rules import damage, dice


@lru_cache(maxsize=1024)
def summary(technique: Technique, tier: int) -> Words:
    parts = [_reach(technique), _area(technique)]
    if technique.affects == "everyone":
        parts.append(Summary.everyone)
    if technique.does != "nothing":
        parts.append(_amount(technique, tier))
    if technique.bane:
        parts.append(Summary.bane(technique.rate, traits.name(technique.bane), technique.turns))
    if technique.boon:
        parts.append(Summary.boon(traits.name(technique.boon), technique.turns))
    if technique.cures:
        parts.append(Summary.cures)
    return joined(" · ", parts)


# Each button of each unit has one, after every step.
@lru_cache(maxsize=1024)
def hint(technique: Technique, tier: int) -> Words:
    return joined(" ", (Summary.as_sentence(summary(technique, tier)), technique.text.rstrip()))


def _reach(technique: Technique) -> Words:
    least, most = technique.least, technique.most
    if not most:
        return Summary.around_itself if technique.size else Summary.on_itself
    span = f"{least}–{most}" if least < most else str(most)
    return Summary.melee(span) if technique.melee else Summary.ranged(span)


def _area(technique: Technique) -> Words:
    match technique.area:
        case "one":
            return ""
        case "line":
            return Summary.line
        case "cross":
            return Summary.cross(technique.size)
        case "burst":
            return Summary.burst(technique.size)


def _amount(technique: Technique, tier: int) -> Words:
    written = dice.written(damage.from_numbers(technique, tier))
    roll = Summary.column_dice(written, COLUMNS[technique.column]) if technique.column else written
    if technique.does == "damage":
        return Summary.damage(roll)
    return Summary.revives(roll) if technique.affects == "fallen" else Summary.heals(roll)
