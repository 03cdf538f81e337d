"""The words of forecasts and of the odds calculator."""

from engine.api import Message, Messages, Words, _, message, named, p_

# As they read in the calculator's lists.
SIDES = named("tactics.side", {"front": _("front"), "side": _("side"), "behind": _("behind")})
RANGES = named(
    "tactics.range",
    {"minor": _("minor"), "medium": p_("damage", "medium"), "major": _("major"), "massive": _("massive")},
)


class Odds(Messages, prefix="tactics.odds"):
    nobody_yet = _("Nobody is there yet")
    target: Message[str, int] = message("{who} ({hp} HP)")
    ally: Message[Words] = message("⚠ Ally: {target}")
    hit = p_("chance", "Hit")
    knock_out = _("Knock-out")
    damage: Message[str] = message("Damage {dice}")
    healing: Message[str] = message("Heals {dice}")


class Remark(Messages, prefix="tactics.remark"):
    unknown = _("The odds are unknown: the GM has hidden some numbers.")
    after_own_turns: Message[str] = message(
        "It goes off after {dice} of its own turns. These odds hold if nobody moves."
    )
    after_any_turns: Message[str] = message(
        "It goes off after {dice} of anyone’s turns. These odds hold if nobody moves."
    )
    cancels: Message[str] = message("⚠ This cancels the Channeling of {ability}.")
    friendly_fire: Message[Words] = message("⚠ It can hit your own side: {allies}.")
    not_needed = _("⚠ Nobody there needs it.")
    can_answer: Message[str, int] = message("{clan} can answer with up to {swagger} Swagger.")
    may_react: Message[str, str] = message("{who} may react with {reaction}.")


class Calculator(Messages, prefix="tactics.calculator"):
    to_hit = _("To hit")
    damage = _("Damage")
    side = _("Attacking from")
    height = _("Height above target")
    boost = _("Attacker’s Swagger")
    guard = _("Target’s Swagger")
    range = _("Damage range")
    charged = _("Charging")
