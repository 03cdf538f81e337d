"""The names and ids of figures and cards, which tell nothing of hidden figures."""

from collections.abc import Mapping

from msgspec.structs import replace

from engine.api import COUNTED_IDS, NAMES, Label, Labels, Relabelling, new_id, numbered
from engine.confrontation.model.armies import Card
from engine.confrontation.model.content import Troop
from engine.confrontation.model.figures import Figure
from engine.confrontation.model.state import Battle
from engine.confrontation.rules.play import Play
from engine.confrontation.rules.vision.labels import are_scattered, scattered


def label(figure: Figure) -> Label:
    return Label(figure.id, figure.name)


def labels(battle: Battle) -> Labels:
    in_view = (label(figure) for figure in battle.figures if figure.fate != "hidden")
    return Labels(in_view, (label(figure) for figure in battle.figures if figure.fate == "hidden"), COUNTED_IDS)


def for_newcomer(battle: Battle, army_id: str, troop: Troop, hidden: bool) -> Label:
    """Under fog, the lowest free number would tell of unseen namesakes."""
    if are_scattered(battle, army_id):
        return scattered(battle, army_id, troop)
    return labels(battle).for_newcomer(Label(troop.profile.id, troop.name), hidden)


def without_hidden(battle: Battle) -> Battle:
    figures = tuple(figure for figure in battle.figures if figure.fate != "hidden")
    return replace(battle, figures=figures, cards=tuple(battle.cards_in_view()))


def relabel(play: Play, changes: Relabelling) -> None:
    """A hidden figure is in no fray or roll, and neither is any figure before the first round."""
    if not changes:
        return
    battle = play.state
    play.log(labels(battle).told(changes))
    figures = tuple(
        replace(figure, id=new.id, name=new.name) if (new := changes.get(figure.id)) else figure
        for figure in battle.figures
    )
    lasting = tuple(
        replace(old, caster=new_id(changes, old.caster), figures=tuple(new_id(changes, on) for on in old.figures))
        for old in battle.lasting
    )
    known = battle.cards_in_view() if battle.round else []
    following = {
        card.id: changes[figure.id].name
        for card in battle.cards
        if card not in known and (figure := _namesake(battle, card)) and figure.id in changes
    }
    play.set(figures=figures, lasting=lasting)
    relabel_cards(play, {}, following)


def make_way(play: Play, figures: tuple[Figure, ...], cards: tuple[Card, ...]) -> None:
    """Frees the names and ids of figures and cards that are about to be added in view."""
    relabel(play, labels(play.state).making_way(map(label, figures)))
    held = {card.id: card.id for card in play.state.cards}
    relabel_cards(play, COUNTED_IDS.giving_way(held, {card.id for card in cards}), {})


def reveal_card(play: Play, card_id: str) -> None:
    """Before a figure on it is revealed."""
    battle = play.state
    known = [card.id for card in battle.cards_in_view()]
    if card_id and card_id not in known:
        lowest, names = numbered("card", known), _troop_names(battle, card_id)
        moved = NAMES.moving_down(names, card_id, [card for card in names if card not in known]) if names else {}
        relabel_cards(play, {lowest: card_id, card_id: lowest}, moved)


def hide_card(play: Play, card_id: str) -> None:
    """After a figure on it has been hidden before the first round. The cards still in view close the gap."""
    battle = play.state
    known = [card.id for card in battle.cards_in_view()]
    if card_id and card_id not in known:
        ids, names = {card.id: card.id for card in battle.cards}, _troop_names(battle, card_id)
        moved = NAMES.moving_up(names, card_id, known) if names else {}
        relabel_cards(play, COUNTED_IDS.moving_up(ids, card_id, known), moved)


def _namesake(battle: Battle, card: Card) -> Figure | None:
    """The one figure of a card that is named for it."""
    on_it = [figure for figure in battle.figures if figure.card == card.id]
    return on_it[0] if [figure.name for figure in on_it] == [card.name] else None


def _troop_names(battle: Battle, card_id: str) -> dict[str, str]:
    """The names among which a card is numbered. One that is named for its figure has none, and follows that."""
    army = battle.card(card_id).army
    names = {card.id: card.name for card in battle.cards if card.army == army and not _namesake(battle, card)}
    return names if card_id in names else {}


def relabel_cards(play: Play, ids: Mapping[str, str], names: Mapping[str, str]) -> None:
    battle = play.state
    play.set(
        cards=tuple(
            replace(card, id=ids.get(card.id, card.id), name=names.get(card.id, card.name)) for card in battle.cards
        ),
        figures=tuple(
            replace(figure, card=ids[figure.card]) if figure.card in ids else figure for figure in battle.figures
        ),
    )
