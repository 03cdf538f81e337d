"""The GM changes which figures are in the battle, whose they are, and what is known of them."""

from msgspec.structs import replace

from engine.confrontation.data import samples
from engine.confrontation.messages.gm import RefusedChange
from engine.confrontation.messages.refusals import Refused, RefusedPlace
from engine.confrontation.model import events
from engine.confrontation.model.changes import Copy, Hide, Rename, RosterChange, Transfer, Veil
from engine.confrontation.model.content import MAX_FIGURES, Troop
from engine.confrontation.model.state import Card, Figure
from engine.confrontation.rules import setup
from engine.confrontation.rules.concealment import hiding, naming
from engine.confrontation.rules.play import Play
from engine.confrontation.rules.space.paths import Pathfinder
from engine.core.errors import Refusal, require
from engine.core.game.changes import AddOwn, AddPiece
from engine.core.rules.naming import NAMES, Label
from engine.core.words import numbered


def add(play: Play, change: AddPiece) -> None:
    profile = change.content if isinstance(change, AddOwn) else samples.PROFILES.get(change.kind)
    if profile is None:
        raise Refusal(RefusedChange.no_profile)
    _enlist(play, play.state.army(change.side).id, Troop(profile.name, profile), change.hidden)


def rename(play: Play, change: Rename) -> None:
    name = " ".join(change.name.split())
    require(all(other.name != name for other in play.state.figures), RefusedChange.name_taken(name))
    figure = play[change.figure]
    play.log_about(figure, events.FigureRenamed(figure.name, name))
    naming.relabel(play, naming.labels(play.state).leaving(figure.id, keeps_id=True))
    play.update(figure.id, name=name)


def apply(play: Play, change: RosterChange) -> None:
    figure = play[change.figure]
    hidden = figure.fate == "hidden"
    match change:
        case Copy():
            profile = replace(figure.profile, name=NAMES.split(figure.name)[0])
            _enlist(play, figure.army, Troop(profile.name, profile), hidden, figure)
        case Transfer():
            _transfer(play, figure)
        case Hide(hidden=True):
            require(figure.fate in ("standing", "placing"), Refused.not_on_table(figure.name))
            require(len(hiding.hidden(play.state)) < MAX_FIGURES, RefusedChange.too_many_hidden(MAX_FIGURES))
            play.log(events.FigureHidden(figure.name))
            hiding.hide(play, figure)
        case Hide():
            require(hidden, RefusedChange.not_hidden(figure.name))
            require(hiding.reveal(play, figure), RefusedPlace.table_full(figure.name))
        case Veil():
            play.update(figure.id, veiled=change.veiled)
            play.log_about(figure, events.NumbersHidden(figure.name, change.veiled))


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
    play.log_about(figure, events.FigureAdded(figure.name, battle.army(army_id).name))
    if not hidden:
        hiding.step_aside(play, figure)
        hiding.join_in(play, figure)


def _transfer(play: Play, figure: Figure) -> None:
    """It changes sides with a card of its own, and steps back from its old friends."""
    require(figure.fate in ("standing", "hidden"), Refused.not_on_table(figure.name))
    battle, army = play.state, play.state.other(figure.army)
    play.log_about(figure, events.FigureTransferred(figure.name, army.name))
    taken = battle.cards_in_view() if figure.standing else battle.cards
    card = Card(numbered("card", [card.id for card in taken]), figure.name, army.id)
    if figure.card:
        naming.make_way(play, (), (card,))
        play.set(cards=(*play.state.cards, card))
    if figure.standing:
        hiding.detach(play, figure.id)
        play.set(open=())
    moved = replace(figure, army=army.id)
    at = next(Pathfinder(battle, moved).nearest_free(figure.at), figure.at)
    play.update(figure.id, army=army.id, card=figure.card and card.id, at=at, trail=())
    if figure.standing:
        hiding.step_aside(play, play[figure.id])
        hiding.join_in(play, play[figure.id])
