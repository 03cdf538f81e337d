"""The way in for all of a GM's changes, and those to the battle as a whole."""

from engine.confrontation.gm import figure_edits, roster
from engine.confrontation.model.changes import (
    MOST,
    Adjust,
    AdjustGems,
    AdjustRefusals,
    AdjustStat,
    Dispel,
    End,
    Extend,
    Modify,
    Put,
    Remove,
    Rename,
    SetState,
    Skip,
    SwingDoor,
)
from engine.confrontation.model.geometry import off_line, point_named
from engine.confrontation.model.state import Army
from engine.confrontation.rules import cards, movement, naming, setup, victory
from engine.confrontation.rules.play import Play
from engine.core.data import Change
from engine.core.errors import Late, require
from engine.core.game.changes import AddPiece, Substitute
from engine.core.game.events import note

_NEAR_A_DOOR = 3


def apply(play: Play, change: Change) -> None:
    battle = play.state
    if battle.stage == "over":
        raise Late("The battle is over.")
    match change:
        case Put():
            figure_edits.put(play, play[change.figure], change.to)
        case Rename():
            name = " ".join(change.name.split())
            require(all(figure.name != name for figure in battle.figures), f"There is already a figure called {name}.")
            play.tell("gm_rename", "gm", change.figure, name=name)
            naming.relabel(play, naming.labels(play.state).leaving(change.figure, keeps_id=True))
            play.update(change.figure, name=name)
        case Substitute():
            setup.substitute(play, change)
        case SwingDoor():
            _swing(play, change.to)
        case Extend():
            play.set(rounds=battle.rounds + change.rounds)
            play.log(note("gm_extend", "victory", rounds=play.state.rounds))
        case End():
            victory.conclude(play, change.winner and battle.army(change.winner).id)
        case AddPiece():
            roster.add(play, change)
        case roster.CastChange():
            roster.apply(play, change)
        case AdjustRefusals() | Skip():
            _change_army(play, battle.army(change.army), change)
        case Adjust() | AdjustStat() | AdjustGems() | SetState() | Modify() | Dispel() | Remove():
            figure = play[change.figure]
            require(figure.fate not in ("fallen", "killed", "fled"), f"{figure.name} is not on the table.")
            figure_edits.edit(play, figure, change)


def _swing(play: Play, to: str) -> None:
    place, walls = point_named(to), play.state.ground.walls
    away, door = min(((off_line(place, w.a, w.b), n) for n, w in enumerate(walls) if w.door), default=(None, 0))
    require(away is not None and away <= _NEAR_A_DOOR, "There is no door there.")
    movement.check_doorway(play.state, door)
    movement.swing_door(play, door)
    play.log(note("gm_door", "terrain", opened=door in play.state.open_doors))


def _change_army(play: Play, army: Army, change: AdjustRefusals | Skip) -> None:
    if isinstance(change, AdjustRefusals):
        require(0 <= army.refusals + change.by <= MOST, f"Refusals run from 0 to {MOST}.")
        play.update_army(army.id, refusals=army.refusals + change.by)
        play.log(
            note("gm_number", "gm", who=army.name, number="Refusals", old=army.refusals, new=army.refusals + change.by)
        )
    elif cards.may_skip(play.state, army):
        play.tell_army("gm_skip", "gm", army.id)
        cards.skip(play, army)
    else:
        raise Late(f"It is not the turn of {army.name}.")
