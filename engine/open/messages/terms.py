"""Names of things at the open table."""

from engine.api import Message, Messages, _, message, named

COLOURS = named(
    "open.colour",
    {
        "red": _("Red"),
        "blue": _("Blue"),
        "green": _("Green"),
        "yellow": _("Yellow"),
        "purple": _("Purple"),
        "orange": _("Orange"),
        "teal": _("Teal"),
        "pink": _("Pink"),
        "brown": _("Brown"),
        "white": _("White"),
        "grey": _("Grey"),
    },
)


class Terms(Messages, prefix="open.term"):
    gm = _("The GM")
    initiative = _("Initiative")
    free_play = _("Free play")
    round: Message[int] = message("Round {number}")
    take_turn = _("take a turn")
    distance: Message[float, str] = message("{length} {unit}")
