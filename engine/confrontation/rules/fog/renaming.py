"""When fog is turned on before the fighting, figures and cards get the labels that they would have had under it."""

from msgspec.structs import replace

from engine.api import NAMES, Label, new_id
from engine.confrontation.model.content import Troop
from engine.confrontation.model.figures import Figure
from engine.confrontation.model.state import Battle
from engine.confrontation.rules.concealment import naming
from engine.confrontation.rules.play import Play
from engine.confrontation.rules.vision import labels


def scatter_labels(play: Play) -> None:
    """Later on, the players have seen every figure, and new names would only confuse them."""
    battle = play.state
    is_before_fighting = battle.round <= 1 and battle.stage in ("deploy", "muster", "explore", "rally", "order")
    if battle.open or not is_before_fighting:
        return
    changes, renamed = dict[str, Label](), battle
    for place, figure in enumerate(battle.figures):
        if _tells_of_others(battle, figure):
            label = labels.scattered(renamed, figure.army, Troop("", figure.profile, at=figure.at))
            is_numbered = NAMES.split(figure.name)[0] == figure.profile.name and not figure.profile.character
            changes[figure.id] = label = Label(label.id, label.name if is_numbered else figure.name)
            figures = list(renamed.figures)
            figures[place] = replace(figure, id=label.id, name=label.name)
            renamed = replace(renamed, figures=tuple(figures))
    naming.relabel(play, changes)
    _follow_ids(play, changes)
    _number_cards_by_army(play)
    play.restamp()


def _tells_of_others(battle: Battle, figure: Figure) -> bool:
    """Namesakes are counted across both armies."""
    kinds = {other.profile.id for other in battle.figures if other.army != figure.army}
    return labels.are_scattered(battle, figure.army) or figure.profile.id in kinds


def _follow_ids(play: Play, changes: dict[str, Label]) -> None:
    battle = play.state
    play.set(
        mines=tuple(replace(mine, layer=new_id(changes, mine.layer)) for mine in battle.mines),
        picks=tuple(replace(pick, figure=new_id(changes, pick.figure)) for pick in battle.picks),
        armies=tuple(replace(army, commander=new_id(changes, army.commander)) for army in battle.armies),
        shown=(),
        caption="",
    )
    for figure in battle.figures:
        if figure.record.set_by in changes:
            play.update_record(figure.id, set_by=changes[figure.record.set_by].id)


def _number_cards_by_army(play: Play) -> None:
    battle, ids = play.state, dict[str, str]()
    for army in battle.armies:
        known_first = dict.fromkeys((*battle.cards_in_view(), *battle.cards))
        own = [card for card in known_first if card.army == army.id]
        ids |= {card.id: f"{labels.card_stem(battle, army.id)}-{number}" for number, card in enumerate(own, 1)}
        play.update_army(army.id, pile=tuple(ids[card] for card in army.pile))
    naming.relabel_cards(play, ids, {})
