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
