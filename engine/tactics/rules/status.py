"""Where a battle stands, and whom it waits for."""

from engine.core.game.status import Result, Side, Status, Wait
from engine.core.game.viewer import Seat
from engine.tactics.model.state import Battle
from engine.tactics.rules import deployment, victory

_TASKS = {
    "bid": "bid on Initiative",
    "aim": "decide on Swagger to hit",
    "riposte": "decide on Swagger for a reaction",
    "guard": "decide on Swagger against the attack",
    "force": "decide on Swagger for damage",
    "brace": "decide on Swagger against the damage",
    "venom": "decide on Swagger for the bane",
}


def seats(battle: Battle) -> tuple[Seat, ...]:
    return tuple(Seat(c.id, c.name, c.emblem, c.blurb, gm_only=c.gm, benched=c.benched) for c in battle.clans)


def sides(battle: Battle) -> tuple[Side, ...]:
    return tuple(_side(battle, team) for team in victory.teams(battle))


def result(battle: Battle) -> Result:
    team = battle.outcome and battle.outcome.team
    fallen = tuple((_side(battle, battle.clan(u.clan).team).id, u.name) for u in battle.fielded() if not u.standing)
    return Result(_side(battle, team).id if team else "", battle.round, fallen)


def _side(battle: Battle, team: int) -> Side:
    clans = tuple(clan.id for clan in battle.clans if clan.team == team and not clan.benched)
    return Side("+".join(clans), " and ".join(victory.team_names(battle, team)), clans)


def status(battle: Battle) -> Status:
    if battle.phase == "over":
        return Status(battle.title, "Battle over", (), over=True, result=victory.result(battle))
    if battle.phase == "deploy":
        waiting = tuple(Wait(clan.id, "deploy", clan.name) for clan in deployment.undeployed(battle))
        return Status(battle.title, "Deployment", waiting, preparing=True)
    near_limit = f" of {battle.round_limit}" if battle.round + 5 > battle.round_limit else ""
    phase = "Initiative" if battle.phase == "initiative" else battle.clan(battle.order[0]).name
    return Status(battle.title, f"Round {battle.round}{near_limit} · {phase}", _waiting(battle))


def _waiting(battle: Battle) -> tuple[Wait, ...]:
    if battle.decisions:
        return tuple(Wait(decision.seat, _TASKS[decision.kind]) for decision in battle.decisions)
    clan, turn = battle.clan(battle.order[0]), battle.turn
    if turn is None:
        return (Wait(clan.id, "take a turn", clan.name),)
    if turn.acted:
        task = "choose a facing" if turn.moved else "move or end the turn"
    else:
        task = "choose an Action" if turn.moved else "play on"
    return (Wait(clan.id, task, battle.unit(turn.unit).name),)
