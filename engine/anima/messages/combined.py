"""Combined actions: their offers, odds and refusals."""

from engine.api import Message, Messages, Words, _, message, p_


class Combined(Messages, prefix="anima.combined"):
    lead = _("Combined")
    lead_remark = _("Allies who have not acted may join before you roll.")
    roll_now: Message[str] = message("Allies may join {who}. Roll when you are ready.")
    invitation: Message[str] = message("Join {who}’s maneuver? It takes your action.")
    invitation_to_goal: Message[str, Words] = message("Join {who} in “{goal}”? It takes your action.")
    waiting: Message[str] = message("You are in. {who} rolls when ready.")
    join: Message[str] = message("{who} joins…")
    join_oneself = _("Join…")
    join_hint = _("Add a skill and some dice. You may withdraw until the roll.")
    leave: Message[str] = message("{who} withdraws")
    stay_out: Message[str] = message("{who} stays out")

    of_helper: Message[Words, str] = message("{what} ({who})")
    with_helper: Message[str, Words] = message("With {who}: {dice}")
    without_helper: Message[Words] = message("Without: {dice}")
    leader_keeps: Message[str] = message("{who} takes every die gained.")
    leader_shares: Message[str] = message("{who} shares out the dice gained.")

    share: Message[str, int, int] = message("{who} has {strike} strike and {charge} charge dice to share out.")
    keep = _("Keep them")
    evenly = _("Share evenly")
    fives = _("Five each, for tokens")
    hand = _("Hand some to…")
    receiver = p_("recipient", "To")
    sharing = _("Sharing out a combined maneuver")


class CombinedRefused(Messages, prefix="anima.combined.refused"):
    nobody = _("No ally could join: each must still have their action, and dice to add.")
    bought = _("An action that is bought with a token cannot be combined.")
    closed = _("Too late: that action can no longer be joined or left.")
    not_an_ally = _("Only an ally of the leader can join.")
    already_in: Message[str] = message("{who} is already in this action.")
    not_in: Message[str] = message("{who} has not joined this action.")
    has_acted: Message[str] = message("{who} has already acted this round.")
    hidden = _("A character with hidden numbers combines only with others of the same seat.")
    powers: Message[str] = message("Only {who} may pay for powers, unless they lead an achievement with Leadership.")
    gift = _("Those who take part cannot also give a die.")
    not_sharing = _("Too late: those dice have been shared out.")
    not_leader: Message[str] = message("{who} shares out these dice.")
    hand: Message[int, int] = message("Hand over at least one die, of {strike} strike and {charge} charge.")
