"""The limit on taking a move back, as a player at a table meets it."""

import msgspec

from engine.core.game.viewer import GM
from tests.webapp.kit import Duel, Group


def test_the_log_states_the_limit_which_does_not_bind_the_gm(site):
    group = Group(site, "tactics")
    clan = group.live.table.game.order[0]

    def move():
        offers = group.api.get(clan).json["offers"]
        return next(offer["command"] for offer in offers if offer["command"]["type"] == "move")

    player, units = group.ana if clan == "first" else group.tom, group.live.table.game.units
    player.do(**move())
    assert "Undo mine" in player.page()
    player.do(type="retract")
    assert "A piece’s move can be taken back once in an activation." in player.page()
    player.do(**move())
    assert '<div id="undo"></div>' in player.page()
    assert "has already taken a move back" in player.command(type="retract").text
    group.gm.do(type="undo")
    assert group.live.table.game.units == units


def test_a_figures_move_can_be_taken_back_once(site):
    group = Group(site, "confrontation")
    while not group.live.table.game.turn:
        group.api.do("gm", **group.api.get("gm").json["offers"][0]["command"])
    army, figures = group.live.table.game.lead, group.live.table.game.figures
    player = group.ana if group.live.table.people.players[army] == "Ana" else group.tom

    def move():
        offers = group.api.get(army).json["offers"]
        return next(offer["command"] for offer in offers if offer["command"]["type"] == "move")

    player.do(**move())
    assert group.live.table.game.figures != figures
    player.do(type="retract")
    assert group.live.table.game.figures == figures
    assert "A piece’s move can be taken back once in an activation." in player.page()
    player.do(**move())
    assert "has already taken a move back" in player.command(type="retract").text
    group.gm.do(type="undo")
    assert group.live.table.game.figures == figures


def test_with_no_gm_the_second_time_is_asked_of_the_opponent(site):
    duel = Duel(site)

    def walks():
        offers = duel.live.game.rules.offers(duel.live.view(GM))
        return [offer for offer in offers if offer.command.__struct_config__.tag == "move"]

    duel.play(until=walks)
    walk = walks()[0]
    player = duel.ana if walk.seat == duel.seats[0] else duel.tom
    player.do(**msgspec.to_builtins(walk.command))
    player.do(type="retract")
    player.do(**msgspec.to_builtins(walks()[0].command))
    assert (">Undo mine<" in player.page(), ">Ask to undo<" in player.page()) == (False, True)
