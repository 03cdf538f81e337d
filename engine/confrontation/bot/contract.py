"""The bot, as the server calls it."""

from collections.abc import Sequence
from random import Random

from engine.api import Bot, Command, Offer
from engine.confrontation.bot import choices
from engine.confrontation.rules.view import View


class ConfrontationBot(Bot[View]):
    def choose(self, view: View, offers: Sequence[Offer], rng: Random) -> Command:
        return choices.choose(view.battle, offers, rng)
