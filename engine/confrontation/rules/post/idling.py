"""Figures and cards that leave their player nothing to decide."""

from msgspec.structs import replace

from engine.api import ASK
from engine.confrontation.model.figures import Figure
from engine.confrontation.model.state import Battle, Turn
from engine.confrontation.rules import orders, suggestions
from engine.confrontation.rules.activation import actions
from engine.confrontation.rules.space import contact


def is_idle(battle: Battle, known: Battle, figure: Figure) -> bool:
    """It is done, or could only disengage and has orders to stay. `known` is the battle as its army knows it."""
    if suggestions.is_done(known, figure):
        return True
    return _stays(battle, figure) and not suggestions.has_an_action(known, figure)


def are_all_idle(battle: Battle, known: Battle) -> bool:
    """For the figures whose turn it is."""
    return all(is_idle(battle, known, figure) for figure in actions.active(known))


def has_only_idle_cards(battle: Battle, known: Battle, army_id: str) -> bool:
    """Among those that it could play now."""
    army = battle.army(army_id)
    return are_all_idle(battle, replace(known, turn=Turn((*army.pile[:1], *army.reserve))))


def _stays(battle: Battle, figure: Figure) -> bool:
    order = orders.given(battle, figure.army, "engaged", figure.id)
    if order == ASK or (order == orders.UNHURT and figure.wound) or "free" in figure.deeds:
        return False
    return bool(contact.opponents(battle, figure))
