"""The example game, dropped into a copy of the product as the guide says, and served with nothing else changed."""

import re
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

from e2e.pages.library_editor import Author
from e2e.support.harness import Server
from e2e.table.test_computer import against_the_computer, play_to_the_end

ROOT = Path(__file__).parents[1]


@pytest.fixture
def server(tmp_path):
    copy = tmp_path / "copy"
    for folder in ("engine", "webapp", "templates", "static", "e2e"):
        shutil.copytree(ROOT / folder, copy / folder)
    shutil.copytree(ROOT / "tests/pearls", copy / "engine/pearls")
    shutil.move(copy / "engine/pearls/templates", copy / "templates/pearls")
    server = Server(tmp_path, cwd=copy)
    yield server
    server.kill()
    assert "Traceback" not in server.errors()


def test_it_is_hosted_joined_played_and_overruled_with_its_secrets_kept(server, person):
    gm = person().host(server, "The Lagoon")
    ana = person().join(gm.link("Invite link"), "Ana", "Isa")
    expect(ana.card("Isa")).to_contain_text(re.compile("[1-6] in the pocket"))
    expect(ana.card("Rua")).to_contain_text("? in the pocket")
    ana.compose("Dive")
    expect(ana.composer).to_contain_text("2d6")
    ana.confirm()
    expect(gm.log).to_contain_text("Isa finds")
    gm.set_number("Rua", "Pearls", 40)
    expect(ana.card("Rua")).to_contain_text("40 pearls")
    ana.page.keyboard.press("b")
    expect(ana.page.locator("#cursor-at")).to_contain_text("Isa: ")
    ana.page.goto(ana.page.url.replace("/play", "/handouts"))
    expect(ana.live().page.get_by_role("heading", name="Isa")).to_be_visible()


def test_the_computer_plays_it_and_it_has_a_replay_a_simulator_and_an_editor(server, person):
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

    author = Author(player, server, "Pearl Divers").new("scenario")
    author.open("Isa")
    author.fill(Name="Moana", Breath=4)
    author.done()
    expect(author.start().card("Moana")).to_be_visible()
