"""Figures that the GM has hidden, which take no part until they are revealed or run into."""

from itertools import pairwise
from math import inf

from engine.confrontation import frays
from engine.confrontation.geometry import TOUCH, off_line
from engine.confrontation.paths import Field, Path
from engine.confrontation.play import Play
from engine.confrontation.state import Battle, Figure


def hidden(battle: Battle) -> list[Figure]:
    return [figure for figure in battle.figures if figure.fate == "hidden"]


def detach(play: Play, figure_id: str) -> None:
    """Takes a figure out of whatever is going on."""
    battle, rite = play.state, play.state.rite
    fray = battle.fray and frays.without(battle.fray, figure_id)
    play.set(
        frays=tuple(frays.without(waiting, figure_id) for waiting in battle.frays),
        fray=fray,
        open=battle.open if fray == battle.fray else (),
        rite=None if rite and figure_id in (rite.figure, rite.target) else rite,
        shown=(),
        caption="",
    )


def reveal(play: Play, figure: Figure) -> None:
    field = Field(play.state, figure)
    clear = field.fits(figure.at) and not field.enemies_touching(figure.at)
    at = figure.at if clear else next(field.nearest_free(figure.at), None)
    if at:
        play.update(figure.id, fate="standing", at=at, trail=())
        play.tell("revealed", "hidden", figure.id)
        join_in(play, play[figure.id])


def join_in(play: Play, figure: Figure) -> None:
    """A newcomer's card goes under the pile, unless that has had its chance this round."""
    battle, army = play.state, play.state.army(figure.army)
    in_play = (*army.pile, *army.reserve, *(battle.turn.cards if battle.turn else ()))
    unplayed = figure.card not in in_play and battle.on_card(figure.card) == [figure] and not figure.deeds
    if figure.card and unplayed and army.ordered and battle.stage in ("order", "tactical", "lead", "activation"):
        play.update_army(army.id, pile=(*army.pile, figure.card))


def cut_short(play: Play, mover: Figure, path: Path) -> tuple[Path, Figure | None]:
    """A path as far as the first hidden base that it would touch, and whose that is."""
    for a, b in pairwise(path):
        met = [f for f in hidden(play.state) if off_line(f.at, a, b) <= f.radius + mover.radius + TOUCH]
        if found := min(met, key=lambda figure: off_line(a, figure.at, figure.at), default=None):
            return Field(play.state, mover, found).follow(path, inf), found
    return path, None


def carry(play: Play, mover: Figure, path: Path, facing: float) -> Path:
    """Moves a figure along a path, unless it runs into a hidden one. Returns the way that it went."""
    went, found = cut_short(play, mover, path)
    play.carry(mover.id, went, facing)
    if found:
        reveal(play, found)
    return went


def flush_out(play: Play) -> None:
    """Reveals whoever has been stood on, and everybody once nobody else is left to play."""
    battle = play.state
    deserted = battle.stage != "deploy" and not battle.fighters()
    for figure in hidden(battle):
        if deserted or any(figure.gap(other) < 0 for other in battle.standing()):
            reveal(play, figure)
