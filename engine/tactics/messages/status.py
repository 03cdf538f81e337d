"""Where a battle stands, what it waits for, and how it ended."""

from engine.api import Message, Messages, Words, _, message, named

# By the kind of decision that is pending.
DECISIONS = named(
    "tactics.decide",
    {
        "bid": _("bid on Initiative"),
        "aim": _("decide on Swagger to hit"),
        "riposte": _("decide on Swagger for a reaction"),
        "guard": _("decide on Swagger against the attack"),
        "force": _("decide on Swagger for damage"),
        "brace": _("decide on Swagger against the damage"),
        "venom": _("decide on Swagger for the bane"),
    },
)


class Task(Messages, prefix="tactics.task"):
    deploy = _("deploy")
    take_turn = _("take a turn")
    face = _("choose a facing")
    move = _("move or end the turn")
    act = _("choose an Action")
    explore = _("explore")
    rule_on_sighting = _("start the fight or let it pass")
    play_on = _("play on")


class Phase(Messages, prefix="tactics.phase"):
    between = _("Between battles")
    deployment = _("Deployment")
    exploring = _("Exploring")
    paused = _("Exploring is paused")
    halted = _("An enemy is in sight")
    initiative = _("Initiative")
    over = _("Battle over")
    round: Message[int, Words] = message("Round {round} · {stage}")
    round_near_limit: Message[int, int, Words] = message("Round {round} of {limit} · {stage}")


class Ending(Messages, prefix="tactics.ending"):
    allies: Message[Words, str] = message("{clans} and {clan}")
    knockout: Message[Words] = message("Victory to {team}.")
    leader: Message[Words] = message("Victory to {team}, with the enemy’s leader down.")
    hold: Message[Words] = message("Victory to {team}, for holding the marked tiles.")
    ruling: Message[Words] = message("Victory to {team}, by the GM’s ruling.")
    draw = _("A draw.")
    draw_leaderless = _("A draw, with the enemy’s leader down.")
    draw_at_limit = _("A draw at the round limit.")
    draw_by_search = _("A draw: the search has found nothing new for a long time.")
    draw_by_ruling = _("A draw, by the GM’s ruling.")
