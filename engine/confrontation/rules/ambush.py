"""A hidden figure may act in any turn of its army, or while exploring. Acting reveals it."""

from functools import lru_cache

from msgspec.structs import replace

from engine.api import SeededDice
from engine.confrontation.model.armies import Army
from engine.confrontation.model.commands import Assault, Call, Cast, FigureCommand, Fire
from engine.confrontation.model.content import MAX_FIGURES
from engine.confrontation.model.figures import Figure
from engine.confrontation.model.state import Battle, Turn
from engine.confrontation.rules.concealment import hiding
from engine.confrontation.rules.magic import mystical
from engine.confrontation.rules.play import Play


def may_act(battle: Battle, figure: Figure) -> bool:
    """One that shares its card with figures in view acts when they do."""
    if figure.fate != "hidden" or not figure.card or figure.deeds:
        return False
    if battle.stage == "explore":
        return True
    if not battle.turn or battle.lead != figure.army:
        return False
    return figure.card in battle.turn.cards or not battle.on_card(figure.card)


def ready(battle: Battle, army_id: str) -> list[Figure]:
    return [figure for figure in hiding.hidden(battle) if figure.army == army_id and may_act(battle, figure)]


def as_if_revealed(battle: Battle, figure_id: str) -> Battle:
    """The battle in which a figure's action is offered, checked and drawn. For most figures it is the same battle."""
    figure = battle.find(figure_id)
    return _with_revealed(battle, figure) if figure and may_act(battle, figure) else battle


@lru_cache(maxsize=MAX_FIGURES)
def _with_revealed(battle: Battle, figure: Figure) -> Battle:
    at = hiding.place_to_appear(battle, figure)
    if at is None:
        return battle
    # Nothing here is rolled.
    play = Play(battle, SeededDice(b""))
    play.update(figure.id, fate="standing", at=at)
    _activate(play, play[figure.id])
    return play.state


def reveal_actor(play: Play, command: FigureCommand) -> FigureCommand:
    """Gives the command back with the id that its figure has once it is revealed."""
    place = play.state.figures.index(play[command.figure])
    hiding.reveal(play, play[command.figure])
    figure = play.state.figures[place]
    _activate(play, figure)
    if isinstance(command, Assault | Fire | Cast | Call) and command.target == command.figure:
        command = replace(command, target=figure.id)
    return replace(command, figure=figure.id, stamp=None)


def _activate(play: Play, figure: Figure) -> None:
    mystical.endow_latecomers(play)
    army, turn = play.state.army(figure.army), play.state.turn
    if turn:
        pile, reserve = (tuple(card for card in held if card != figure.card) for held in (army.pile, army.reserve))
        play.update_army(army.id, pile=pile, reserve=reserve)
        play.set(turn=replace(turn, cards=tuple(dict.fromkeys((*turn.cards, figure.card))), ambush=True))


def owed_a_turn(battle: Battle) -> Army | None:
    """An army with only hidden figures left. Its turn tells nothing: the battle would be over without them."""
    for army in battle.armies:
        fates = {figure.fate for figure in battle.figures if figure.army == army.id and figure.card}
        if fates - {"killed", "fled"} == {"hidden"} and not army.had_hidden_turn:
            return army
    return None


def begin_turn(play: Play, army: Army) -> None:
    play.update_army(army.id, had_hidden_turn=True)
    play.set(lead=army.id, turn=Turn((), ambush=True))
    play.restamp()
