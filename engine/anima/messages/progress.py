"""Where a conflict stands: its phase, what it waits for, and its result."""

from engine.api import Message, Messages, Words, _, message, named, p_


class Phase(Messages, prefix="anima.phase"):
    gathering = _("Gathering")
    round: Message[int, Words] = message("Round {round} · {side}")
    late_round: Message[int, int, Words] = message("Round {round} of {limit} · {side}")
    over = _("Conflict over")
    scene = _("Character scene")


class Task(Messages, prefix="anima.task"):
    prepare = _("choose a conflict")
    gather = _("gather a party that can fight")
    begin = _("begin the conflict")
    act = _("choose an action")
    act_again = _("spend a token or end the turn")
    step_in: Message[str] = message("decide whether {who} steps in")


# By the kind of decision.
DECISION_TASKS = named(
    "anima.decision_task",
    {
        "gifts": p_("verb", "roll"),
        "combined": p_("verb", "roll"),
        "share": _("share out the dice"),
        "reroll": _("keep or reroll the dice"),
        "pick": _("pick five dice"),
        "reward": _("take a reward"),
        "scene": _("take a benefit"),
        "hidden": _("play on"),
    },
)
VERDICTS = named("anima.verdict", {"party": _("The party wins"), "foes": _("The adversaries win"), "draw": _("A draw")})
PC_VERDICTS = named("anima.pc_verdict", {"party": _("The challengers win"), "foes": _("The challenged win")})


class Ending(Messages, prefix="anima.ending"):
    defeat: Message[Words] = message("{verdict}.")
    goal: Message[Words] = message("{verdict} by achieving the deciding goal.")
    gm: Message[Words] = message("{verdict}, by the GM’s ruling.")
    rounds: Message[Words] = message("{verdict} at the round limit.")
