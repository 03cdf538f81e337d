"""The GM acts with a hidden figure, by pointing."""

from playwright.sync_api import expect

from e2e.pages import confrontation_board as board
from e2e.support.api import Api


def test_the_gm_picks_a_hidden_figure_and_then_an_enemy_and_its_charge_reveals_it(server, person):
    gm, ana = person(), person()
    made = gm.context.request.post(f"{server.url}/api/v1/tables", data={"ruleset": "confrontation"}).json()
    api = Api(gm, server, made["id"], made["keys"]["gm"])
    api.post({"type": "add", "kind": "gharial", "side": "brood", "hidden": True})
    api.post({"type": "put", "figure": "gharial-1", "to": "24,28"})
    while not any(offer["piece"] == "gharial-1" for offer in api.get().json()["offers"]):
        assert api.post(api.get().json()["offers"][0]["command"]).ok
    gm.open(f"{server.url}/join/{made['keys']['gm']}")
    ana.join(f"{server.url}/join/{made['keys']['invite']}", "Ana", board.WATCH)
    gm.reach(ana.seq)

    board.click(gm, "Old Gharial")
    board.click(gm, "Captain Orsolya")
    expect(gm.composer).to_contain_text("This reveals it")
    assert "gharial" not in ana.page.content().lower()
    gm.confirm()
    expect(board.figure(ana, "Old Gharial")).to_be_visible()
    expect(ana.log).to_contain_text("Old Gharial charges")
