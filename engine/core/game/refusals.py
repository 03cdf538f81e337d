"""The reasons for which the core refuses a command."""

from engine.core.messages import Message, Messages, Words, _, message


class Refused(Messages, prefix="core.refused"):
    not_yours: Message[Words] = message("{name} is not yours to play.")
    gm_only = _("Only the GM can do that.")
    no_such_seat = _("There is no such seat.")

    order_for_another = _("You can give standing orders only for your own seat.")
    no_such_order = _("There is no such standing order.")

    already_settled = _("Too late: that question has already been settled.")
    question_for_another = _("That question is for another seat to answer.")
    no_such_answer: Message[Words] = message("The answers open are {answers}.")
    quoted: Message[Words] = message("“{text}”")

    # Two players with no GM undo by consent, so this names nobody to ask.
    second_takeback: Message[str] = message(
        "{name} has already taken a move back this activation. Ask for an undo instead."
    )
