"""The battle as it would stand on an army's planned turn. Plans are offered, checked and drawn on it."""

from functools import lru_cache

from msgspec.structs import replace

from engine.api import Command
from engine.confrontation.model.armies import Army
from engine.confrontation.model.commands import EndTurn, PlanTurn, TakeBackPlan
from engine.confrontation.model.figures import Figure
from engine.confrontation.model.plans import Plannable, PlannedAction, PlannedTurn
from engine.confrontation.model.state import Battle, Turn
from engine.confrontation.rules import status

_STAGES = ("order", "tactical", "lead", "activation")


def turns_of(battle: Battle, army_id: str) -> list[PlannedTurn]:
    """Those that are yet to come."""
    return [turn for turn in battle.plans if turn.army == army_id and not turn.begun]


def may_plan(battle: Battle, army_id: str) -> bool:
    if not (battle.by_post and battle.stage in _STAGES and battle.army(army_id).ordered):
        return False
    is_in_its_turn = battle.turn is not None and battle.lead == army_id
    return not is_in_its_turn and all(wait.seat != army_id for wait in status.waiting(battle))


def draft(battle: Battle, army_id: str) -> PlannedTurn | None:
    """The turn that its player is now planning."""
    turns = turns_of(battle, army_id)
    return turns[-1] if turns and not turns[-1].ended and may_plan(battle, army_id) else None


def planner_of(battle: Battle, command: Command) -> str:
    """The army that is planning ahead by this command, if any is."""
    if isinstance(command, PlanTurn | TakeBackPlan):
        return command.army
    army_id = command.army if isinstance(command, EndTurn) else ""
    if battle.plans and isinstance(command, Plannable) and (figure := battle.find(command.figure)):
        army_id = figure.army
    return army_id if draft(battle, army_id) else ""


def while_drafting(battle: Battle) -> Battle:
    """For a view: the rehearsal of the turn that its viewer is planning, or else the battle itself."""
    army = next((army for army in battle.armies if draft(battle, army.id)), None)
    return of(battle, army.id) if army else battle


@lru_cache(maxsize=16)
def of(battle: Battle, army_id: str) -> Battle:
    """Its planned turns have gone as hoped, and the enemy has done nothing more."""
    army, turns = battle.army(army_id), turns_of(battle, army_id)
    for turn in turns:
        army = _army_after(army, turn)
        for action in turn.actions:
            if figure := battle.find(action.command.figure):
                battle = battle.with_figure(_figure_after(figure, action))
    return replace(
        battle,
        armies=tuple(army if other.id == army_id else other for other in battle.armies),
        stage="activation",
        lead=army_id,
        turn=Turn(turns[-1].cards) if turns and not turns[-1].ended else None,
        refusing=False, compelled=False, contested="", rite=None, open=(), decisions=(), plans=(),
    )  # fmt: skip


def _army_after(army: Army, turn: PlannedTurn) -> Army:
    if turn.choice == "refuse":
        return replace(army, refusals=max(0, army.refusals - 1))
    pile = tuple(card for card in army.pile if card not in turn.cards)
    if turn.choice == "reserve":
        return replace(army, pile=pile, reserve=(*army.reserve, *turn.cards), reserved=army.reserved + 1)
    return replace(army, pile=pile, reserve=tuple(card for card in army.reserve if card not in turn.cards))


def _figure_after(figure: Figure, action: PlannedAction) -> Figure:
    is_part_of_its_move = action.deed == "turn" and (figure.has_moved or "turn" in figure.deeds)
    return replace(
        figure,
        at=action.at,
        facing=action.facing,
        altitude=action.altitude,
        trail=action.trail or figure.trail,
        deeds=figure.deeds if is_part_of_its_move else (*figure.deeds, action.deed),
        record=replace(figure.record, travelled=figure.record.travelled + action.length),
    )
