"""Leaving a combat, by INI or by STR."""

from engine.api import HeldTrait, Modifier, RollSpec, require
from engine.confrontation.messages import names
from engine.confrontation.messages.abilities import Did
from engine.confrontation.messages.refusals import RefusedDisengage, RefusedMove
from engine.confrontation.messages.rolls import Purpose
from engine.confrontation.model import events
from engine.confrontation.model.commands import Disengage, WayOut
from engine.confrontation.model.figures import Figure
from engine.confrontation.model.hooks import Permission, Roll, Value
from engine.confrontation.model.options import STRENGTH_ALONE
from engine.confrontation.model.state import Battle
from engine.confrontation.rules import rolls, stats, traits
from engine.confrontation.rules.activation import actions
from engine.confrontation.rules.morale import rout
from engine.confrontation.rules.play import Play
from engine.confrontation.rules.space import contact

BASE_DIFFICULTY, PER_OPPONENT = 4, 2


def difficulty(battle: Battle, figure: Figure, by: WayOut) -> int:
    printed = BASE_DIFFICULTY + PER_OPPONENT * len(contact.opponents(battle, figure))
    return traits.of(battle, figure).value(Value.DISENGAGE_DIFFICULTY, printed, by_strength=by == "strength")


def needs_no_test(battle: Battle, figure: Figure) -> HeldTrait | None:
    return traits.of(battle, figure).grants(Permission.DISENGAGE_FREELY)


def usual_way(battle: Battle, figure: Figure) -> WayOut:
    return "initiative" if traits.may(battle, figure, Permission.DISENGAGE_BY_INITIATIVE) else "strength"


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
    if needs_no_test(battle, figure):
        return
    if command.by == "initiative":
        traits.check_may(battle, figure, Permission.DISENGAGE_BY_INITIATIVE)
    else:
        larger = all(figure.stature > opponent.stature for opponent in opponents)
        require(larger, RefusedDisengage.too_small)
        strength, resilience = stats.value(battle, figure, "strength"), _toughest(battle, figure)
        require(strength > resilience, RefusedDisengage.too_weak(strength, resilience))


def disengage(play: Play, command: Disengage) -> None:
    battle, figure = play.state, play[command.figure]
    gets_away = _gets_away(play, figure, command.by)
    play.did(figure.id, "free" if gets_away else "stuck")
    if gets_away and rout.must_flee(battle, figure):
        play.did(figure.id, "flee")
        rout.flee(play, figure.id, contact.opponents(battle, figure)[0])


def _gets_away(play: Play, figure: Figure, by: WayOut) -> bool:
    battle = play.state
    if held := needs_no_test(battle, figure):
        play.log_ability(figure, held.name, Did.slips_away)
        return True
    against = contact.opponents(battle, figure) if by == "strength" else []
    if against and stats.value(battle, figure, "strength") <= _toughest(battle, figure):
        # Their RES was hidden, so this could not be refused beforehand.
        play.log(events.TooWeakToDisengage(figure.name))
        return False
    trial = rolls.attempt(play, figure, describe_test(battle, figure, by), about=against)
    rolls.report(play, trial, events.DisengageRolled)
    return trial.passed


def _toughest(battle: Battle, figure: Figure) -> int:
    return max((stats.value(battle, enemy, "resilience") for enemy in contact.opponents(battle, figure)), default=0)
