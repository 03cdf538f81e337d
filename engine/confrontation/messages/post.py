"""Giving turns ahead, by post."""

from engine.api import Message, Messages, _, message, plural


class Ahead(Messages, prefix="confrontation.ahead"):
    end = _("End this planned turn")
    take_back = _("Take back the last")
    as_my_army = _("As for the army")


class Planned(Messages, prefix="confrontation.planned"):
    refuse = _("Spend a Refusal")
    walk: Message[str] = message("{who} walks.")
    run: Message[str] = message("{who} runs.")
    cover: Message[str] = message("{who} moves under cover.")
    turn: Message[str] = message("{who} turns.")
    disengage: Message[str] = message("{who} tries to disengage.")
    charge: Message[str, str] = message("{who} charges {target}.")
    engage: Message[str, str] = message("{who} engages {target}.")
    fire: Message[str, str] = message("{who} fires at {target}.")
    attack: Message[str] = message("{who} attacks.")


class RefusedAhead(Messages, prefix="confrontation.refused_ahead"):
    not_by_post = _("Turns can be planned ahead only at a table that plays by post.")
    not_now = _("You can plan turns once your cards are in order, while the battle waits for the enemy.")
    unfinished = _("First end the turn that you are planning.")
    no_such_turn = _("That would not be open to you on that turn.")
    nothing_planned = _("You have no planned turn to take back.")
    players_own = _("Only the player who ordered these cards can plan their turns.")
    no_authority = _("Authority cannot be planned ahead.")
    too_many: Message[str, int] = plural(
        "{who} can be given {n} action at most in a planned turn.",
        "{who} can be given {n} actions at most in a planned turn.",
    )
    stopped: Message[str] = message("{who} has stopped short.")
    cards_changed = _("Your cards have changed, so the turns after it are dropped too.")
    orders_need_post = _("A figure can have orders of its own only at a table that plays by post.")
    not_for_a_figure = _("That order cannot be given to this figure.")
