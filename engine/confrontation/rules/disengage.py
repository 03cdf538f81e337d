"""Leaving a combat, by INI or by STR."""

from engine.confrontation.model.commands import Disengage
from engine.confrontation.model.state import Battle, Figure
from engine.confrontation.rules import activation, contact, rolls, rout, stats
from engine.confrontation.rules.play import Play
from engine.confrontation.rules.rolls import Terms
from engine.core.dice.modifiers import Modifier
from engine.core.errors import require

BASE_DIFFICULTY, PER_OPPONENT = 4, 2


def difficulty(battle: Battle, figure: Figure) -> int:
    return BASE_DIFFICULTY + PER_OPPONENT * len(contact.opponents(battle, figure))


def terms(battle: Battle, figure: Figure, by: str) -> Terms:
    if by == "initiative":
        return stats.terms(battle, figure, "initiative")
    less = () if battle.options.strength_disengage == "STR" else (Modifier("RES", -_toughest(battle, figure)),)
    return (*stats.own(battle, figure, "strength"), *less, *stats.penalties(figure))


def check(battle: Battle, command: Disengage) -> None:
    figure = battle.figure(command.figure)
    activation.check_active(battle, figure)
    opponents = contact.opponents(battle, figure)
    require(opponents, f"{figure.name} is not in contact with an enemy.")
    require(not activation.has_moved(figure) and "free" not in figure.deeds, f"{figure.name} has had its move.")
    require(stats.movement(battle, figure), f"{figure.name} cannot move.")
    if command.by == "strength":
        larger = all(figure.stature > opponent.stature for opponent in opponents)
        require(larger, "To disengage by STR, a figure must be larger than all of its opponents.")
        strength, resilience = stats.value(battle, figure, "strength"), _toughest(battle, figure)
        require(strength > resilience, f"To disengage by STR, its {strength} must exceed their RES of {resilience}.")


def disengage(play: Play, command: Disengage) -> None:
    battle, figure = play.state, play[command.figure]
    against = contact.opponents(battle, figure) if command.by == "strength" else []
    if against and stats.value(battle, figure, "strength") <= _toughest(battle, figure):
        # Their RES was hidden, so this could not be refused beforehand.
        play.tell("outmatched", "disengage", figure.id)
        play.did(figure.id, "stuck")
        return
    added = terms(battle, figure, command.by)
    trial = rolls.attempt(play, figure, "Disengaging", added, difficulty(battle, figure), about=against)
    rolls.report("disengage", "disengage", play, trial)
    play.did(figure.id, "free" if trial.passed else "stuck")
    if trial.passed and figure.routed:
        play.did(figure.id, "flee")
        rout.flee(play, figure.id, contact.opponents(battle, figure)[0])


def _toughest(battle: Battle, figure: Figure) -> int:
    return max((stats.value(battle, enemy, "resilience") for enemy in contact.opponents(battle, figure)), default=0)
