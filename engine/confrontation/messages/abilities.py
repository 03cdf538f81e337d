"""What is said as abilities are offered, refused and used."""

from engine.api import Message, Messages, Words, _, message, plural


class Offered(Messages, prefix="confrontation.offered"):
    abilities = _("Abilities")
    times: Message[Words, int] = message("{choice}, {times} times")
    nth: Message[Words, int] = message("{choice} ({number})")
    left: Message[int] = message("{left} left")
    which = _("Which")
    how_many = _("How many")
    for_whom = _("For")
    from_whom = _("From")
    hold = _("not for now")
    take_back: Message[Words] = message("Take back {ability}")
    changed: Message[Words, int] = message("{chance} (now {before}%)")
    with_choice: Message[Words, Words, int] = message("{chance} with {choice} (now {before}%)")
    deploy_twice = _("Deploy this card and another (Authority)")
    pass_deployment = _("Let the enemy deploy first (Authority)")


class Outlook(Messages, prefix="confrontation.outlook"):
    """Each is the label of a chance."""

    initiative = _("to lead")
    hit = _("to get past one block")
    any_hit = _("to land a blow, all-out")
    block = _("to block")
    wound = _("a blow wounds")
    kill = _("a blow kills")
    wounded = _("a blow wounds it")
    shot = _("to hit at medium range")
    courage: Message[int] = message("to stand against FEAR {fear}")
    works = _("to work")


class Did(Messages, prefix="confrontation.did"):
    """What came of an ability, as in "Ana uses Feint: it takes away an attack die of Brute"."""

    attacks_back: Message[str] = message("it attacks {target} at once")
    takes_attack_die: Message[str] = message("it takes away an attack die of {target}")
    takes_defence_die: Message[str] = message("it takes away a defence die of {target}")
    leaps: Message[tuple[Words, ...]] = message("it leaps over {obstacles}")
    slips_away = _("it disengages with no test")
    survives_death = _("it is left Critically wounded instead of killed")
    fights_on = _("it fights on until Maintenance")
    gains: Message[Words] = message("it gains {what}")
    inflicts: Message[str, Words] = message("{target} is now {condition}")
    nothing = _("nothing comes of it")
    points: Message[int] = plural("it has {n} point to share out", "it has {n} points to share out")
    takes_counter = _("it holds one of its side’s counters")
    rallies_all = _("its side rallies, and has +1 on Courage tests this round")
    braves: Message[int] = message("it has braved FEAR {fear}")
    gives_gems: Message[str, int] = plural(
        "it is given up, and {magician} gains {n} gem", "it is given up, and {magician} gains {n} gems"
    )
    gives_faith: Message[str, int] = message("it bleeds, and {priest} gains {faith} Temporary Faith")
    ignores: Message[str] = message("{name} does not affect it")
    returns = _("it comes back")
    waits = _("it does not come back yet")
    gone_for_good = _("it will not come back")
    misfires = _("it fails, and adds nothing for the rest of the battle")


class RefusedUse(Messages, prefix="confrontation.refused.use"):
    not_open: Message[str] = message("{who} cannot use that ability now.")
    not_together = _("Those abilities cannot be used together.")
    too_many: Message[Words, int] = plural(
        "{ability} may be used {n} more time.", "{ability} may be used {n} more times."
    )
    settled: Message[Words] = message("{ability} can no longer be taken back.")
    wrong_target: Message[Words] = message("{ability} cannot be used for that figure now.")
    awaiting_authority = _("The enemy has yet to say whether they cancel that use of Authority.")
    no_authority = _("That takes a figure with Authority to spare, and cards left on both sides.")
    too_much_summoned: Message[str, int, int] = message(
        "{who} may control summoned figures of Force {limit} in all, and that would make {force}."
    )
    summoned_too_far: Message[float] = message("A summoned figure must be placed within {range} cm of its summoner.")
    far_from_friends: Message[int] = message("A figure that comes back must be placed within {reach} cm of a friend.")
