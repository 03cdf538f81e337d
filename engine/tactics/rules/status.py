"""Where a battle stands, and whom it waits for."""

from engine.api import Result, Seat, Side, Status, Wait, Words
from engine.tactics.messages.status import DECISIONS, Phase, Task
from engine.tactics.model.state import Battle, Turn
from engine.tactics.rules import deployment, exploring, fog_map, victory

# The round limit is shown once it is this near.
_ROUNDS_OF_WARNING = 5


def seats(battle: Battle) -> tuple[Seat, ...]:
    has_bench = battle.phase != "none"
    return tuple(
        Seat(clan.id, clan.name, clan.emblem, clan.blurb, gm_only=clan.gm, benched=clan.benched and has_bench)
        for clan in battle.clans
    )


def sides(battle: Battle) -> tuple[Side, ...]:
    return tuple(_side(battle, team) for team in victory.teams(battle))


def _side(battle: Battle, team: int) -> Side:
    clans = tuple(clan.id for clan in victory.members(battle, team))
    return Side("+".join(clans), victory.team_name(battle, team), clans)


def result(battle: Battle) -> Result:
    team = battle.outcome.team if battle.outcome else None
    winner = _side(battle, team).id if team else ""
    side_by_clan = {clan: side.id for side in sides(battle) for clan in side.seats}
    fallen = tuple((side_by_clan[unit.clan], unit.name) for unit in battle.fielded() if not unit.standing)
    return Result(winner, battle.round, fallen)


def status(battle: Battle) -> Status:
    if battle.phase == "over":
        return Status(battle.title, Phase.over, (), over=True, result=victory.result(battle))
    if battle.phase == "none":
        return Status(battle.title, Phase.between, (), preparing=True)
    if battle.phase == "deploy":
        waiting = tuple(Wait(clan.id, Task.deploy, clan.name) for clan in deployment.undeployed(battle))
        return Status(battle.title, Phase.deployment, waiting, preparing=True)
    if battle.phase == "explore":
        return _exploring(battle)
    return Status(battle.title, _round(battle), _waiting(battle))


def _exploring(battle: Battle) -> Status:
    share = battle.share
    if share and share.halted:
        return Status(battle.title, Phase.halted, (Wait(fog_map.enemy_clans(battle)[0], Task.rule_on_sighting),))
    if share and share.paused:
        return Status(battle.title, Phase.paused, ())
    waiting = tuple(Wait(clan.id, Task.explore) for clan in exploring.explorers(battle))
    return Status(battle.title, Phase.exploring, waiting)


def _round(battle: Battle) -> Words:
    stage = Phase.initiative if battle.phase == "initiative" else battle.clan(battle.order[0]).name
    if battle.round + _ROUNDS_OF_WARNING > battle.round_limit:
        return Phase.round_near_limit(battle.round, battle.round_limit, stage)
    return Phase.round(battle.round, stage)


def _waiting(battle: Battle) -> tuple[Wait, ...]:
    if battle.decisions:
        return tuple(Wait(decision.seat, DECISIONS[decision.kind]) for decision in battle.decisions)
    clan = battle.clan(battle.order[0])
    if battle.turn is None:
        return (Wait(clan.id, Task.take_turn, clan.name),)
    return (Wait(clan.id, _task(battle.turn), battle.unit(battle.turn.unit).name),)


def _task(turn: Turn) -> Words:
    if turn.acted:
        return Task.face if turn.moved else Task.move
    return Task.act if turn.moved else Task.play_on
