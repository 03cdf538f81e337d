"""A passion may be about one character, its focus. What each passion does is in data/passions.json."""

from engine.anima.data.traits import PASSIONS, offering
from engine.anima.messages.refusals import Refused
from engine.anima.model import events
from engine.anima.model.commands import Pick
from engine.anima.model.hooks import ChoicePoint, ChoiceVerb
from engine.anima.model.state import Conflict, Fighter
from engine.anima.model.trait_ids import Passion
from engine.anima.rules.play import Play
from engine.api import Msg, either, listed, require


def has_focus(passion: Passion | None) -> bool:
    return _pick_verb(passion) is not None


def is_for_ally(passion: Passion | None) -> bool:
    """Such a focus is written on the sheet, and lasts from one conflict to the next."""
    return _pick_verb(passion) == ChoiceVerb.PICK_ALLY


def _pick_verb(passion: Passion | None) -> str | None:
    choices = PASSIONS.held([passion] if passion else []).choices(ChoicePoint.CONFLICT)
    return choices[0].do if choices else None


def focus_choices(conflict: Conflict, fighter: Fighter) -> list[Fighter]:
    match _pick_verb(fighter.sheet.passion):
        case ChoiceVerb.PICK_ENEMY:
            return conflict.enemies(fighter)
        case ChoiceVerb.PICK_ALLY:
            return [ally for ally in conflict.on_field(fighter.side) if ally.id != fighter.id and not ally.summoner]
        case _:
            return []


def suggest_focus(play: Play) -> None:
    """Gives everyone who needs a focus one to start with, so that nobody waits for the pick."""
    for fighter in play.state.standing():
        if fighter.may_pick and not fighter.focus and (choices := focus_choices(play.state, fighter)):
            play.update(fighter.id, focus=choices[0].id)


def on_benched(play: Play, who: str) -> None:
    """Those whose focus this was may pick again. An ally stays the focus unless they do."""
    if not play[who].standing or play.state.phase == "over":
        return
    for fighter in play.state.fighters:
        if fighter.focus == who:
            play.update(fighter.id, may_pick=True, focus=who if is_for_ally(fighter.sheet.passion) else "")


def check_pick(conflict: Conflict, command: Pick) -> None:
    fighter = conflict.fighter(command.who)
    of_enemy, for_ally = _names(ChoiceVerb.PICK_ENEMY), _names(ChoiceVerb.PICK_ALLY)
    require(has_focus(fighter.sheet.passion), Refused.nobody_to_pick(listed([*of_enemy, *for_ally])))
    require(fighter.may_pick and fighter.standing, Refused.pick_stands(fighter.name))
    target = conflict.fighter(command.target)
    require(target in focus_choices(conflict, fighter), Refused.wrong_pick(either(of_enemy), either(for_ally)))


def _names(verb: ChoiceVerb) -> list[Msg]:
    return [PASSIONS.names[passion] for passion in offering(PASSIONS, verb)]


def pick(play: Play, command: Pick) -> None:
    fighter, passion = play[command.who], play[command.who].sheet.passion
    assert passion is not None
    play.update(fighter.id, focus=command.target, may_pick=False)
    play.log_numbers(fighter.id, events.FocusPicked(fighter.name, passion, play[command.target].name), passion)
