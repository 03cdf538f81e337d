"""The bot, as the server calls it."""

from collections.abc import Collection, Sequence
from random import Random

from engine.api import Bot, Command, Offer
from engine.tactics.bot import choices, planning, unprompted
from engine.tactics.model.state import Battle
from engine.tactics.rules.offers import menu
from engine.tactics.rules.view import View


class TacticsBot(Bot[View]):
    def offers(self, view: View, rng: Random) -> list[Offer]:
        return menu.bot_offers(view, rng)

    def choose(self, view: View, offers: Sequence[Offer], rng: Random) -> Command:
        return choices.choose(view.battle, offers, rng)

    def unprompted_seats(self, state: Battle) -> list[str]:
        return unprompted.seats(state)

    def unprompted(self, view: View, people: Collection[str]) -> Command | None:
        return unprompted.move(view, people)

    def ahead(self, view: View, rng: Random) -> Command | None:
        return planning.next_step(view, rng)
