"""The GM changes which figures are in the battle, whose they are, and what is known of them."""

from typing import ClassVar

from msgspec.structs import replace

from engine.confrontation.data import samples
from engine.confrontation.model.content import MAX_FIGURES, Troop
from engine.confrontation.model.state import Card, Figure
from engine.confrontation.rules import hiding, naming, setup
from engine.confrontation.rules.paths import Field
from engine.confrontation.rules.play import Play
from engine.core.data import Change, Reference
from engine.core.errors import Refusal, require
from engine.core.game.changes import AddOwn, AddPiece
from engine.core.rules.naming import NAMES, Label
from engine.core.words import numbered


class CastChange(Change, frozen=True):
    figure: Reference


class Copy(CastChange, frozen=True, tag="copy"):
    pass


class Transfer(CastChange, frozen=True, tag="transfer"):
    pass


class Hide(CastChange, frozen=True, tag="hide"):
    hidden: bool = True
    conceals: ClassVar[bool] = True
    needs_gm: ClassVar[bool] = True


class Veil(CastChange, frozen=True, tag="veil"):
    veiled: bool = True
    conceals: ClassVar[bool] = True
    needs_gm: ClassVar[bool] = True


CHANGES: tuple[type[Change], ...] = (AddPiece, Copy, Transfer, Hide, Veil)


def add(play: Play, change: AddPiece) -> None:
    profile = change.content if isinstance(change, AddOwn) else samples.PROFILES.get(change.kind)
    if profile is None:
        raise Refusal("There is no such profile.")
    _enlist(play, play.state.army(change.side).id, Troop(profile.name, profile), change.hidden)


def apply(play: Play, change: CastChange) -> None:
    figure = play[change.figure]
    hidden = figure.fate == "hidden"
    match change:
        case Copy():
            profile = replace(figure.profile, name=NAMES.split(figure.name)[0])
            _enlist(play, figure.army, Troop(profile.name, profile), hidden, figure)
        case Transfer():
            _transfer(play, figure)
        case Hide(hidden=True):
            require(figure.fate in ("standing", "placing"), f"{figure.name} is not on the table.")
            require(len(hiding.hidden(play.state)) < MAX_FIGURES, f"At most {MAX_FIGURES} figures can be hidden.")
            play.tell("gm_hide", "hidden", figure.id)
            hiding.hide(play, figure)
        case Hide():
            require(hidden, f"{figure.name} is not hidden.")
            require(hiding.reveal(play, figure), f"There is no room on the table for {figure.name}.")
        case Veil():
            play.update(figure.id, veiled=change.veiled)
            play.tell("gm_veil", "hidden", figure.id, veiled=change.veiled)


def _enlist(play: Play, army_id: str, troop: Troop, hidden: bool, like: Figure | None = None) -> None:
    setup.check_room_for(play.state, 1)
    # One in view is named and placed as if nothing were hidden.
    battle = play.state if hidden else naming.without_hidden(play.state)
    figure_id, name = naming.labels(battle).for_newcomer(Label(troop.profile.id, troop.name), hidden)
    enlisted = setup.enlist(battle, army_id, replace(troop, name=name), numbering=False)
    figure, cards = enlisted.figures[-1], enlisted.cards[len(battle.cards) :]
    figure = replace(figure, id=figure_id, name=name, at=(like or figure).at, veiled=bool(like and like.veiled))
    figure = replace(figure, at=hiding.spot_for_hidden(battle, figure), fate="hidden" if hidden else "standing")
    if not hidden:
        naming.make_way(play, (figure,), cards)
    play.set(figures=(*play.state.figures, figure), cards=(*play.state.cards, *cards))
    play.tell("gm_add", "gm", figure.id, army=battle.army(army_id).name)
    if not hidden:
        hiding.step_aside(play, figure)
        hiding.join_in(play, figure)


def _transfer(play: Play, figure: Figure) -> None:
    """It changes sides with a card of its own, and steps back from its old friends."""
    require(figure.fate in ("standing", "hidden"), f"{figure.name} is not on the table.")
    battle, army = play.state, play.state.other(figure.army)
    play.tell("gm_transfer", "gm", figure.id, army=army.name)
    taken = battle.cards_in_view() if figure.standing else battle.cards
    card = Card(numbered("card", [card.id for card in taken]), figure.name, army.id)
    if figure.card:
        naming.make_way(play, (), (card,))
        play.set(cards=(*play.state.cards, card))
    if figure.standing:
        hiding.detach(play, figure.id)
        play.set(open=())
    moved = replace(figure, army=army.id)
    at = next(Field(battle, moved).nearest_free(figure.at), figure.at)
    play.update(figure.id, army=army.id, card=figure.card and card.id, at=at, trail=())
    if figure.standing:
        hiding.step_aside(play, play[figure.id])
        hiding.join_in(play, play[figure.id])
