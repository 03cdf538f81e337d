"""What a player is offered by post, to give their next turns ahead."""

from collections.abc import Iterator

from msgspec.structs import replace

from engine.api import Offer, remembered, why_not
from engine.confrontation.messages.post import Ahead
from engine.confrontation.model import commands
from engine.confrontation.model.plans import Plannable
from engine.confrontation.model.state import Battle
from engine.confrontation.rules.activation import actions
from engine.confrontation.rules.offers.figure_menu import FigureMenu
from engine.confrontation.rules.post import planning, rehearsal


@remembered
def offers(battle: Battle, army_id: str, buttons_only: bool) -> tuple[Offer, ...]:
    figures = _of_figures(battle, army_id, buttons_only) if rehearsal.draft(battle, army_id) else ()
    return tuple(replace(offer, ahead=True) for offer in (*of_army(battle, army_id), *figures))


def of_army(battle: Battle, army_id: str) -> Iterator[Offer]:
    """These are drawn beside its pile."""
    if rehearsal.draft(battle, army_id):
        end = commands.EndTurn(army=army_id, stamp=battle.stamp)
        yield Offer(f"{army_id}.end-plan", Ahead.end, end, army_id, in_prompt=True)
    elif rehearsal.may_plan(battle, army_id):
        for choice in planning.choices(battle, army_id):
            plan = commands.PlanTurn(army=army_id, choice=choice.id, stamp=battle.stamp)
            yield Offer(f"{army_id}.plan.{choice.id}", choice.label, plan, army_id, hint=choice.hint, in_prompt=True)
    if rehearsal.turns_of(battle, army_id):
        take_back = commands.TakeBackPlan(army=army_id, stamp=battle.stamp)
        yield Offer(f"{army_id}.take-back-plan", Ahead.take_back, take_back, army_id, in_prompt=True)


def _of_figures(battle: Battle, army_id: str, buttons_only: bool) -> Iterator[Offer]:
    ahead = rehearsal.of(battle, army_id)
    for figure in sorted(actions.active(ahead), key=lambda each: bool(each.deeds)):
        for offer in FigureMenu(ahead, figure, buttons_only).activated():
            if isinstance(offer.command, Plannable):
                closed = offer.closed or why_not(planning.check_action, battle, army_id, offer.command)
                yield replace(offer, closed=closed)
