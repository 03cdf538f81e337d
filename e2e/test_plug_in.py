"""The example game, installed beside the product with nothing else changed."""

import os
import re

import pytest
from playwright.sync_api import expect

from e2e.support.harness import Server
from e2e.table.test_computer import against_the_computer, play_to_the_end
from tests.plug_ins import with_the_example


@pytest.fixture
def server(tmp_path):
    server = Server(tmp_path, env=os.environ | {"PYTHONPATH": with_the_example(tmp_path / "site")})
    yield server
    server.kill()
    assert "Traceback" not in server.errors()


def test_it_is_hosted_joined_played_overruled_and_undone_with_its_secrets_kept(server, person):
    gm = person().host(server, "The Lagoon")
    ana = person().join(gm.link("Invite link"), "Ana", "Isa")
    expect(ana.card("Isa")).to_contain_text(re.compile(r"In the pocket\s*[1-6]"))
    expect(ana.card("Rua")).to_contain_text(re.compile(r"In the pocket\s*\?"))
    ana.compose("Dive")
    expect(ana.composer).to_contain_text("2d6")
    ana.confirm()
    expect(gm.log).to_contain_text("Isa finds")
    gm.set_number("Rua", "Pearls", 40)
    expect(ana.card("Rua")).to_contain_text(re.compile(r"Pearls\s*40"))
    expect(gm.button("Add from your library")).to_have_count(0)
    gm.screen(False)
    gm.send("Undo")
    expect(ana.card("Rua")).to_contain_text(re.compile(r"Pearls\s*0"))
    ana.page.keyboard.press("b")
    expect(ana.page.locator("#cursor-at")).to_contain_text("Isa. ")
    ana.page.goto(ana.page.url.replace("/play", "/handouts"))
    expect(ana.live().page.get_by_role("heading", name="Isa")).to_be_visible()


def test_the_computer_plays_it_and_it_has_a_replay_and_a_simulator(server, person):
    player = against_the_computer(server, person(), "Pearl Divers")
    play_to_the_end(player)
    expect(player.banner).to_contain_text("wins")
    player.page.goto(player.page.url.replace("/play", "/replay-play"))
    player.button("End").click()
    expect(player.log).to_contain_text("wins")

    player.page.goto(server.url)
    player.page.get_by_role("link", name="Balance of The Lagoon").click()
    player.page.get_by_label("Games", exact=True).fill("20")
    player.button("Run the games").click()
    expect(player.page.get_by_role("region", name="Who wins")).to_contain_text("in 20 games", timeout=60_000)
