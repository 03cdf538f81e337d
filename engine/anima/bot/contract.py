"""The bot, as the server calls it."""

from collections.abc import Sequence
from random import Random

from engine.anima.bot import choices, planning
from engine.anima.rules.view import View
from engine.api import Bot, Command, Offer


class AnimaBot(Bot[View]):
    def offers(self, view: View, rng: Random) -> list[Offer]:
        return choices.offers_to_weigh(view, rng)

    def choose(self, view: View, offers: Sequence[Offer], rng: Random) -> Command:
        return choices.choose(view, offers, rng)

    def ahead(self, view: View, rng: Random) -> Command | None:
        return planning.next_step(view)
