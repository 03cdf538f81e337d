"""Chat, and the rolls that people keep for it."""

from engine.core.data import Command, Name, Speech, Text


class Say(Command, frozen=True, tag="say"):
    text: Speech


class KeepRoll(Command, frozen=True, tag="keep_roll"):
    """Keeps a roll as a button in the sender's dice tray."""

    name: Name
    dice: Text
    secret: bool = False
    # 0 is a new one.
    roll: int = 0


class ForgetRoll(Command, frozen=True, tag="forget_roll"):
    roll: int
