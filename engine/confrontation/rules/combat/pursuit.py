"""Who may pursue after a combat, and the combats that a pursuer can join."""

from msgspec.structs import replace

from engine.api import Late, require, why_not
from engine.confrontation.messages.refusals import RefusedCombat
from engine.confrontation.model import events
from engine.confrontation.model.commands import StayPut
from engine.confrontation.model.figures import Figure
from engine.confrontation.model.frays import Fray
from engine.confrontation.model.hooks import Permission, Value
from engine.confrontation.model.state import Battle
from engine.confrontation.rules import choices, stats, traits
from engine.confrontation.rules.combat.combat_dice import side
from engine.confrontation.rules.play import Play
from engine.confrontation.rules.space import contact


def check_pursuer(battle: Battle, figure: Figure) -> None:
    if not (battle.fray and battle.fray.stage == "pursuit" and figure.id in battle.fray.figures):
        raise Late(RefusedCombat.not_a_survivor)
    traits.check_may(battle, figure, Permission.PURSUE)
    # Each combat that it has fought gives it one pursuit at most.
    most = min(1 + figure.record.combats, traits.of(battle, figure).value(Value.PURSUITS, 1))
    require(figure.deeds.count("pursue") < most, RefusedCombat.has_pursued(figure.name))


def check_free_to_move(battle: Battle, figure: Figure) -> None:
    require(not contact.opponents(battle, figure), RefusedCombat.held(figure.name))


def pursuers(battle: Battle) -> list[Figure]:
    if not (battle.fray and battle.fray.stage == "pursuit"):
        return []
    return [figure for figure in map(battle.figure, battle.fray.figures) if _could_pursue(battle, figure)]


def _could_pursue(battle: Battle, figure: Figure) -> bool:
    """One that is held by an enemy of another combat cannot move, but may join that combat."""
    if why_not(check_pursuer, battle, figure) or not stats.movement(battle, figure):
        return False
    held_by = contact.opponents(battle, figure)
    return not held_by or any(joinable(battle, enemy) for enemy in held_by)


def joinable(battle: Battle, target: Figure) -> Fray | None:
    """The target's combat, if it is yet to be fought and would stay one against several."""
    return next((fray for fray in battle.frays if side(battle, fray, target.army) == [target]), None)


def join_combat(play: Play, pursuer: Figure, target: Figure) -> None:
    fray = joinable(play.state, play[target.id])
    if fray:
        joined = replace(fray, figures=(*fray.figures, pursuer.id))
        play.set(frays=tuple(joined if other is fray else other for other in play.state.frays))
    last = play.state.round >= play.state.rounds
    play.log(events.PursuerJoined(pursuer.name, target.name, now=bool(fray), last=last))


def check_stay(battle: Battle, command: StayPut) -> None:
    if not any(figure.army == command.army for figure in pursuers(battle)):
        raise Late(RefusedCombat.no_pursuers)


def finish(play: Play, _command: StayPut | None = None) -> None:
    """Ends the combat. The other player picks the next."""
    choices.end(play, play.fray.figures, "combat")
    for figure_id in play.fray.figures:
        play.update_record(figure_id, combats=play[figure_id].record.combats + 1)
    play.set(fray=None, open=(), lead=play.state.other(play.state.lead).id)
    play.restamp()
