"""What is said with the odds of a command."""

from engine.api import Message, Messages, Msg, Words, _, message, named, p_, plural


class Summary(Messages, prefix="confrontation.summary"):
    length: Message[str, float] = message("{cm} of {most} cm")
    unmeasured_length: Message[float] = message("It can go {most} cm, measured once you confirm")
    shot: Message[int, int, str] = message("AIM {aim} against {difficulty}, at {cm} cm")
    unmeasured_shot: Message[int] = message("AIM {aim}")
    out_of_range = _("Out of range")
    test: Message[int, int] = message("{bonus} + d6 to reach {difficulty}")
    test_of_dice: Message[int, int, int] = plural(
        "{bonus} + the best of {n} die to reach {difficulty}", "{bonus} + the best of {n} dice to reach {difficulty}"
    )
    block = _("To block")
    invocation = _("It succeeds")


class ChartTitle(Messages, prefix="confrontation.chart"):
    each_blow = _("Each blow that lands in the Combat phase")
    blow = _("If it lands")
    shot = _("If it hits")
    impact: Message[Words, int] = message("{ability} on arrival, at STR {strength}")
    damage = _("If damage is rolled")
    points = _("Points")
    further_gems = _("Success by further gems")
    further_faith = _("Success by further faith")


class ChanceOf(Messages, prefix="confrontation.chance"):
    standing: Message[str, int] = message("{who} stands against FEAR {fear}")
    hitting = p_("after a chance", "to hit")
    hitting_at: Message[Words] = message("at {range}")
    getting_away = _("to get away")
    blocking: Message[int] = plural("with {n} die", "with {n} dice")
    countering: Message[int] = plural("to counter-attack with {n} die", "to counter-attack with {n} dice")
    striking_back = _("to attack back as well")
    resisting: Message[str] = message("that {who} is spared")
    sustaining = _("sustained")
    succeeding = _("to succeed")
    countered = _("if countered")
    censured = _("if censured")
    let_be = _("if let be")
    countered_by: Message[str] = message("if {who} counters")
    censured_by: Message[str] = message("if {who} censures")
    absorbed = _("if absorbed")


class Remark(Messages, prefix="confrontation.remark"):
    unknown = _("The odds are unknown: the GM has hidden some numbers.")
    must_stand: Message[str, int] = message("{who} must stand against FEAR {fear}.")
    changes_altitude: Message[Words, int] = message("{altitude}: the change takes {cm} cm of its move.")
    dives = _("A dive: +3 INI, ATT and STR in its first combat.")
    leaps: Message[tuple[Words, ...]] = message("It leaps over {obstacles}.")
    will_flee: Message[str] = message("{who} is in rout, and will flee.")
    enough_force: Message[int, int] = message("Force {force} against {against}: −1 on their tests this round.")
    too_little_force: Message[int, int] = message("Force {force} against {against}: no penalty yet.")
    may_stray: Message[int] = message("Of the hits, {percent} in 100 strike a friend instead.")
    half_stray = _("Into a fray: half of all hits strike a friend instead.")
    some_stray: Message[int] = plural(
        "Into a fray: {n} hit in 6 strikes a friend instead.", "Into a fray: {n} hits in 6 strike a friend instead."
    )
    sustained: Message[Words] = message("Sustained: {hint}")
    counter: Message[Words] = message("Counter-attack: {hint}")
    shaped_by: Message[tuple[Words, ...]] = message("Counting {abilities}.")
    immune: Message[str] = message("{who} is immune to it.")
    could_absorb: Message[str] = message("{who} holds the gems to absorb it.")
    would_be_wasted: Message[str, str, float] = message(
        "It would be wasted: {target} is {cm} cm away, and its range is {range}."
    )
    out_of_range = _("Its target is out of range, so it would be wasted.")


class Calculator(Messages, prefix="confrontation.calculator"):
    test = _("A test")
    wound = _("A damage roll")
    mana = _("Mana recovered")
    stat = _("Characteristic")
    difficulty = _("Difficulty")
    rank = _("Rank")
    kind = _("Kind of test")
    abilities = _("Abilities")
    abilities_hint = _("Their English names, with commas. Active ones are not counted.")
    wounded = _("Wound")
    attacker = _("The attacker’s abilities")
    target = _("The target’s abilities")
    unknown_ability: Message[str] = message("There is no ability called “{name}”. Use its English name.")
    lacks_x: Message[str] = message("“{name}” needs its X, as in Leadership/10 or Immunity/Fear.")


# fmt: off
TEST_KINDS: dict[str, Msg] = named("confrontation.test_kind", {
    "": _("Any"), "initiative": _("Initiative"), "attack": _("Attack"), "defence": _("Defence"), "aim": _("Aim"),
    "courage": _("Courage"), "discipline": _("Discipline"), "incantation": _("Incantation"), "miracle": _("Miracle"),
})
# fmt: on
