import html
import json
import subprocess

import pytest

from tests.webapp.cli.test_command_line import COMMAND
from tests.webapp.owner import Owner
from webapp.simulator import runs


def simulated(*arguments):
    result = subprocess.run([*COMMAND, "simulate", *arguments, "--json"], capture_output=True, text=True, check=False)
    return result.returncode, json.loads(result.stdout)


def test_a_seed_gives_the_same_games_on_the_command_line_and_on_the_page(site):
    status, first = simulated("tactics", "--scenario", "beacon-hill", "--games", "4", "--seed", "7")
    assert (status, first) == simulated("tactics", "--scenario", "beacon-hill", "--games", "4", "--seed", "7")
    assert first != simulated("tactics", "--scenario", "beacon-hill", "--games", "4", "--seed", "8")[1]
    assert list(first["wins"]) == ["first", "second", "third", "fourth"]
    assert sum(first["wins"].values()) + first["draws"] == first["games"] == 4
    game = site.services.registry.game("tactics")
    *_, last = site.services.simulator.run(game, game.rules.samples["beacon-hill"], 4, 7)
    assert (last.problem, last.totals.commands) == ("", first["commands"])


@pytest.mark.parametrize(
    ("arguments", "words"), [(["--bot", "them=random"], "party or foes"), (["--scenario", "nowhere"], "toll-bridge")]
)
def test_a_wrong_argument_names_the_right_ones(arguments, words):
    status, reply = simulated("anima", *arguments)
    assert (status, words in reply["error"]) == (1, True)


def test_an_own_scenario_is_simulated_for_its_owner_alone_and_from_its_file(site, tmp_path):
    owner = Owner(site)
    thing = owner.new("anima", "scenario", "sample:toll-bridge/")
    url = f"/balance/anima?item={thing.id}"
    with owner.post(url, games=3) as reply:
        last = json.loads(reply.text.splitlines()[-1])
    assert (last["games"], last["problem"], "The adversaries" in last["html"]) == (3, "", True)
    assert Owner(site).post(url, games=3).status_code == 404
    assert owner.post(url, games=1001).status_code == 400
    (tmp_path / "own.fraytable").write_bytes(thing.export())
    assert simulated("anima", "--scenario", str(tmp_path / "own.fraytable"), "--games", "2")[1]["games"] == 2


def test_one_runs_at_a_time_and_hanging_up_or_the_time_limit_ends_its_process(site, monkeypatch):
    started, popen = [], subprocess.Popen
    monkeypatch.setattr(subprocess, "Popen", lambda *a, **k: started.append(popen(*a, **k)) or started[-1])
    monkeypatch.setattr(runs, "_SECONDS_TO_WAIT", 0)
    game, simulator = site.services.registry.game("confrontation"), site.services.simulator
    first = simulator.run(game, game.rules.samples["causeway"], 1000, 0)
    next(first)
    assert "Another simulation" in str(next(simulator.run(game, game.rules.samples["ford"], 1, 0)).problem)
    first.close()
    monkeypatch.setattr(runs, "MAX_SECONDS", 0)
    assert "limit" in str(list(simulator.run(game, game.rules.samples["causeway"], 1000, 0))[-1].problem)
    assert [process.returncode for process in started] == [-9, -9]


def test_the_odds_page_answers_every_question_and_keeps_what_was_typed(site):
    for game in site.services.registry.games.values():
        for name, question in game.rules.odds.items():
            page = site.http.get(f"/odds?question={game.id}/{name}")
            assert (page.status_code, str(question.title) in html.unescape(page.text), "<rect" in page.text) == (
                200,
                True,
                True,
            )
    assert ">5/36<" in site.http.get("/odds?expr=2d6").text
    bad = site.http.get("/odds", query_string={"expr": "2d<b>"})
    assert (bad.status_code, "2d<b>" in bad.text, 'value="2d<b>"' in html.unescape(bad.text)) == (400, False, True)
