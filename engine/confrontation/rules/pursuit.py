"""Who may pursue after a combat, and the combats that a pursuer can join."""

from msgspec.structs import replace

from engine.confrontation.model.commands import StayPut
from engine.confrontation.model.state import Battle, Figure, Fray
from engine.confrontation.rules import contact, stats
from engine.confrontation.rules.combat import side
from engine.confrontation.rules.play import Play
from engine.core.errors import Late, require
from engine.core.game.offers import why_not


def check_pursuer(battle: Battle, figure: Figure) -> None:
    if not (battle.fray and battle.fray.stage == "pursuit" and figure.id in battle.fray.figures):
        raise Late("Only the survivors of a combat that has just been won may pursue.")
    require(not figure.routed, f"{figure.name} is in rout, and cannot pursue.")
    require("pursue" not in figure.deeds, f"{figure.name} has already pursued this round.")


def check_free_to_move(battle: Battle, figure: Figure) -> None:
    require(not contact.opponents(battle, figure), f"{figure.name} still touches an enemy, and cannot move away.")


def pursuers(battle: Battle) -> list[Figure]:
    """One that is held by an enemy of another combat cannot move, but may join that combat."""
    return [
        figure
        for figure in map(battle.figure, battle.fray.figures if battle.fray else ())
        if not why_not(check_pursuer, battle, figure) and stats.movement(battle, figure)
        if not (held := contact.opponents(battle, figure)) or any(joinable(battle, enemy) for enemy in held)
    ]


def joinable(battle: Battle, target: Figure) -> Fray | None:
    """The target's combat, if it is yet to be fought and would stay one against several."""
    return next((fray for fray in battle.frays if side(battle, fray, target.army) == [target]), None)


def join_combat(play: Play, pursuer: Figure, target: Figure) -> None:
    fray = joinable(play.state, play[target.id])
    if fray:
        joined = replace(fray, figures=(*fray.figures, pursuer.id))
        play.set(frays=tuple(joined if other is fray else other for other in play.state.frays))
    last = play.state.round >= play.state.rounds
    play.tell("joined", "pursuit", pursuer.id, target=target.name, now=bool(fray), last=last)


def check_stay(battle: Battle, command: StayPut) -> None:
    if not any(figure.army == command.army for figure in pursuers(battle)):
        raise Late("You have nobody who could pursue.")


def finish(play: Play, _command: StayPut | None = None) -> None:
    """Ends the combat. The other player picks the next."""
    play.set(fray=None, open=(), lead=play.state.other(play.state.lead).id)
    play.restamp()
