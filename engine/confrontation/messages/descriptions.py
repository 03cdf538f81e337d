"""The parts from which a spell, a miracle or a price is described."""

from engine.api import Message, Messages, Msg, Words, _, message, named, plural


class Price(Messages, prefix="confrontation.price"):
    gems: Message[int, Msg] = message("{count} {element}")
    no_gems = _("no gems")
    gems_of: Message[Msg] = message("{element} gems")
    faith: Message[int] = message("{fervour} faith")
    aspect: Message[Msg, int] = message("{aspect} {level}")


class Does(Messages, prefix="confrontation.does"):
    damage: Message[int] = message("a damage roll of STR {strength}")
    heal: Message[int] = plural("heals {n} level", "heals {n} levels")
    modify: Message[str, Msg] = message("{amount} {stat}")
    push: Message[int] = message("moves it {cm} cm away")
    pull: Message[int] = message("moves it {cm} cm nearer")
    stun = _("Stunned")
    rout = _("routs it")
    rally = _("rallies it")
    poison: Message[int] = message("poison of STR {strength}")
    summon: Message[str] = message("summons {creature}")
    by_hand = _("applied by hand")
    nothing_known = _("It has no effect that the table knows.")


class Description(Messages, prefix="confrontation.description"):
    whole: Message[Words, Words, int | Msg] = message("On {targets}: {effects}. Difficulty {difficulty}.")
    within: Message[Words, float] = message("{target} within {range} cm")
    with_area: Message[Words, float] = message("{target} and others {area} cm round it")
    for_rounds: Message[Words, int] = plural("{effects} for {n} round", "{effects} for {n} rounds")
    with_upkeep: Message[Words, Msg] = message("{effects}, while {gems} is paid each round")
    targets_stat: Message[Msg] = message("the target’s {stat}")
    frequency: Message[int] = message("It may be used up to {times} times as one action.")


TARGETS: dict[str, Msg] = named(
    "confrontation.target",
    {"enemy": _("an enemy"), "friend": _("a friend"), "any": _("any figure"), "self": _("its user")},
)
