"""The bounds of a character's numbers, which move when a trait comes or goes, or the GM edits a sheet."""

from typing import NamedTuple, get_args

from engine.anima.model import events
from engine.anima.model.changes import Number
from engine.anima.model.content import MAX_NUMBER
from engine.anima.model.state import Fighter, TableRules
from engine.anima.rules import moments, pools, wounds
from engine.anima.rules.play import Play


class Range(NamedTuple):
    low: int
    now: int
    high: int


def ranges(rules: TableRules, fighter: Fighter) -> dict[Number, Range]:
    """Every number that the GM can change."""
    return {number: number_range(rules, fighter, number) for number in get_args(Number)}


def number_range(rules: TableRules, fighter: Fighter, number: Number) -> Range:
    match number:
        case "action" | "strike" | "charge":
            dice = pools.held(fighter, number)
            return Range(0, dice, pools.cap(rules, fighter, number) or max(MAX_NUMBER, dice))
        case "tokens":
            return Range(0, fighter.tokens, max(MAX_NUMBER, fighter.tokens))
        case "wounds":
            return Range(0, fighter.wounds, wounds.boxes(rules, fighter))
        case "defense":
            return Range(0, fighter.sheet.defense, MAX_NUMBER)
        case "wound_boxes":
            from_traits = wounds.boxes(rules, fighter) - fighter.sheet.wound_boxes
            return Range(max(1, fighter.wounds - from_traits), fighter.sheet.wound_boxes, MAX_NUMBER)
        case "action_cap":
            return Range(1, pools.base_cap(rules, fighter, "action"), MAX_NUMBER)
        case "charge_cap":
            return Range(1, pools.base_cap(rules, fighter, "charge"), MAX_NUMBER)


def keep_in_bounds(play: Play, who: str) -> None:
    """Drops the dice and wounds that no longer fit. A character is defeated exactly when every box is filled."""
    fighter, rules = play[who], play.state.table_rules
    dice = {pool: pools.within_cap(rules, fighter, pool, pools.held(fighter, pool)) for pool in pools.POOLS}
    boxes = wounds.boxes(rules, fighter)
    defeated = fighter.wounds >= boxes
    play.update(who, wounds=min(fighter.wounds, boxes), defeated=defeated, **dice)
    if defeated != fighter.defeated:
        play.log_about(who, events.DefeatChanged(fighter.name, defeated))
        if defeated:
            moments.on_defeat(play, who)
