"""A request does the work for the piece and the action in hand. Work is counted in calls, and never timed."""

import cProfile
import re
from collections import Counter
from random import Random

import pytest
from msgspec.structs import replace

from engine.confrontation.model import commands
from engine.confrontation.model.magic import Effect, Magic, Spell
from engine.core.simulation import bot_command
from engine.tactics.model.content import Roster, Scenario, Sheet, Technique
from engine.tactics.model.grid import Grid
from tests.engine.anima import kit as anima
from tests.engine.confrontation import kit as confrontation
from tests.webapp.kit import Group
from tests.webapp.owner import Owner

BLAST = Technique("blast", "Blast", most=12, area="burst", size=1, dice=2)


def calls(work, *arguments, **named):
    """How often each function ran, by its name."""
    with cProfile.Profile() as profile:
        work(*arguments, **named)
    counts = Counter()
    for entry in profile.getstats():
        counts[getattr(entry.code, "co_name", entry.code)] += entry.callcount
    return counts


def seated(site, ruleset, state):
    """The GM's browser and the API, at a table in this position."""
    group = Group(site, ruleset)
    group.live.table = group.live.table.with_game(state)
    return group


def compose(browser, key):
    reply = browser.ask("compose", offer=key)
    assert reply.status_code == 200, reply.text
    return reply.text


def clans_of(site, units):
    """Two ranks in range of each other, at the first turn."""
    clans = []
    for team, row in ((1, 0), (2, 3)):
        tiles = tuple((x, row) for x in range(units))
        sheets = tuple(
            Sheet(f"u{team}-{x}", f"Unit {team}-{x}", "Mage", 30, 2, 1, 80, BLAST, (x, y), abilities=(BLAST,))
            for x, y in tiles
        )
        clans.append(Roster(f"clan-{team}", f"Clan {team}", team, 1, tiles, units=sheets))
    scenario = Scenario("ranks", "Ranks", "", Grid(("0" * units,) * 4, ("." * units,) * 4), tuple(clans))
    registry = site.services.registry
    live = registry.create(registry.game("tactics"), scenario, {})
    return live.game, live.table.game


def test_a_tactics_form_aims_only_its_own_action(site):
    _, battle = clans_of(site, 5)
    unit = battle.standing(battle.order[0])[2]
    work = calls(compose, seated(site, "tactics", battle).gm, f"{unit.id}.attack")
    assert (work["best_aim"], work["best_tile"]) == (1, 0)


def test_reading_a_large_battle_offers_every_unit_its_moves_without_weighing_them(site):
    _, battle = clans_of(site, 12)
    api, read = seated(site, "tactics", battle).api, {}
    work = calls(lambda: read.update(api.get().json))
    attacks = [offer for offer in read["offers"] if offer["command"]["type"] == "attack"]
    assert (len(attacks), work["best_aim"], work["best_tile"]) == (12, 0, 0)
    assert all(offer["command"]["target"] and offer["params"][0]["choices"] for offer in attacks)


def test_the_tactics_bot_aims_no_more_for_a_large_clan_than_for_one_of_six(site):
    game, battle = clans_of(site, 13)
    # A weapon and an ability each.
    assert calls(bot_command, game, battle, battle.order[0], Random(0))["best_aim"] <= 6 * 2


@pytest.fixture
def horde():
    foes = [anima.sheet(f"Imp{n}") for n in range(20)]
    return anima.Game(foes=foes, opener="foes")


def test_an_anima_form_builds_one_move_of_one_character(site, horde):
    work = calls(compose, seated(site, "anima", horde.state).gm, "imp7.maneuver")
    assert (work["_completed"], work["moves_of"]) == (1, 0)


def test_the_anima_bot_weighs_a_few_of_a_horde(horde):
    assert calls(bot_command, horde.game, horde.state, horde["imp0"].seat, Random(0))["moves_of"] == 8


def test_a_confrontation_form_looks_for_the_targets_of_one_spell(site):
    def work(spells):
        known = tuple(
            Spell(id=f"s{n}", name=f"S{n}", difficulty=6, range=99, cost=("fire",), effects=(Effect("damage", 1),))
            for n in range(spells)
        )
        enemies = (confrontation.blue(f"b{n}", 90, 20 + 4 * n) for n in range(30))
        game = confrontation.Game(confrontation.red("mage", 50, 80, gems=("fire",)), *enemies).turn("mage")
        mage = replace(game["mage"], profile=replace(game["mage"].profile, magic=Magic(3, "adept", ("fire",), known)))
        gm = seated(site, "confrontation", game.set(figures=(mage, *game.state.figures[1:])).state).gm
        key = re.search(r'data-offer="(mage\.[^"]*s0)"', gm.page())[1]
        return calls(compose, gm, key)["check_sight"]

    # Each other spell's button finds one target, and checks its command.
    assert work(spells=6) == work(spells=1) + 5 * 2


def test_opening_a_door_does_not_go_through_the_other_walls():
    walls = [{"a": (51, 48), "b": (51, 52), "door": True}]
    walls += [{"a": (100 + n / 10, 100), "b": (100 + n / 10, 101)} for n in range(500)]
    game = confrontation.Game(confrontation.red("a", 49, 50), ground={"walls": walls}).turn("a")
    game.game.rules.buttons(game.view())

    def open_and_look():
        game.do(commands.UseDoor(figure="a", door=0))
        game.game.rules.buttons(game.view())

    assert calls(open_and_look)["_called"] == 0
    assert game.state.open_doors == (0,)


def test_a_keystroke_in_the_editor_checks_each_row_once(site):
    roster = Owner(site).new("tactics", "roster")
    roster.edit("add", "units")
    roster.edit("put", values={"units": [roster.raw["units"][0] | {"name": f"Unit {n}"} for n in range(30)]})
    layout = int(re.search(r'data-layout="(\d+)"', roster.page())[1])
    assert calls(roster.edit, "type", "units.7.name", layout=layout, text="Ada")["check_unit"] == 30
    assert roster.raw["units"][7]["name"] == "Ada"
