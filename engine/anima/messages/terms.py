"""The game's nouns, and the reasons that the log gives for a number."""

from engine.api import Message, Messages, _, message, named, plural

SIDES = named("anima.side", {"party": _("the party"), "foes": _("the adversaries")})
SIDE_TITLES = named("anima.side_title", {"party": _("The party"), "foes": _("The adversaries")})
_PC_SIDES = named("anima.pc_side", {"party": _("the challengers"), "foes": _("the challenged")})
_PC_SIDE_TITLES = named("anima.pc_side_title", {"party": _("The challengers"), "foes": _("The challenged")})
# By whether the conflict is a fight among player characters.
SIDES_IF = {False: SIDES, True: _PC_SIDES}
SIDE_TITLES_IF = {False: SIDE_TITLES, True: _PC_SIDE_TITLES}
KINDS = named("anima.kind", {"individual": _("individual"), "squad": _("squad"), "swarm": _("swarm")})
ELEMENTS = named("anima.element", {"fire": _("fire"), "frost": _("frost"), "electricity": _("electricity")})
POWER_KINDS = named(
    "anima.power_kind",
    {
        "action": _("action"),
        "strike": _("strike"),
        "achievement": _("achievement"),
        "boost": _("boost"),
        "passive": _("passive"),
    },
)
ROLLS = named(
    "anima.roll",
    {
        "maneuver": _("maneuver"),
        "strike": _("strike"),
        "achievement": _("achievement"),
        "reroll": _("reroll"),
        "roll_off": _("roll-off"),
    },
)
NUMBERS = named(
    "anima.number",
    {
        "action": _("Action dice"),
        "strike": _("Strike dice"),
        "charge": _("Charge dice"),
        "tokens": _("Awesome Tokens"),
        "wounds": _("Wounds"),
        "defense": _("Base defense"),
        "wound_boxes": _("Wound boxes"),
        "action_cap": _("Action Pool size"),
        "charge_cap": _("Charge Pool size"),
    },
)


class Count(Messages, prefix="anima.count"):
    none = _("none")
    dice: Message[int] = plural("{n} die", "{n} dice")
    action_dice: Message[int] = plural("{n} action die", "{n} action dice")
    strike_dice: Message[int] = plural("{n} strike die", "{n} strike dice")
    charge_dice: Message[int] = plural("{n} charge die", "{n} charge dice")
    tokens: Message[int] = plural("{n} Awesome Token", "{n} Awesome Tokens")
    wounds: Message[int] = plural("{n} wound", "{n} wounds")
    wound_boxes: Message[int] = plural("{n} wound box", "{n} wound boxes")
    successes: Message[int] = plural("{n} success", "{n} successes")
    targets: Message[int] = plural("{n} target", "{n} targets")


class Reason(Messages, prefix="anima.reason"):
    action_dice = _("action dice")
    strike_dice = _("strike dice")
    gift: Message[str] = message("gift from {name}")
    combo = _("combo")
    failed_dice = _("failed dice")
    star = _("starred trait")
    described = _("trait described")
    successes_kept = _("successes kept")
    defense = _("defense")
    goals = _("goals achieved")
    level: Message[str] = message("level of {name}")


class Phrase(Messages, prefix="anima.phrase"):
    recovery_goal: Message[str] = message("Recover {weapon}")
    power_in_words: Message[str, str] = message("{power}: {text}")
    skill: Message[str, int] = message("{skill} {rating}")
