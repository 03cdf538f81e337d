"""The summary of a side, which the log stores when a player brings their own."""

from engine.api import Message, Messages, Words, message


class Summary(Messages, prefix="anima.summary"):
    character: Message[Words, int] = message("{skills} · defense {defense}")
