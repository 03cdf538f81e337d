"""The captions of the table options."""

from engine.api import Messages, _


class Option(Messages, prefix="anima.option"):
    action_cap = _("Action Pool holds")
    charge_cap = _("Charge Pool holds")
    strike_cap = _("Strike Pool holds")
    strike_cap_hint = _("0 is no limit.")
    breath_dice = _("Action dice regained by catching your breath")
    halving = _("Halved Charge Pools are rounded")
    down = _("down")
    up = _("up")
    keep_tokens = _("Awesome Tokens carry into the next conflict")
    exhaustion = _("Acting with an empty Action Pool costs a wound")
    exhaustion_hint = _("Catching your breath never does.")
    starting_powers = _("Powers of a new character")
    advancement = _("Characters gain powers")
    by_seeds = _("by resolving story seeds")
    by_story = _("when the GM grants them")
    seed_picks = _("Picks for a resolved seed")
    scene_cast_only = _("Only those in a character scene take its benefit")
    trait_bonuses = _("Trait bonuses")
    trait_bonuses_hint = _("Stars and descriptions add dice to a reroll.")
    power_slots = _("Power slots")
    power_slots_hint = _("Characters equip modules that the GM hands out, and pick no powers.")
    starting_slots = _("Power slots of a new character")
    max_slots = _("Most power slots")
