"""The summary of a side, which the log stores when a player brings their own."""

from engine.api import Message, Messages, plural


class Summary(Messages, prefix="confrontation.summary"):
    points: Message[int] = plural("{n} point", "{n} points")
    figures: Message[int] = plural("{n} figure", "{n} figures")
    cards: Message[int] = plural("{n} card", "{n} cards")
