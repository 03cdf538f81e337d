"""Figures that the GM has hidden, which take no part until they are revealed, act or are run into."""

from itertools import pairwise
from math import dist, inf

from msgspec.structs import replace

from engine.api import Revealed, new_id
from engine.confrontation.model.figures import Figure
from engine.confrontation.model.geometry import TOUCH, Point
from engine.confrontation.model.state import Battle
from engine.confrontation.rules import mines
from engine.confrontation.rules.combat import frays
from engine.confrontation.rules.concealment import naming
from engine.confrontation.rules.pathfinding import travel
from engine.confrontation.rules.pathfinding.paths import Path, Pathfinder
from engine.confrontation.rules.play import Play
from engine.confrontation.rules.space import contact


def hidden(battle: Battle) -> list[Figure]:
    return [figure for figure in battle.figures if figure.fate == "hidden"]


def detach(play: Play, figure_id: str) -> None:
    """Takes a figure out of whatever is going on."""
    battle, rite = play.state, play.state.rite
    fray = battle.fray and frays.without(battle.fray, figure_id)
    charges = tuple(charge for charge in battle.turn.charges if charge[0] != figure_id) if battle.turn else ()
    play.set(
        turn=battle.turn and replace(battle.turn, charges=charges),
        taken_back=tuple(other for other in battle.taken_back if other != figure_id),
        frays=tuple(frays.without(waiting, figure_id) for waiting in battle.frays),
        fray=fray,
        open=battle.open if fray == battle.fray else (),
        rite=None if rite and figure_id in (rite.figure, rite.target) else rite,
        shown=(),
        caption="",
    )


def hide(play: Play, figure: Figure) -> None:
    before_play = not play.state.round
    changes = naming.labels(play.state).hiding(figure.id) if before_play else {}
    detach(play, figure.id)
    play.update(figure.id, fate="hidden", trail=())
    naming.relabel(play, changes)
    if before_play:
        naming.hide_card(play, figure.card)


def place_to_appear(battle: Battle, figure: Figure) -> Point | None:
    finder = Pathfinder(battle, figure)
    return figure.at if finder.is_free(figure.at) else next(finder.nearest_free(figure.at), None)


def reveal(play: Play, figure: Figure) -> bool:
    """Says whether there was room for it."""
    at = place_to_appear(play.state, figure)
    if at is None:
        return False
    changes = naming.labels(play.state).revealing(figure.id)
    naming.relabel(play, changes)
    naming.reveal_card(play, figure.card)
    figure_id = new_id(changes, figure.id)
    play.update(figure_id, fate="standing", at=at, trail=())
    step_aside(play, play[figure_id])
    play.log(Revealed(play[figure_id].name))
    join_in(play, play[figure_id])
    return True


def spot_for_hidden(battle: Battle, figure: Figure) -> Point:
    """The nearest place that is clear of the other hidden figures too."""
    crowd = tuple(replace(other, fate="standing") if other.fate == "hidden" else other for other in battle.figures)
    return next(Pathfinder(replace(battle, figures=crowd), figure).nearest_free(figure.at), figure.at)


def step_aside(play: Play, newcomer: Figure) -> None:
    """A newcomer is set down as if nothing were hidden, and must not reveal a figure by landing on it."""
    for figure in hidden(play.state):
        if contact.overlap(figure, newcomer):
            play.update(figure.id, at=spot_for_hidden(play.state, figure))


def join_in(play: Play, figure: Figure) -> None:
    """A newcomer's card goes under the pile, unless that has had its chance this round."""
    battle, army = play.state, play.state.army(figure.army)
    in_play = (*army.pile, *army.reserve, *(battle.turn.cards if battle.turn else ()))
    unplayed = figure.card not in in_play and battle.on_card(figure.card) == [figure] and not figure.deeds
    if figure.card and unplayed and army.ordered and battle.stage in ("order", "tactical", "lead", "activation"):
        play.update_army(army.id, pile=(*army.pile, figure.card))


def cut_short(play: Play, finder: Pathfinder, path: Path) -> tuple[Path, Figure | None]:
    """A path as far as the first hidden base that it would touch, and whose that is."""
    mover = finder.mover
    if finder.cost_of_levels or finder.mobility.passes_through:
        return path, None
    lurking = [other for other in hidden(play.state) if other.altitude == mover.altitude]
    for a, b in pairwise(path):
        met = [other for other in lurking if other.footprint.passes_within(a, b, mover.radius + TOUCH)]
        if found := min(met, key=lambda figure: dist(a, figure.at), default=None):
            return Pathfinder(play.state, mover, found, pushed=finder.pushed).follow(path, inf), found
    return path, None


def carry(
    play: Play, mover: Figure, path: Path, facing: float, finder: Pathfinder | None = None, *, exactly: bool = False
) -> Path:
    """Moves a figure along a path, unless it runs into a hidden one. Returns the way that it went.

    It faces as near to `facing` as leaves it room and out of contact, unless it is to end `exactly` so.
    """
    finder = finder or Pathfinder(play.state, mover)
    went, found = cut_short(play, finder, path)
    settled = facing if exactly and not found else finder.facing_after(went, facing)
    if settled is None:
        went = (mover.at,)
    else:
        went = mines.cross(play, mover, went, finder.altitude)
        travel.arrive(play, finder, went, settled)
    if found and play[mover.id].standing:
        reveal(play, found)
    return went


def flush_out(play: Play) -> None:
    """Reveals whoever has been stood on, and everybody once nobody else is left to play."""
    battle = play.state
    deserted = battle.stage != "deploy" and not battle.fighters()
    # By place in the list, since revealing one may change the ids of the others.
    for place, figure in enumerate(battle.figures):
        if figure.fate == "hidden" and (deserted or any(contact.overlap(figure, other) for other in battle.standing())):
            reveal(play, play.state.figures[place])
