"""Where a conflict stands, and whom it waits for."""

from engine.anima.messages.progress import DECISION_TASKS, PC_VERDICTS, VERDICTS, Ending, Phase, Task
from engine.anima.messages.terms import SIDE_TITLES, SIDE_TITLES_IF, SIDES_IF
from engine.anima.model.state import FOES_SEAT, Conflict, Outcome, Turn
from engine.anima.rules import combined, new_goals, turns
from engine.api import Decision, Msg, Result, Seat, Side, Status, Wait

# The round limit is shown for this many rounds before it is reached.
_ROUNDS_OF_WARNING = 5
_ENDINGS = {"defeat": Ending.defeat, "goal": Ending.goal, "gm": Ending.gm, "rounds": Ending.rounds}


def seats(conflict: Conflict) -> tuple[Seat, ...]:
    party = (
        Seat(fighter.seat, fighter.name, fighter.sheet.emblem, fighter.sheet.blurb, benched=fighter.place == "bench")
        for fighter in conflict.fighters
        if fighter.player_character
    )
    drafts = (
        Seat(seat, each.sheet.name, each.sheet.emblem, each.sheet.blurb) for seat, each in conflict.party.drafts.items()
    )
    return (*party, *drafts, Seat(FOES_SEAT, SIDE_TITLES["foes"], gm_only=True))


def sides(conflict: Conflict) -> tuple[Side, ...]:
    titles = SIDE_TITLES_IF[conflict.among_pcs]
    rivals = tuple(fighter.seat for fighter in conflict.fighters if fighter.rival and fighter.player_character)
    party = tuple(seat.id for seat in seats(conflict) if not seat.gm_only and seat.id not in rivals)
    return Side("party", titles["party"], party), Side("foes", titles["foes"], rivals or (FOES_SEAT,))


def result(conflict: Conflict) -> Result:
    winner = conflict.outcome.winner if conflict.outcome else None
    fallen = tuple((fighter.side, fighter.name) for fighter in conflict.fighters if fighter.defeated)
    return Result(winner or "", conflict.round, fallen)


def status(conflict: Conflict) -> Status:
    if conflict.phase == "setup":
        return Status(conflict.title, Phase.gathering, (_wait_to_begin(conflict), *_answers(conflict)), preparing=True)
    if conflict.outcome and conflict.phase == "over":
        phase = Phase.over if conflict.scene is None else Phase.scene
        return Status(
            conflict.title, phase, _waiting(conflict), over=True, result=_ending(conflict.outcome, conflict.among_pcs)
        )
    return Status(conflict.title, _round(conflict), _waiting(conflict), invited=_invited(conflict))


def _wait_to_begin(conflict: Conflict) -> Wait:
    if not conflict.standing("foes"):
        return Wait(FOES_SEAT, Task.prepare, by_change=True)
    if not conflict.standing("party"):
        return Wait(FOES_SEAT, Task.gather, by_change=True)
    return Wait(FOES_SEAT, Task.begin)


def _answers(conflict: Conflict) -> tuple[Wait, ...]:
    return tuple(_wait_for_answer(conflict, decision) for decision in conflict.decisions)


def _round(conflict: Conflict) -> Msg:
    if conflict.round + _ROUNDS_OF_WARNING > conflict.round_limit:
        return Phase.late_round(conflict.round, conflict.round_limit, SIDES_IF[conflict.among_pcs][conflict.side])
    return Phase.round(conflict.round, SIDES_IF[conflict.among_pcs][conflict.side])


def _waiting(conflict: Conflict) -> tuple[Wait, ...]:
    if conflict.decisions or conflict.phase == "over":
        return _answers(conflict)
    if conflict.turn:
        return (_wait_for_turn(conflict, conflict.turn),)
    return tuple(Wait(fighter.seat, Task.act, fighter.name) for fighter in turns.yet_to_act(conflict))


def _invited(conflict: Conflict) -> tuple[str, ...]:
    undecided = (each.seat for proposal in conflict.proposals for each in new_goals.yet_to_agree(conflict, proposal))
    return tuple(dict.fromkeys((*_could_join(conflict), *undecided)))


def _could_join(conflict: Conflict) -> tuple[str, ...]:
    """The seats that could join a combined action, other than its leader's."""
    action = combined.gathering(conflict)
    if action is None:
        return ()
    seats = dict.fromkeys(ally.seat for ally in combined.possible_helpers(conflict, action))
    return tuple(seat for seat in seats if seat != conflict.fighter(action.who).seat)


def _wait_for_turn(conflict: Conflict, turn: Turn) -> Wait:
    fighter = conflict.fighter(turn.who)
    if fighter.veiled:
        return Wait(fighter.seat, DECISION_TASKS["hidden"])
    return Wait(fighter.seat, Task.act_again if turn.acted else Task.act, fighter.name)


def _wait_for_answer(conflict: Conflict, decision: Decision) -> Wait:
    name = conflict.fighter(decision.piece).name if decision.piece else ""
    if decision.kind == "cover":
        return Wait(decision.seat, Task.step_in(name))
    return Wait(decision.seat, DECISION_TASKS[decision.kind], name)


def _ending(outcome: Outcome, among_pcs: bool) -> Msg:
    verdicts = PC_VERDICTS if among_pcs and outcome.winner else VERDICTS
    return _ENDINGS[outcome.reason](verdicts[outcome.winner or "draw"])
