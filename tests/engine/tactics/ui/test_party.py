import re

import pytest

from engine.core.game.viewer import GM, PUBLIC, Viewer
from engine.tactics.game import GAME
from engine.tactics.model import party_commands as p
from tests.engine.tactics.rules.party.kit import ANA, BRYN, FIRST, SECOND, Campaign, ambush
from tests.playthroughs.recording import RENDERER

PAGES = [{}, {"page": "clans"}, {"page": "numbers"}, {"clan": FIRST, "unit": BRYN}, {"clan": "nobody", "tab": "none"}]
PAGES += [{"clan": FIRST, "tab": tab} for tab in ("units", "shop", "recruits", "clan")]


def text(game, viewer=ANA, **asked):
    html = str(RENDERER.draw(GAME.ui.party(game.view(viewer), {}, asked)))
    return " ".join(re.sub("<[^>]*>", " ", html).split())


@pytest.mark.parametrize("asked", PAGES, ids=str)
def test_each_page_is_drawn_at_each_stage_and_shows_coin_only_to_the_clan_and_the_gm(asked):
    founded = Campaign(clans=2).do(p.Buy(FIRST, "net")).grant(coin=4321)
    fought = Campaign(state=founded.state, clans=0).fight(1, fallen=["bryn"])
    for game in (founded, fought, Campaign(state=fought.state, clans=0).field()):
        assert ("4321" in text(game, GM, **asked)) == (asked.get("clan") == FIRST)
        assert ("4321" in text(game, ANA, **asked)) == (asked.get("clan", FIRST) == FIRST and "page" not in asked)
        assert "4321" not in text(game, Viewer((SECOND,)), **asked) + text(game, PUBLIC, **asked)


def test_a_choice_shows_its_price_what_it_changes_and_why_it_is_closed():
    page = text(Campaign().grant(tier=3, renown=5))
    changes = "Tier 4 Every unit gains 4 HP. Weapons gain a die. Abilities gain a die."
    assert f"{changes} That takes 6 renown, and Clan Otter has 5. Rise for 6 renown" in page


def test_a_battle_that_is_still_a_secret_changes_nothing_on_the_page():
    game = Campaign()
    before = text(game, secret="")
    assert "Fielded in this battle: 2 of 2" in text(game.field(ambush(places=2)))
    assert text(game, secret="") == before
