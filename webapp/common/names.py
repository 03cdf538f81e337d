"""The names of those at a table who did not type one. Each is stored by its id, and worded when it is shown."""

from engine.core.messages import Message, Messages, Words, _, in_language, message


class Names(Messages, prefix="table.name"):
    gm = _("GM")
    # The GM, as the author of a move that was a player's to make.
    gm_for_player = _("GM")
    computer = _("Computer")
    # The one person at a table against the computer.
    solo_player = _("Player")
    # Holds the key to a seat that the game no longer has.
    unknown_player = _("A player")
    # Rolls a table's first step, before anyone has a seat.
    table = _("The table")
    played_by_gm: Message[Words] = message("{name} (the GM)")
    named_gm: Message[str] = message("{name} (GM)")


# How exports spell these two, and how the first release stored them. No member may be called either.
RESERVED = {"GM": Names.gm, "Computer": Names.computer}


def recognised(name: Words) -> Words:
    """A stored name, as a message if it is one of the reserved ones."""
    return RESERVED.get(name, name) if isinstance(name, str) else name


def in_english(words: Words) -> str:
    """For files, which are the same whoever asks for them."""
    with in_language():
        return str(words)
