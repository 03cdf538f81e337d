"""Minelayer: the verb `lay_trap`. `rules/mines.py` has what the counters do once they are laid."""

from msgspec.structs import replace

from engine.api import Late, RollSpec, require, why_not
from engine.confrontation.messages.preparation import Preparing, RefusedPreparing
from engine.confrontation.model.commands import LayMine
from engine.confrontation.model.figures import Figure
from engine.confrontation.model.geometry import SLACK, Point, onward, point_named
from engine.confrontation.model.hooks import Verb
from engine.confrontation.model.state import Battle, Mine
from engine.confrontation.rules import crews, deployment, mines, traits
from engine.confrontation.rules.play import Play

REACH, GAP = 20, 6
# For the first counter and the second, in degrees from straight ahead.
_TURNS = ((-25, -50, 0, -90, -135), (25, 50, 10, 90, 135))


def unlaid(battle: Battle, layer: Figure) -> list[Mine]:
    return [mine for mine in battle.mines if mine.layer == layer.id and not mine.laid]


def mine_for(battle: Battle, layer: Figure, kind: str) -> Mine:
    """Until their kinds are settled, the first stands for the trap."""
    pair = unlaid(battle, layer)
    if not pair:
        raise Late(RefusedPreparing.no_mines(layer.name))
    return next((mine for mine in pair if mine.kind == kind), pair[kind == "decoy"])


def machine_of(battle: Battle, layer: Figure) -> Figure:
    """The one that it serves, or else its army's nearest, or else the figure itself."""
    friends = (each for each in battle.figures if each.army == layer.army and each.fate in ("standing", "placing"))
    nearest = min((each for each in friends if each.is_machine), key=layer.gap, default=layer)
    return crews.machine_of(battle, layer) or nearest


def check(battle: Battle, command: LayMine) -> None:
    layer = battle.figure(command.figure)
    mine_for(battle, layer, command.kind)
    _check_place(battle, layer, point_named(command.to))


def lay(play: Play, command: LayMine) -> None:
    layer = play[command.figure]
    trap, decoy = (mine_for(play.state, layer, kind) for kind in ("trap", "decoy"))
    pair = (replace(trap, kind="trap"), replace(decoy, kind="decoy"))
    moved = [replace(mine, at=point_named(command.to)) if mine.kind == command.kind else mine for mine in pair]
    _replace_pair(play, layer.id, moved)


def review(play: Play) -> None:
    """Gives each Minelayer that is being deployed its counters, keeps them in reach, and lays them when it is."""
    for layer_id in dict.fromkeys(mine.layer for mine in play.state.mines if not mine.laid):
        layer = play.state.find(layer_id)
        if layer and layer.standing:
            _turn_face_down(play, layer)
        elif not (layer and _strength(play.state, layer)):
            _replace_pair(play, layer_id, [])
    for layer in play.state.figures:
        if strength := _strength(play.state, layer):
            pair = unlaid(play.state, layer) or [Mine(layer.army, layer.id, (-1, -1), strength)] * len(_TURNS)
            _replace_pair(play, layer.id, _well_placed(play.state, layer, pair))


def _strength(battle: Battle, figure: Figure) -> int:
    is_due = figure.fate == "placing" and not figure.record.returning
    outcome = traits.of(battle, figure).doing(Verb.LAY_TRAP) if is_due else None
    return max(0, outcome.amount) if outcome else 0


def _check_place(battle: Battle, layer: Figure, place: Point) -> None:
    machine, (x, y) = machine_of(battle, layer), place
    require(0 <= x <= battle.ground.width and 0 <= y <= battle.ground.depth, RefusedPreparing.mine_off_table)
    require(mines.gap(machine, place) <= REACH + SLACK, RefusedPreparing.mine_too_far(REACH, machine.name))
    for enemy in battle.fighters(battle.other(layer.army).id):
        if mines.gap(enemy, place) < GAP - SLACK:
            require(not deployment.is_in_its_zone(battle, enemy), RefusedPreparing.too_near(GAP, enemy.name))


def _well_placed(battle: Battle, layer: Figure, pair: list[Mine]) -> list[Mine]:
    """A counter that may not lie where it is goes as far ahead of the machine as it can."""
    machine, placed = machine_of(battle, layer), []
    for mine, turns in zip(pair, _TURNS, strict=True):
        ahead = (onward(machine.at, machine.facing + turn, REACH * part) for part in (1, 0.6, 0.3) for turn in turns)
        open_places = (place for place in (mine.at, *ahead) if not why_not(_check_place, battle, layer, place))
        placed.append(replace(mine, at=next(open_places, machine.at)))
    return placed


def _turn_face_down(play: Play, layer: Figure) -> None:
    first, second = _well_placed(play.state, layer, unlaid(play.state, layer))
    # The ready-made places are no secret, so they must not say which is which.
    if not first.kind and play.roll(RollSpec(Preparing.which_mine, target=4), layer.army, secret=True).passed:
        first, second = second, first
    trap, decoy = replace(first, kind="trap"), replace(second, kind="decoy")
    _replace_pair(play, layer.id, [replace(mine, laid=True, layer="") for mine in (trap, decoy)])


def _replace_pair(play: Play, layer_id: str, pair: list[Mine]) -> None:
    others = (mine for mine in play.state.mines if mine.laid or mine.layer != layer_id)
    play.set(mines=(*others, *pair))
