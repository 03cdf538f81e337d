"""By post: an army's planned turns, in words and on the table, and a figure's own orders."""

from collections.abc import Iterator

from engine.api import PRIVATE, Choice, OrderKind, Words
from engine.confrontation.messages.post import Ahead
from engine.confrontation.model import commands
from engine.confrontation.model.figures import Figure
from engine.confrontation.model.geometry import Point, point_named
from engine.confrontation.model.plans import PlannedTurn
from engine.confrontation.model.state import Battle
from engine.confrontation.rules import orders
from engine.confrontation.rules.offers import plan_menu
from engine.confrontation.rules.post import rehearsal, wording
from engine.confrontation.rules.view import View


def of_army(battle: Battle, army_id: str) -> dict[str, object] | None:
    offers = list(plan_menu.of_army(battle, army_id))
    if not offers:
        return None
    return {
        "turns": [_turn(battle, turn) for turn in rehearsal.turns_of(battle, army_id)],
        "drafting": bool(rehearsal.draft(battle, army_id)),
        "may_add": any(isinstance(offer.command, commands.PlanTurn) for offer in offers),
        "offers": offers,
    }


def lines(battle: Battle) -> Iterator[tuple[tuple[Point, ...], bool]]:
    """Each planned move or aim, with whether it is a move."""
    for action in (action for turn in battle.plans for action in turn.actions):
        if action.trail:
            yield action.trail, True
        elif isinstance(action.command, commands.Fire | commands.Cast | commands.Call):
            target = battle.find(action.command.target)
            if target or "," in action.command.target:
                yield (action.at, target.at if target else point_named(action.command.target)), False


def takes_orders(view: View, figure: Figure) -> bool:
    """From this viewer. A GM's view marks the orders that a player keeps private."""
    is_private = any((order.seat, order.choice) == (figure.army, PRIVATE) for order in view.battle.orders)
    is_fit = not (figure.lost or figure.profile.scenery)
    return view.battle.by_post and view.viewer.controls(figure.army) and is_fit and not is_private


def figure_orders(battle: Battle, figure: Figure) -> list[tuple[OrderKind, list[Choice], str]]:
    """Each kind with its choices, and the one that was given."""
    rows = []
    for kind in orders.FIGURE_KINDS:
        choices = [Choice(orders.AS_THE_ARMY, Ahead.as_my_army), *kind.choices]
        rows.append((kind, choices, orders.of_figure(battle, figure.army, kind.id, figure.id)))
    return rows


def _turn(battle: Battle, turn: PlannedTurn) -> tuple[Words, list[Words]]:
    given = (action.command for action in turn.actions)
    actions: list[Words] = [
        wording.of_action(battle, figure, command) for command in given if (figure := battle.find(command.figure))
    ]
    return wording.of_turn(battle, turn), actions
