"""A player describes a strike after seeing how it went. Nobody waits for that."""

from msgspec.structs import replace

from engine.anima.messages.refusals import Refused
from engine.anima.model import events
from engine.anima.model.commands import Describe
from engine.anima.model.state import Action, Conflict, Fighter, PastStrike
from engine.anima.rules.play import Play
from engine.api import Late

# For each character. A description that is half typed can still be told after the next strike or two.
MAX_UNDESCRIBED = 3


def invite(play: Play, strike: Action) -> None:
    names = tuple(play[target].name for target in strike.targets)
    undescribed = (*play[strike.who].undescribed, PastStrike(strike.id, play.state.round, names))
    play.update(strike.who, may_describe=True, undescribed=undescribed[-MAX_UNDESCRIBED:])


def current_strike(fighter: Fighter) -> PastStrike | None:
    """The one that its player is being asked to describe."""
    return fighter.undescribed[-1] if fighter.may_describe and fighter.undescribed else None


def check(conflict: Conflict, command: Describe) -> None:
    fighter = conflict.fighter(command.who)
    if command.strike is None and not fighter.may_describe:
        raise Late(Refused.nothing_to_describe(fighter.name))
    if command.strike is not None and not _strike_meant(fighter, command):
        raise Late(Refused.already_described(fighter.name))


def describe(play: Play, command: Describe) -> None:
    fighter = play[command.who]
    meant = _strike_meant(fighter, command)
    earlier = meant if meant != current_strike(fighter) else None
    play.update(
        fighter.id,
        may_describe=fighter.may_describe and earlier is not None,
        undescribed=tuple(past for past in fighter.undescribed if past != meant),
    )
    if text := command.text.strip():
        described = events.StrikeDescribed(fighter.name, text)
        if earlier:
            described = replace(described, targets=earlier.targets, round=earlier.round)
        play.log_about(fighter.id, described)


def _strike_meant(fighter: Fighter, command: Describe) -> PastStrike | None:
    if command.strike is None:
        return current_strike(fighter)
    return next((past for past in fighter.undescribed if past.action == command.strike), None)
