"""Leaving a combat, by INI or by STR."""

from engine.api import Modifier, RollSpec, require
from engine.confrontation.messages import names
from engine.confrontation.messages.refusals import RefusedDisengage, RefusedMove
from engine.confrontation.messages.rolls import Purpose
from engine.confrontation.model import events
from engine.confrontation.model.commands import Disengage, WayOut
from engine.confrontation.model.hooks import Roll, Value
from engine.confrontation.model.options import STRENGTH_ALONE
from engine.confrontation.model.state import Battle, Figure
from engine.confrontation.rules import rolls, stats, traits
from engine.confrontation.rules.activation import actions
from engine.confrontation.rules.morale import rout
from engine.confrontation.rules.play import Play
from engine.confrontation.rules.space import contact

BASE_DIFFICULTY, PER_OPPONENT = 4, 2


def difficulty(battle: Battle, figure: Figure, by: WayOut) -> int:
    printed = BASE_DIFFICULTY + PER_OPPONENT * len(contact.opponents(battle, figure))
    return traits.of(battle, figure).value(Value.DISENGAGE_DIFFICULTY, printed, by_strength=by == "strength")


def describe_test(battle: Battle, figure: Figure, by: WayOut) -> RollSpec:
    by_strength, terms = by == "strength", stats.terms(battle, figure, by)
    kinds = (Roll.DISENGAGE,) if by_strength else (Roll.INITIATIVE, Roll.DISENGAGE)
    if by_strength and battle.options.strength_disengage != STRENGTH_ALONE:
        terms = (*terms, Modifier(names.STATS["resilience"], -_toughest(battle, figure)))
    spec = rolls.describe_test(
        battle, figure, Purpose.disengage, kinds, terms, by_strength=by_strength, disengaging=True
    )
    return rolls.against(spec, difficulty(battle, figure, by))


def check(battle: Battle, command: Disengage) -> None:
    figure = battle.figure(command.figure)
    actions.check_active(battle, figure)
    opponents = contact.opponents(battle, figure)
    require(opponents, RefusedDisengage.not_in_contact(figure.name))
    require(not figure.has_moved and "free" not in figure.deeds, RefusedDisengage.has_moved(figure.name))
    require(stats.movement(battle, figure), RefusedMove.immobile(figure.name))
    if command.by == "strength":
        larger = all(figure.stature > opponent.stature for opponent in opponents)
        require(larger, RefusedDisengage.too_small)
        strength, resilience = stats.value(battle, figure, "strength"), _toughest(battle, figure)
        require(strength > resilience, RefusedDisengage.too_weak(strength, resilience))


def disengage(play: Play, command: Disengage) -> None:
    battle, figure = play.state, play[command.figure]
    against = contact.opponents(battle, figure) if command.by == "strength" else []
    if against and stats.value(battle, figure, "strength") <= _toughest(battle, figure):
        # Their RES was hidden, so this could not be refused beforehand.
        play.log(events.TooWeakToDisengage(figure.name))
        play.did(figure.id, "stuck")
        return
    trial = rolls.attempt(play, figure, describe_test(battle, figure, command.by), about=against)
    rolls.report(play, trial, events.DisengageRolled)
    play.did(figure.id, "free" if trial.passed else "stuck")
    if trial.passed and rout.must_flee(battle, figure):
        play.did(figure.id, "flee")
        rout.flee(play, figure.id, contact.opponents(battle, figure)[0])


def _toughest(battle: Battle, figure: Figure) -> int:
    return max((stats.value(battle, enemy, "resilience") for enemy in contact.opponents(battle, figure)), default=0)
