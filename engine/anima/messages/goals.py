"""Goals: why one cannot be tried, the fields of their forms, and proposals."""

from engine.api import Message, Messages, Words, _, message, named


class GoalRefused(Messages, prefix="anima.goal.refused"):
    denied: Message[Words] = message("“{goal}” has been denied.")
    no_copy: Message[str, Words] = message("{who} has no open copy of “{goal}”.")
    no_copies: Message[Words] = message("Nobody has an open copy of “{goal}”.")
    not_individual: Message[Words] = message("“{goal}” is not an individual goal.")
    undeniable: Message[Words] = message("“{goal}” cannot be denied. Only a unique goal can.")
    too_many: Message[int] = message("A conflict holds at most {limit} goals.")
    unnamed: Message[int] = message("Give the goal a name of 1 to {limit} characters.")
    standing_clash = _("A standing option cannot be individual or reversible, or change a defense.")
    race_needs_both = _("A race ends in a goal that is open to either side.")
    one_proposal: Message[str] = message("{who} already has a proposal waiting.")
    proposal_gone = _("Too late: that proposal has been settled.")
    by_agreement = _("In a fight among player characters, the players in it agree on the goals, and nobody else.")
    gm_rates = _("The GM accepts and rates a proposed goal.")


class GoalText(Messages, prefix="anima.goal.text"):
    undo: Message[Words] = message("Undo “{goal}”")
    copy: Message[Words, str] = message("{goal} ({who})")
    whose = _("Whose copy")
    own_or_first = _("Mine, or the next")
    deny = _("Deny it: close it with no effect")
    outcome = _("If you succeed, how does it turn out?")
    denial_odds = _("Goal denied")

    propose = _("Propose a goal")
    propose_hint = _("It takes no action. The GM accepts it and sets its difficulty.")
    propose_to_players = _("It takes no action. Every other player in the fight must agree to it.")
    name = _("Name of the goal")
    stakes = _("What is at stake?")
    effect = _("Effect")
    whom = _("On whom")
    amount = _("By how much")
    condition = _("Condition")
    difficulty = _("Difficulty")
    proposed: Message[str, Words, Words] = message("{who} proposes the goal “{goal}”. {stakes}")
    accept = _("Accept and rate it…")
    agree: Message[str] = message("{who} agrees")
    terms: Message[int, Words] = message("difficulty {difficulty}, for {side}")
    either_side = _("either side")
    decline = _("Decline")
    take_back = _("Take it back")
    unique = _("Either side may try it")
    undo_difficulty = _("Undone at (0 is final)")
    guide = _(
        "3 is easy. Poisoning everyone is 4, curing everyone 5, and seizing a prize 6. "
        "From 8 it calls for a combined achievement."
    )
    alone: Message[int, str] = message("Difficulty {difficulty}, for {who} alone with their best skill")
    with_dice: Message[Words] = message("with {dice}")


EFFECTS = named(
    "anima.goal.effect",
    {
        "story": _("Only the story"),
        "defense": _("Changes defense"),
        "inflict": _("Sets a condition"),
        "lift": _("Lifts a condition"),
        "overarch": _("Sets an overarching condition"),
        "darken": _("Brings Darkness"),
        "brighten": _("Ends Darkness"),
        "end": _("Wins the conflict"),
    },
)
# Those whom an effect reaches without naming them, within a sentence.
WHOM = named(
    "anima.goal.whom",
    {
        "owner": _("the achiever"),
        "copy_owner": _("whoever it is done for"),
        "allies": _("the achiever’s side"),
        "enemies": _("the achiever’s enemies"),
        "everyone": _("everyone"),
    },
)
