"""Where a conflict stands, and whom it waits for."""

from engine.anima.model.content import SIDE_NAMES
from engine.anima.model.state import FOES_SEAT, Conflict, Outcome
from engine.anima.rules import turns
from engine.core.game.status import Result, Side, Status, Wait
from engine.core.game.viewer import Seat
from engine.core.rules.decisions import Decision

_TASKS = {
    "gifts": "roll",
    "reroll": "keep or reroll the dice",
    "pick": "pick five dice",
    "reward": "take a reward",
    "scene": "take a benefit",
    "hidden": "play on",
}
_REASONS = {
    "defeat": "",
    "goal": " by achieving the deciding goal",
    "gm": ", by the GM’s ruling",
    "rounds": " at the round limit",
}


def seats(conflict: Conflict) -> tuple[Seat, ...]:
    party = (
        Seat(f.seat, f.name, f.sheet.emblem, f.sheet.blurb, benched=f.place == "bench")
        for f in conflict.fighters
        if f.player_character
    )
    return (*party, Seat(FOES_SEAT, "The adversaries", gm_only=True))


def sides(conflict: Conflict) -> tuple[Side, ...]:
    party = tuple(seat.id for seat in seats(conflict) if not seat.gm_only)
    return Side("party", "The party", party), Side("foes", "The adversaries", (FOES_SEAT,))


def result(conflict: Conflict) -> Result:
    fallen = tuple((fighter.side, fighter.name) for fighter in conflict.fighters if fighter.defeated)
    return Result((conflict.outcome and conflict.outcome.winner) or "", conflict.round, fallen)


def status(conflict: Conflict) -> Status:
    if conflict.phase == "setup":
        return Status(conflict.title, "Gathering", (Wait(FOES_SEAT, "begin the conflict"),), preparing=True)
    if conflict.outcome and conflict.phase == "over":
        phase = "Conflict over" if conflict.scene is None else "Character scene"
        return Status(conflict.title, phase, _waiting(conflict), over=True, result=_result(conflict.outcome))
    near_limit = f" of {conflict.round_limit}" if conflict.round + 5 > conflict.round_limit else ""
    phase = f"Round {conflict.round}{near_limit} · {SIDE_NAMES[conflict.side]}"
    return Status(conflict.title, phase, _waiting(conflict))


def _waiting(conflict: Conflict) -> tuple[Wait, ...]:
    if conflict.decisions or conflict.phase == "over":
        return tuple(_decision_wait(conflict, decision) for decision in conflict.decisions)
    if conflict.turn:
        fighter = conflict.fighter(conflict.turn.who)
        if fighter.veiled:
            return (Wait(fighter.seat, _TASKS["hidden"]),)
        return (
            Wait(
                fighter.seat,
                "spend a token or end the turn" if conflict.turn.acted else "choose an action",
                fighter.name,
            ),
        )
    return tuple(Wait(fighter.seat, "choose an action", fighter.name) for fighter in turns.yet_to_act(conflict))


def _decision_wait(conflict: Conflict, decision: Decision) -> Wait:
    name = conflict.fighter(decision.piece).name if decision.piece else ""
    if decision.kind == "cover":
        return Wait(decision.seat, f"decide whether {name} steps in")
    return Wait(decision.seat, _TASKS[decision.kind], name)


def _result(outcome: Outcome) -> str:
    verdict = {"party": "The party wins", "foes": "The adversaries win", None: "A draw"}[outcome.winner]
    return f"{verdict}{_REASONS[outcome.reason]}."
