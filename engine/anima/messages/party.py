"""What the log and the state store about the party."""

from engine.api import Message, Messages, Words, _, message, plural


class SeedName(Messages, prefix="anima.seed"):
    setting = _("the setting seed")
    group = _("the group seed")
    character: Message[str] = message("{who}’s seed")


class Reward(Messages, prefix="anima.reward"):
    picks: Message[int] = plural("{n} pick", "{n} picks")
    named_pick: Message[str] = message("a pick for {power}")
    power: Message[str] = message("the power {power}")
    slot = _("a power slot")
    module: Message[str] = message("the module {power}")
    bond: Message[str] = message("a bond with {eidolon}")


class Benefit(Messages, prefix="anima.benefit"):
    star: Message[str] = message("Star {trait}")
    star_hint = _("For a trait that really shaped the scene.")
    gate = _("Find a gate to Beyond")
    refit: Message[str, Words] = message("Refit {weapon}: {effects}")
    nothing = _("Take nothing")
    effect_with: Message[Words, Words] = message("{effect} ({word})")
    own_effect = _("an effect of its own")
