"""The captions of the table options."""

from engine.api import Messages, _


class Option(Messages, prefix="tactics.option"):
    initiative_die = _("Sides of the Initiative die")
    risky_needs_hit = _("Risky earns Swagger only on a hit")
    charging = _("Charging raises the damage table’s")
    charging_hint = _("The next band of rows is one more die.")
    column = _("column")
    row = _("row")
    channeling = _("Turns that Channeling counts")
    channeling_hint = _("Every unit’s, or the unit’s own.")
    all_turns = _("all")
    own_turns = _("own")
    diagonals = _("Units may step diagonally")
