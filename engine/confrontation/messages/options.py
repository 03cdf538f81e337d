"""The table options, and the readings of each."""

from engine.api import Messages, _


class Option(Messages, prefix="confrontation.option"):
    measuring = _("Measuring")
    measuring_hint = _("Declaring first hides the ruler, so a charge or a shot can fall short.")
    sustained_defence = _("Sustained defence needs")
    sustained_defence_hint = _("Of the figure’s own dice, as placed.")
    defence_committed = _("Defence dice are committed")
    strength_disengage = _("Disengaging by STR rolls")
    wnd = _("“Wnd” on the damage roll is the")
    points = _("Points for each army")
    points_hint = _("An army that a player brings is checked against the limits. 0 sets none.")
    stacking = _("Further wounds")
    avatar_monk_faith = _("An Avatar war monk’s base faith")
    avatar_monk_faith_hint = _("8 is printed; 4 fits the row.")
    bases = _("Bases")
    bases_hint = _("Square ones are as published, with slots on each side.")


class Reading(Messages, prefix="confrontation.reading"):
    free = _("free")
    declare_first = _("declare first")
    at_most = _("defence at most attack")
    at_least = _("defence at least attack")
    last_die = _("only the last die")
    after = _("after the attack roll")
    before = _("before the attack roll")
    strength = _("STR")
    strength_less_resilience = _("STR minus RES")
    attackers_penalty = _("attacker's penalty")
    targets_level = _("target's wound level")
    worsen = _("worsen a step")
    add = _("add levels")
    round = _("round")
    square = _("square")
