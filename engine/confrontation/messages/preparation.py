"""What is said about the abilities that are used before the first round."""

from engine.api import Message, Messages, Msg, _, message, named


class Preparing(Messages, prefix="confrontation.preparing"):
    scout_hint: Message[int] = message("Anywhere that is {gap} cm or more from every enemy.")
    hides = _("it starts in hiding")
    infiltrate: Message[int] = message("Infiltrate {most} cm")
    infiltrate_hint = _("One move, which may not end in contact.")
    infiltration = _("Infiltration: drag a lit figure to move it before the first round.")
    end_infiltration = _("Leave them where they are")
    task = _("infiltrate")
    lay_hint: Message[int] = message(
        "Within {reach} cm of its machine. If you place neither counter, a secret die says which is the trap."
    )
    which_mine = _("Which counter is the trap")
    trap_strength = _("STR of the trap")
    by_trap = _("the trap")
    turns_up_a_counter = _("It turns up a counter on the way.")
    springs_the_trap = _("It sets off your own trap on the way.")


class RefusedPreparing(Messages, prefix="confrontation.refused.preparing"):
    too_near: Message[int, str] = message("That must be {gap} cm or more from {enemy}.")
    not_infiltrating: Message[str] = message("{who} cannot infiltrate now.")
    nobody_infiltrating = _("You have nobody who could infiltrate.")
    too_far: Message[str, int] = message("{cm} cm; it may infiltrate {most}.")
    no_mines: Message[str] = message("{who} has no counters to lay now.")
    mine_too_far: Message[int, str] = message("A counter must be within {reach} cm of {machine}.")
    mine_off_table = _("A counter must lie on the table.")


LAYING: dict[str, Msg] = named("confrontation.laying", {"trap": _("Lay the trap"), "decoy": _("Lay the decoy")})
