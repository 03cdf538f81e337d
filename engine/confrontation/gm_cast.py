"""The GM changes which figures are in the battle, whose they are, and what is known of them."""

import re
from typing import ClassVar

from msgspec.structs import replace

from engine.confrontation import hiding, muster, samples
from engine.confrontation.content import MOST_FIGURES, Troop
from engine.confrontation.paths import Field
from engine.confrontation.play import Play
from engine.confrontation.state import Card, Figure
from engine.core.data import NAME_LIMIT, Change, Reference
from engine.core.errors import Refusal, require
from engine.core.ledger import AddPiece
from engine.core.words import numbered
from engine.core.workshop import AddOwn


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
            profile = replace(figure.profile, name=re.sub(r" \d+$", "", figure.name)[: NAME_LIMIT - 4])
            _enlist(play, figure.army, Troop(profile.name, profile), hidden, figure)
        case Transfer():
            _transfer(play, figure)
        case Hide(hidden=True):
            require(figure.fate in ("standing", "placing"), f"{figure.name} is not on the table.")
            play.tell("gm_hide", "hidden", figure.id)
            hiding.detach(play, figure.id)
            play.update(figure.id, fate="hidden", trail=())
        case Hide():
            require(hidden, f"{figure.name} is not hidden.")
            hiding.reveal(play, figure)
            require(play[figure.id].standing, f"There is no room on the table for {figure.name}.")
        case Veil():
            play.update(figure.id, veiled=change.veiled)
            play.tell("gm_veil", "hidden", figure.id, veiled=change.veiled)


def _enlist(play: Play, army_id: str, troop: Troop, hidden: bool, like: Figure | None = None) -> None:
    battle = play.state
    require(len(battle.figures) < MOST_FIGURES, f"A battle holds at most {MOST_FIGURES} figures.")
    names = [figure.name for figure in battle.figures]
    name = numbered(troop.name, names, " ", first=2) if any(old.startswith(troop.name) for old in names) else troop.name
    play.state = muster.enlist(battle, army_id, replace(troop, name=name), numbering=False)
    figure = play.state.figures[-1]
    # Set down on a hidden figure, it would reveal that one.
    crowd = replace(
        battle, figures=tuple(replace(f, fate="standing") if f.fate == "hidden" else f for f in battle.figures)
    )
    at = next(Field(crowd, figure).nearest_free((like or figure).at), figure.at)
    play.update(figure.id, name=name, at=at, fate="hidden" if hidden else "standing", veiled=bool(like and like.veiled))
    play.tell("gm_add", "gm", figure.id, army=battle.army(army_id).name)
    if not hidden:
        hiding.join_in(play, play[figure.id])


def _transfer(play: Play, figure: Figure) -> None:
    """It changes sides with a card of its own, and steps back from its old friends."""
    require(figure.fate in ("standing", "hidden"), f"{figure.name} is not on the table.")
    battle, army = play.state, play.state.other(figure.army)
    play.tell("gm_transfer", "gm", figure.id, army=army.name)
    hiding.detach(play, figure.id)
    card = Card(numbered("card", [card.id for card in battle.cards]), figure.name, army.id)
    if figure.card:
        play.set(cards=(*battle.cards, card))
    moved = replace(figure, army=army.id)
    at = next(Field(battle, moved).nearest_free(figure.at), figure.at)
    play.update(figure.id, army=army.id, card=figure.card and card.id, at=at, trail=())
    play.set(open=())
    if figure.standing:
        hiding.join_in(play, play[figure.id])
