"""The party's page, which is the game's own."""

from collections.abc import Mapping

from engine.core.game.ui import Region
from webapp.tables.access import Participant
from webapp.tables.handlers.party import as_party_member
from webapp.tables.live_table import LiveTable
from webapp.tables.seats import seats_on_offer


def content(live: LiveTable, who: Participant, asked: Mapping[str, str]) -> Region:
    live = live.in_own_game()
    players = {seat: str(name) for seat, name in live.table.people.players.items()}
    if live.table.hides_game_from(who.viewer):
        asked = {**asked, "secret": ""}
    if own := live.game.ui.party(live.view(as_party_member(live.table, who.viewer)), players, asked):
        return own
    seats = seats_on_offer(live.table, live.game, who.viewer)
    return Region("table/campaign/party.html", [(seat.name, players.get(seat.id, "")) for seat in seats])
