"""Taking wounds and healing them."""

from engine.anima.model.state import Play
from engine.anima.rules import passions


def wound(play: Play, who: str, wounds: int, source: str = "") -> int:
    """Marks wounds, and says how many there were boxes for."""
    fighter = play[who]
    marked = min(wounds, fighter.sheet.wound_boxes - fighter.wounds)
    if marked <= 0:
        return 0
    defeated = fighter.wounds + marked == fighter.sheet.wound_boxes
    play.update(who, wounds=fighter.wounds + marked, defeated=defeated)
    play.tell("wounded", "wounds", who, wounds=marked, defeated=defeated)
    passions.on_wounds(play, who, marked, source)
    return marked


def heal(play: Play, who: str, wounds: int) -> None:
    fighter = play[who]
    if "diseased" in fighter.conditions:
        play.tell("cannot_heal", "diseased", who)
        return
    healed = min(wounds, fighter.wounds)
    if healed:
        play.update(who, wounds=fighter.wounds - healed, defeated=False)
    play.tell("healed", "wounds", who, wounds=healed, revived=bool(healed and fighter.defeated))
