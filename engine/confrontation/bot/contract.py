"""The bot, as the server calls it."""

from collections.abc import Collection, Sequence
from random import Random

from engine.api import Bot, Command, Offer
from engine.confrontation.bot import ambushing, choices, planning, searching
from engine.confrontation.model.commands import EndTurn
from engine.confrontation.model.state import Battle
from engine.confrontation.rules import ambush
from engine.confrontation.rules.concealment import hiding
from engine.confrontation.rules.view import View


class ConfrontationBot(Bot[View]):
    def choose(self, view: View, offers: Sequence[Offer], rng: Random) -> Command:
        battle, share = view.battle, view.share
        hidden = {figure.id for figure in hiding.hidden(battle)}
        if hidden and (sprung := ambushing.choose(battle, [each for each in offers if each.piece in hidden], rng)):
            return sprung
        offers = [offer for offer in offers if offer.piece not in hidden]
        if share and battle.stage == "explore" and not battle.decisions:
            return searching.explore(battle, share, offers)
        chosen = choices.choose(battle, offers, rng)
        if share and share.hides and isinstance(chosen, EndTurn):
            return searching.search(battle, share, offers) or chosen
        return chosen

    def ahead(self, view: View, rng: Random) -> Command | None:
        return planning.next_command(view.battle, view.viewer.seats[0], rng)

    def unprompted_seats(self, state: Battle) -> Collection[str]:
        return (state.defender,) if state.stage == "explore" and ambush.ready(state, state.defender) else ()

    def unprompted(self, view: View, people: Collection[str]) -> Command | None:
        return ambushing.step_out(view.battle)
