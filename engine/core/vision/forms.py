"""A scenario's fog, laid out for editing."""

from engine.core.content.forms import Field, Form
from engine.core.messages import _
from engine.core.vision.state import FogSetting

FOG_FIELD = Field("fog", _("Fog"), form="fog", inline=True)
"""A scenario's field `fog`, which is edited by `FOG_FORM`."""

_MODES = {"off": _("The whole map"), "revealed": _("What the GM reveals"), "sight": _("What their pieces see")}

FOG_FORM = Form(
    "fog",
    _("fog"),
    FogSetting,
    (
        Field("mode", _("Players see"), words=_MODES),
        Field("dark", _("The map is dark"), _("Pieces see by lights and dark sight."), when=("mode", ("sight",))),
        Field("explores", _("It opens in exploring"), _("There is no turn order until an enemy is sighted.")),
        Field("lights", _("Lights"), drawn=True),
        Field("uncovered", _("Uncovered ground"), drawn=True),
    ),
)
"""Add this to a game's forms."""
