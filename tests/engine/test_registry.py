from importlib.metadata import EntryPoint

import pytest

from engine.registry import GROUP, installed_games, load_games
from tests.plug_ins import declare

PEARLS = EntryPoint("pearls", "pearl_divers:GAME", GROUP)


@pytest.mark.parametrize(
    ("source", "told"),
    [
        ("import no_such_library", "failed to import"),
        ("raise SystemExit(1)", "failed to import"),
        ("def GAME(:", "failed to import"),
        ("GAME = 3", "is a int and not a Game"),
        ("from pearl_divers import *; GAME = Game('Bad Id', 'Bad', GAME.rules)", "failed to import"),
    ],
)
def test_a_broken_game_is_named_in_the_log_and_the_others_load(tmp_path, monkeypatch, caplog, source, told):
    module = f"broken_{tmp_path.name}"
    (tmp_path / f"{module}.py").write_text(source)
    monkeypatch.syspath_prepend(tmp_path)
    assert list(load_games([EntryPoint("wreck", f"{module}:GAME", GROUP), PEARLS])) == ["pearls"]
    [logged] = caplog.messages
    assert logged.startswith(f"The game wreck ({module}:GAME")
    assert told in logged


def test_a_plug_in_comes_after_our_games_and_cannot_take_the_id_of_one(tmp_path, monkeypatch, caplog):
    (tmp_path / "impostor.py").write_text("from pearl_divers import *; GAME = Game('anima', 'Impostor', GAME.rules)")
    monkeypatch.syspath_prepend(declare(tmp_path, a="impostor:GAME", b="pearl_divers:GAME"))
    games = installed_games.__wrapped__()
    assert list(games) == ["anima", "confrontation", "open", "tactics", "pearls"]
    assert str(games["anima"].name) == "Anima Prime"
    assert "has the id anima, which another game has" in caplog.text
