"""Play by post: the turns that a player plans, and the orders that answer for them."""

from engine.api import Message, Messages, Words, _, message, plural


class Planning(Messages, prefix="anima.planning"):
    button: Message[Words] = message("Plan: {move}")
    hint = _("It is played on a later turn if it still can be. Otherwise you are asked.")
    best_skill = _("Best unmarked")
    until = _("Repeat until")
    once = _("Just once")
    weakest = _("Nearest to defeat")
    most_strike_dice = _("Strike dice, up to")
    for_a_token = _("Without waiting a turn, if a token can pay")
    as_things_stand = _("These are the odds as things stand, with all the dice that it asks for.")
    own_turn: Message[str] = message("Play {who}’s turn first.")
    in_danger: Message[str] = message("{who} has been wounded, so you will be asked.")


class Step(Messages, prefix="anima.step"):
    maneuver: Message[str, int] = plural(
        "{who} maneuvers with {n} action die.", "{who} maneuvers with {n} action dice."
    )
    until: Message[int] = plural("Repeated until {n} strike die is held.", "Repeated until {n} strike dice are held.")
    strike: Message[str, str, int] = plural(
        "{who} strikes {target} with {n} die.", "{who} strikes {target} with up to {n} dice."
    )
    strike_weakest: Message[str, int] = plural(
        "{who} strikes the enemy nearest to defeat with {n} die.",
        "{who} strikes the enemy nearest to defeat with up to {n} dice.",
    )
    achieve: Message[str, Words, int] = plural(
        "{who} attempts “{goal}” with {n} die.", "{who} attempts “{goal}” with up to {n} dice."
    )
    power: Message[str, str] = message("{who} uses {power}.")
    power_on: Message[str, str, Words] = message("{who} uses {power} on {targets}.")
    breathe: Message[str] = message("{who} catches their breath.")
    with_powers: Message[Words] = message("With {powers}, if there is charge enough.")
    for_a_token = _("Sooner, if a token can pay.")


class ByPost(Messages, prefix="anima.by_post"):
    reroll_failure = _("Reroll a failure")
    reroll_three = _("Reroll 3 or more failed dice")
    reroll_spare = _("Reroll 3 or more, but keep my last trait")
    what_fits = _("Charge dice, as far as they fit")
    save = _("To save them from defeat, if I survive it")
    survive = _("Whenever I survive it")
    giving = _("Giving a die to an ally’s maneuver")
    giving_hint = _("Nobody waits for a gift, so one that you have not ordered is given only if you are there.")
    by_hand = _("Only when I click")
    keep_dice: Message[int] = plural("If I keep {n} action die", "If I keep {n} action dice")
    alarm = _("Dropping a plan to ask me")
    any_wound = _("When its character is wounded")
    last_box = _("When a wound leaves one box")
