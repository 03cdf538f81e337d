"""The GM changes which figures are in the battle, whose they are, and what is known of them."""

from msgspec.structs import replace

from engine.api import (
    GM,
    GM_ONLY,
    NAMES,
    AddPiece,
    Audience,
    Labels,
    PieceChanges,
    Relabelling,
    new_id,
    numbered,
    require,
)
from engine.confrontation.data import samples
from engine.confrontation.messages.gm import RefusedChange
from engine.confrontation.messages.refusals import Refused, RefusedPlace
from engine.confrontation.model import events
from engine.confrontation.model.armies import Card
from engine.confrontation.model.content import MAX_FIGURES, Profile, Troop
from engine.confrontation.model.figures import Figure
from engine.confrontation.rules import setup
from engine.confrontation.rules.concealment import hiding, naming
from engine.confrontation.rules.pathfinding.paths import Pathfinder
from engine.confrontation.rules.play import Play
from engine.confrontation.rules.vision.labels import card_stem


class Roster(PieceChanges[Play]):
    def name(self, play: Play, piece: str) -> str:
        return play[piece].name

    def audience(self, play: Play, piece: str) -> Audience | None:
        return GM_ONLY if play[piece].fate == "hidden" else None

    def labels(self, play: Play) -> Labels:
        return naming.labels(play.state)

    def relabel(self, play: Play, changes: Relabelling) -> None:
        naming.relabel(play, changes)

    def set_name(self, play: Play, piece: str, name: str) -> None:
        play.update(piece, name=name)

    def sample(self, play: Play, change: AddPiece) -> Profile | None:
        return samples.PROFILES.get(change.kind)

    def add(self, play: Play, content: Profile, side: str, hidden: bool) -> None:
        _enlist(play, play.state.army(side).id, Troop(content.name, content), hidden)

    def copy(self, play: Play, piece: str) -> None:
        figure = play[piece]
        profile = replace(figure.profile, name=NAMES.split(figure.name)[0])
        _enlist(play, figure.army, Troop(profile.name, profile), figure.fate == "hidden", figure)

    def remove(self, play: Play, piece: str) -> None:
        figure = play[piece]
        require(not figure.lost, Refused.not_on_table(figure.name))
        # One that was never seen must not turn up among the dead.
        if figure.fate == "hidden":
            _forget(play, figure)
        else:
            play.update(piece, fate="killed", routed=False, stunned=False, reeling=False, poison=0)

    def hide(self, play: Play, piece: str) -> None:
        figure = play[piece]
        require(figure.fate in ("standing", "placing"), Refused.not_on_table(figure.name))
        require(len(hiding.hidden(play.state)) < MAX_FIGURES, RefusedChange.too_many_hidden(MAX_FIGURES))
        hiding.hide(play, figure)

    def reveal(self, play: Play, piece: str) -> None:
        figure = play[piece]
        require(hiding.reveal(play, figure), RefusedPlace.table_full(figure.name))

    def set_numbers_hidden(self, play: Play, piece: str, hidden: bool) -> None:
        play.update(play[piece].id, veiled=hidden)


def _enlist(play: Play, army_id: str, troop: Troop, hidden: bool, like: Figure | None = None) -> None:
    setup.check_room_for(play.state, 1)
    # One in view is named and placed as if nothing were hidden.
    battle = play.state if hidden else naming.without_hidden(play.state)
    figure_id, name = naming.for_newcomer(battle, army_id, troop, hidden)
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


def transfer(play: Play, figure: Figure) -> None:
    """It changes sides with a card of its own, and steps back from its old friends."""
    require(figure.fate in ("standing", "hidden"), Refused.not_on_table(figure.name))
    battle, army = play.state, play.state.other(figure.army)
    play.log_about(figure, events.FigureTransferred(figure.name, army.name))
    taken = battle.cards_in_view() if figure.standing else battle.cards
    card = Card(numbered(card_stem(battle, army.id), [card.id for card in taken]), figure.name, army.id)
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


def _forget(play: Play, hidden: Figure) -> None:
    changes = naming.labels(play.state).leaving(hidden.id)
    naming.relabel(play, changes)
    gone, battle = new_id(changes, hidden.id), play.state
    play.set(
        figures=tuple(figure for figure in battle.figures if figure.id != gone),
        # What it cast while it was in view goes on, as it would if it were still hiding.
        lasting=tuple(replace(old, caster="") if old.caster == gone else old for old in battle.lasting),
    )
    play.set(cards=tuple(play.state.cards_in_view(GM)))
