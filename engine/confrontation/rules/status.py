"""Where a battle stands, and whom it waits for."""

from engine.confrontation.model.state import Battle, Stage
from engine.confrontation.rules import combat, deployment, mystical, pursuit, victory
from engine.core.game.status import Result, Side, Status, Wait
from engine.core.game.viewer import Seat
from engine.core.words import listed

PHASES: dict[Stage, str] = {
    "order": "Strategic", "tactical": "Strategic", "lead": "Strategic", "activation": "Activation",
    "split": "Combat", "combat": "Combat", "mana": "Mystical",
    "heal": "Maintenance", "upkeep": "Maintenance", "arrive": "Maintenance",
}  # fmt: skip
_TASKS = {
    "six": "decide on a 6",
    "lead": "say who starts",
    "cards": "play a card",
    "cancel": "answer a Refusal",
    "oppose": "oppose a spell or a miracle, or let it be",
    "fray": "pick the next combat",
    "target": "pick a target",
    "block": "block an attack",
    "heal": "pick whom to treat",
    "upkeep": "decide on upkeep",
    "hidden": "play on",
}


def seats(battle: Battle) -> tuple[Seat, ...]:
    return tuple(Seat(army.id, army.name, army.emblem, army.blurb) for army in battle.armies)


def sides(battle: Battle) -> tuple[Side, ...]:
    return tuple(Side(army.id, army.name, (army.id,)) for army in battle.armies)


def result(battle: Battle) -> Result:
    fallen = tuple((f.army, f.name) for f in battle.figures if f.fate in ("fallen", "killed", "fled"))
    return Result(battle.outcome.winner if battle.outcome else "", battle.round, fallen)


def status(battle: Battle) -> Status:
    if battle.stage == "over":
        return Status(battle.title, "Battle over", (), over=True, result=victory.result(battle))
    if not battle.round:
        return Status(battle.title, "Deployment", waiting(battle), preparing=True)
    return Status(battle.title, f"Round {battle.round} of {battle.rounds} · {PHASES[battle.stage]}", waiting(battle))


def waiting(battle: Battle) -> tuple[Wait, ...]:
    if battle.decisions:
        return tuple(Wait(decision.seat, _TASKS[decision.kind]) for decision in battle.decisions)
    if battle.stage != "deploy" and (owed := mystical.owed(battle)):
        return tuple(Wait(figure.army, "pick gems", figure.name) for figure in owed)
    if battle.stage in ("deploy", "arrive"):
        return tuple(Wait(army.id, "deploy") for army in battle.armies if deployment.waiting_cards(battle, army.id))
    if battle.stage == "order":
        return tuple(Wait(army.id, "put the cards in order") for army in battle.armies if not army.ordered)
    if battle.stage == "split":
        return (Wait(battle.tactician, "split the frays"),)
    if battle.turn:
        return (Wait(battle.lead, f"act with {listed(battle.card(card).name for card in battle.turn.cards)}"),)
    if army_id := combat.placer(battle):
        return (Wait(army_id, "place combat dice"),)
    return tuple(Wait(figure.army, "pursue or stay") for figure in pursuit.pursuers(battle)[:1])
