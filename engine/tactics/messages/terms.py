"""The game's own terms, the reasons in its arithmetic, and what its dice are rolled for."""

from engine.api import Message, Messages, Words, _, message, named, p_

FACINGS = named("tactics.facing", {"north": _("North"), "east": _("East"), "south": _("South"), "west": _("West")})
COLUMNS = named(
    "tactics.column",
    {"minor": _("Minor"), "medium": p_("damage", "Medium"), "major": _("Major"), "massive": _("Massive")},
)


class Term(Messages, prefix="tactics.term"):
    hp = _("HP")
    full_hp = _("Full HP")
    move = p_("number", "Move")
    jump = _("Jump")
    accuracy = _("Accuracy")
    evade = _("Evade")
    shield = _("Shield")
    mitigation = _("Mitigation")
    affliction_rate = _("Affliction Rate")
    risky = _("Risky")
    swagger = _("Swagger")
    tier = _("Tier")


class Reason(Messages, prefix="tactics.reason"):
    rolled = _("rolled")
    from_side = _("from the side")
    from_behind = _("from behind")
    past_shield = _("from behind, past the Shield")
    from_above = _("from above")
    from_below = _("from below")
    defenders_swagger = _("defender’s Swagger")
    bid = _("Swagger bid")
    charged = p_("ability", "charged")
    column_dice: Message[Words, int] = message("dice: {column} at tier {tier}")
    own_dice: Message[str] = message("dice: {technique}")


class Purpose(Messages, prefix="tactics.purpose"):
    initiative = _("initiative")
    to_hit = _("to hit")
    damage = _("damage")
    healing = _("healing")
    affliction = _("affliction")
    channeling = _("channeling")
