"""The way in for all of a GM's changes, and those to the battle as a whole."""

from engine.api import AddPiece, Change, FogChange, Late, PieceChange, Substitute, edit_fog, require
from engine.confrontation.gm import figure_edits, roster
from engine.confrontation.messages import names
from engine.confrontation.messages.gm import RefusedChange
from engine.confrontation.messages.refusals import Refused
from engine.confrontation.model import events
from engine.confrontation.model.armies import Army
from engine.confrontation.model.changes import (
    MAX_NUMBER,
    Adjust,
    AdjustGems,
    AdjustRefusals,
    AdjustStat,
    Dispel,
    End,
    Extend,
    Modify,
    Put,
    SetState,
    Skip,
    SwingDoor,
    Transfer,
)
from engine.confrontation.model.geometry import off_line, point_named
from engine.confrontation.rules import setup, suggestions, victory
from engine.confrontation.rules.activation import cards, doors
from engine.confrontation.rules.fog import looking, renaming
from engine.confrontation.rules.pathfinding.paths import Pathfinder
from engine.confrontation.rules.play import Play
from engine.confrontation.rules.vision import maps

_NEAR_A_DOOR = 3


def apply(play: Play, change: Change) -> None:
    battle = play.state
    if battle.stage == "over":
        raise Late(Refused.battle_over)
    match change:
        case Put():
            figure_edits.put(play, play[change.figure], change.to)
        case Substitute():
            setup.substitute(play, change)
        case SwingDoor():
            _swing(play, change.to)
        case FogChange():
            _edit_fog(play, change)
        case Extend():
            play.set(rounds=battle.rounds + change.rounds)
            play.log(events.BattleExtended(play.state.rounds))
        case End():
            victory.conclude(play, change.winner and battle.army(change.winner).id)
        case AddPiece() | PieceChange():
            roster.Roster().apply(play, change)
        case Transfer():
            roster.transfer(play, play[change.figure])
        case AdjustRefusals() | Skip():
            _change_army(play, battle.army(change.army), change)
        case Adjust() | AdjustStat() | AdjustGems() | SetState() | Modify() | Dispel():
            figure = play[change.figure]
            require(not figure.lost, Refused.not_on_table(figure.name))
            figure_edits.edit(play, figure, change)


def _edit_fog(play: Play, change: FogChange) -> None:
    edit = edit_fog(maps.map_state(play.state), change)
    if edit.walls is not None:
        before = play.state
        play.set(ground=maps.with_walls(before.ground, edit.walls), open_doors=edit.open_doors)
        for figure in play.state.standing():
            is_cut = not Pathfinder(play.state, figure).fits(figure.at) and Pathfinder(before, figure).fits(figure.at)
            if is_cut:
                play.update(figure.id, at=suggestions.aside(play.state, figure), trail=())
    was_on = play.state.fog.on
    looking.take(play, edit)
    if edit.fog.on and not was_on:
        renaming.scatter_labels(play)


def _swing(play: Play, to: str) -> None:
    place, walls = point_named(to), play.state.ground.walls
    gaps = (
        (off_line(place, wall.a, wall.b), index) for index, wall in enumerate(walls) if wall.door and not wall.secret
    )
    away, door = min(gaps, default=(None, 0))
    require(away is not None and away <= _NEAR_A_DOOR, RefusedChange.no_door)
    doors.check_doorway(play.state, door)
    doors.swing(play, door)
    play.log(events.DoorSwung(opened=door in play.state.open_doors))


def _change_army(play: Play, army: Army, change: AdjustRefusals | Skip) -> None:
    if isinstance(change, AdjustRefusals):
        require(0 <= army.refusals + change.by <= MAX_NUMBER, RefusedChange.refusal_range(MAX_NUMBER))
        play.update_army(army.id, refusals=army.refusals + change.by)
        play.log(events.NumberChanged(army.name, names.COUNTERS["refusals"], army.refusals, army.refusals + change.by))
    elif cards.may_skip(play.state, army):
        play.log(events.TurnSkipped(army.name))
        cards.skip(play, army)
    else:
        raise Late(RefusedChange.not_their_turn(army.name))
