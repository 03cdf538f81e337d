"""Taking wounds and healing them."""

from engine.anima.model import events
from engine.anima.model.hooks import Permission, Value
from engine.anima.model.state import Conflict, Fighter, TableRules
from engine.anima.rules import alarm, moments
from engine.anima.rules.play import Play
from engine.anima.rules.traits import lasting_traits_of, traits_of
from engine.api import HeldTrait


def boxes(rules: TableRules, fighter: Fighter) -> int:
    if fighter.veiled:
        return 0
    on_sheet = fighter.sheet.wound_boxes + fighter.sheet.bond_boxes
    return max(1, lasting_traits_of(rules, fighter).value(Value.WOUND_BOXES, on_sheet))


def boxes_left(rules: TableRules, fighter: Fighter) -> int:
    return boxes(rules, fighter) - fighter.wounds


def wound(play: Play, who: str, wounds: int, source: str = "") -> int:
    """Marks wounds, and says how many there were boxes for."""
    fighter = play[who]
    marked = min(wounds, boxes_left(play.state.table_rules, fighter))
    if marked <= 0:
        return 0
    defeated = marked == boxes_left(play.state.table_rules, fighter)
    play.update(who, wounds=fighter.wounds + marked, defeated=defeated)
    play.log_about(who, events.Wounded(fighter.name, marked, defeated))
    alarm.after_wound(play, who, boxes_left(play.state.table_rules, play[who]))
    moments.on_wounds(play, who, marked, source)
    if defeated:
        moments.on_defeat(play, who)
    return marked


def fell(play: Play, who: str, cause: HeldTrait) -> None:
    """Defeats a character outright. Nobody gave these wounds, so no passion counts them."""
    play.update(who, wounds=boxes(play.state.table_rules, play[who]), defeated=True)
    play.log_about(who, events.Fell(play[who].name, cause.name), cause.trait.id)
    moments.on_defeat(play, who)


def bar_to_healing(conflict: Conflict, fighter: Fighter) -> HeldTrait | None:
    return traits_of(conflict, fighter).forbids(Permission.HEAL)


def heal(play: Play, who: str, wounds: int) -> None:
    fighter = play[who]
    if bar := bar_to_healing(play.state, fighter):
        play.log_about(who, events.CannotHeal(fighter.name), bar.trait.id)
        return
    healed = max(0, min(wounds, fighter.wounds))
    if healed:
        play.update(who, wounds=fighter.wounds - healed, defeated=False)
    play.log_about(who, events.Healed(fighter.name, healed, revived=bool(healed) and fighter.defeated))
