"""The summary of a side, which the log stores when a player brings their own."""

from engine.api import Message, Messages, Words, message, plural


class Summary(Messages, prefix="tactics.summary"):
    clan: Message[int, int] = plural("{n} unit at tier {tier}", "{n} units at tier {tier}")
    played_by_gm: Message[Words] = message("{units}, played by the GM")
