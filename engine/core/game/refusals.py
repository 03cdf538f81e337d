"""The reasons for which the core refuses a command."""

from engine.core.messages import Message, Messages, Words, _, message, plural


class Refused(Messages, prefix="core.refused"):
    not_yours: Message[Words] = message("{name} is not yours to play.")
    gm_only = _("Only the GM can do that.")
    no_such_seat = _("There is no such seat.")

    order_for_another = _("You can give standing orders only for your own seat.")
    plans_need_post = _("Turns can be planned only at a table that is played by post.")
    plan_is_full: Message[int] = plural(
        "A plan holds {n} step. Drop it first.", "A plan holds {n} steps. Drop one first."
    )
    no_longer_planned = _("That is no longer in the plan.")
    no_such_order = _("There is no such standing order.")

    already_settled = _("Too late: that question has already been settled.")
    question_for_another = _("That question is for another seat to answer.")
    no_such_answer: Message[Words] = message("The answers open are {answers}.")
    quoted: Message[Words] = message("“{text}”")

    # Two players with no GM undo by consent, so this names nobody to ask.
    second_takeback: Message[str] = message(
        "{name} has already taken a move back this activation. Ask for an undo instead."
    )

    no_seat = _("Take a seat to play.")
    not_your_turn = _("It is not your turn.")
    not_offered = _("That move is not open to you now.")
    no_computer = _("This game enforces no rules, so the computer cannot play it.")
    game_over = _("The game is over.")
    out_of_range: Message[Words, float, float] = message("{number} runs from {low} to {high}.")
    not_a_choice: Message[Words] = message("That is not one of the choices for “{label}”.")

    no_such_change = _("A GM cannot make that change in this game.")
    no_files_in_play = _("This game takes its maps and rosters through the library.")
    no_such_piece = _("There is no such piece.")
    no_such_kind = _("There is no such piece among the samples.")
    no_such_number = _("There is no such number.")
    too_many_pieces: Message[int] = message("A game holds at most {limit} pieces.")
    already_hidden: Message[str] = message("{name} is already hidden.")
    already_in_view: Message[str] = message("{name} is already in view.")
    same_name: Message[str] = message("{name} already has that name.")
    name_taken: Message[str] = message("There is already someone called {name}.")
    last_piece: Message[str] = message("{name} is its seat’s last piece. Add another first, or end the game.")
