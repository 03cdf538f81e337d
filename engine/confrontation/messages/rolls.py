"""What each roll is for, and the reasons in its arithmetic."""

from engine.api import Message, Messages, Msg, Words, _, message, named, p_, plural


class Purpose(Messages, prefix="confrontation.purpose"):
    tactical = _("the Tactical roll")
    initiative = _("Initiative")
    attack = _("Attack")
    defence = _("Defence")
    aim = _("Aim")
    courage = _("Courage")
    discipline = _("Discipline")
    strength_die = _("The weapon’s extra die")
    rally = _("Rally")
    disengage = _("Disengaging")
    incantation = _("Incantation")
    counter = _("Countering")
    miracle = _("Calling")
    censure = _("Censure")
    mana = _("mana")
    damage = p_("Confrontation", "Damage")
    into_fray = _("A shot into a fray")
    which_friend = _("Which friend")


class Reason(Messages, prefix="confrontation.reason"):
    rolled = _("rolled")
    hidden = _("hidden")
    other_altitude = _("another altitude")
    higher_die = _("higher die")
    numbers = _("for numbers")
    sustained = _("sustained")
    lent: Message[str] = message("from {leader}")
    war_staff = _("war-staff")
    moved = _("walked or turned")
    cover: Message[Words] = message("cover ({terrain})")
    large_target = _("large target")
    very_large_target = _("very large target")
    or_more_for_range = _("or more for range")
    weapon: Message[str] = message("STR of the {weapon}")
    invocation: Message[str] = message("STR of {name}")
    poison = _("STR of the poison")
    toxin = _("STR of the toxin")
    by_toxin = _("the toxin")
    by_poison = _("poison")
    aspects = _("aspects")
    in_combat = _("in combat")
    believers: Message[int, int] = plural("for {n} believer ÷ {each}", "for {n} believers ÷ {each}")
    mana_column: Message[Words] = message("on the {rank} column")


RANGES: dict[str, Msg] = named(
    "confrontation.range", {"short": _("short range"), "medium": _("medium range"), "long": _("long range")}
)
# These two are by wound level.
OWN_WOUND = named("confrontation.own_wound", {1: _("Light wound"), 2: _("Serious wound"), 3: _("Critical wound")})
TARGETS_WOUND = named(
    "confrontation.targets_wound",
    {1: _("target’s Light wound"), 2: _("target’s Serious wound"), 3: _("target’s Critical wound")},
)
