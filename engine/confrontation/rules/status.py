"""Where a battle stands, and whom it waits for."""

from engine.api import Result, Seat, Side, Status, Wait, Words, joined, listed
from engine.confrontation.messages import names
from engine.confrontation.messages.fog import Exploring, FogTask
from engine.confrontation.messages.preparation import Preparing
from engine.confrontation.messages.status import DECISION_TASKS, Progress, Task
from engine.confrontation.model.state import Battle, Stage
from engine.confrontation.rules import deployment, series, victory
from engine.confrontation.rules.combat import combat_dice, pursuit
from engine.confrontation.rules.magic import mystical
from engine.confrontation.rules.preparation import infiltration

_PHASES: dict[Stage, str] = {
    "rally": "strategic", "order": "strategic", "tactical": "strategic", "lead": "strategic",
    "activation": "activation", "split": "combat", "combat": "combat", "mana": "mystical",
    "heal": "maintenance", "upkeep": "maintenance", "arrive": "maintenance",
}  # fmt: skip


def seats(battle: Battle) -> tuple[Seat, ...]:
    """The defender knows all the ground, so no player may take its seat."""
    return tuple(
        Seat(army.id, army.name, army.emblem, army.blurb, army.id == battle.defender) for army in battle.armies
    )


def sides(battle: Battle) -> tuple[Side, ...]:
    return tuple(Side(army.id, army.name, (army.id,)) for army in battle.armies)


def result(battle: Battle) -> Result:
    fallen = tuple((figure.army, figure.name) for figure in battle.figures if figure.lost)
    return Result(battle.outcome.winner if battle.outcome else "", battle.round, fallen)


def status(battle: Battle) -> Status:
    if battle.stage == "over":
        verdict: Words = victory.result(battle)
        if battle.series.fought or (battle.series.length and series.fought(battle)):
            verdict = joined(" ", (verdict, series.standing(battle)))
        return Status(battle.title, Progress.over, (), over=True, result=verdict)
    if not battle.round:
        return Status(battle.title, Progress.deployment, waiting(battle), preparing=True)
    if battle.stage == "explore":
        return Status(battle.title, Exploring.phase, waiting(battle))
    phase = Progress.round(battle.round, battle.rounds, names.PHASES[_PHASES[battle.stage]])
    return Status(battle.title, phase, waiting(battle))


def waiting(battle: Battle) -> tuple[Wait, ...]:
    if battle.stage == "explore" and not battle.decisions:
        return _exploring(battle)
    waits = _in_sight(battle)
    for army in (army for army in battle.armies if army.veiled):
        if not army.awaited:
            waits = tuple(wait for wait in waits if wait.seat != army.id)
        elif all(wait.seat != army.id for wait in waits):
            waits += (Wait(army.id, Task.deploy if battle.stage == "deploy" else FogTask.move),)
    return waits


def _exploring(battle: Battle) -> tuple[Wait, ...]:
    if battle.is_halted:
        return (Wait(battle.defender, FogTask.meet),)
    return () if battle.fog.paused else (Wait(battle.other(battle.defender).id, FogTask.explore),)


def _in_sight(battle: Battle) -> tuple[Wait, ...]:
    if to_bring := [army for army in battle.armies if army.to_bring]:
        return tuple(Wait(army.id, Task.bring) for army in to_bring)
    if battle.decisions:
        return tuple(Wait(decision.seat, DECISION_TASKS[decision.kind]) for decision in battle.decisions)
    if battle.stage != "deploy" and (owed := mystical.awaited(battle)):
        return tuple(Wait(figure.army, Task.pick_gems, figure.name) for figure in owed)
    if battle.stage == "muster":
        return tuple(Wait(army.id, Preparing.task) for army in battle.armies if infiltration.waiting(battle, army.id))
    if battle.stage in ("deploy", "arrive"):
        return tuple(Wait(army.id, Task.deploy) for army in battle.armies if deployment.waiting_cards(battle, army.id))
    if battle.stage == "order":
        return tuple(Wait(army.id, Task.order_cards) for army in battle.armies if not army.ordered)
    if battle.stage == "split":
        return (Wait(battle.tactician, Task.split),)
    if battle.turn and not battle.turn.cards:
        return (Wait(battle.lead, FogTask.move),)
    if battle.turn:
        return (Wait(battle.lead, Task.act(listed(battle.card(card).name for card in battle.turn.cards))),)
    if army_id := combat_dice.placer(battle):
        return (Wait(army_id, Task.place_dice),)
    return tuple(Wait(figure.army, Task.pursue) for figure in pursuit.pursuers(battle)[:1])
