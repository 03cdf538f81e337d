"""Adds the example in docs/confrontation-traits.md to its one file, in a copy of the engine, and tries it."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from engine.confrontation.data.trait_books import read_book
from engine.confrontation.game import GAME
from engine.confrontation.model.basics import Ability
from engine.confrontation.model.hooks import HOOKS
from tests.engine.confrontation.kit import Game, red

ROOT = Path(__file__).parents[4]
GUIDE = (ROOT / "docs/confrontation-traits.md").read_text("utf-8")


def test_one_entry_in_one_file_is_a_whole_ability(tmp_path):
    example = json.loads(re.search("```json(.*?)```", GUIDE, re.DOTALL)[1])
    shutil.copytree(ROOT / "engine", tmp_path / "engine")
    path = tmp_path / "engine/confrontation/data/abilities/ours.json"
    others = [other for other in json.loads(path.read_bytes()) if other["id"] != example["id"]]
    path.write_text(json.dumps([*others, example]))
    # The working folder comes first on the path, so the copy is the engine that is imported.
    command = [sys.executable, "-m", "tests.engine.confrontation.data.added_ability"]
    environment = {**os.environ, "PYTHONPATH": str(ROOT), "PYTHONUTF8": "1"}
    checked = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, encoding="utf-8", timeout=120)
    assert checked.returncode == 0, checked.stderr


@pytest.mark.parametrize(
    ("effect", "complaint"),
    [
        ({"hook": "event", "on": "killed", "do": "poison"}, "only at the event “wounds_another”"),
        ({"hook": "event", "on": "maintenance", "do": "treat"}, "only at the choice “maintenance”"),
        ({"hook": "value", "of": "luck", "amount": 1}, "names the value “luck”"),
    ],
)
def test_an_effect_that_would_do_nothing_is_refused(effect, complaint):
    with pytest.raises(ValueError, match=complaint):
        read_book("test.mistaken", [json.dumps([{"id": "mistaken", "name": "Mistaken", "effects": [effect]}]).encode()])


def test_an_ability_that_is_not_in_the_file_is_refused_by_the_editor_and_by_the_import_of_a_table():
    [(path, _why)] = GAME.content.forms["ability"].check(Ability("unheard-of"))
    assert path == ("name",)
    faults = GAME.rules.faults(Game(red("a", 50, 50, "unheard-of")).state)
    assert list(map(str, faults)) == ["a: each of its abilities has a rule or a label"]


@pytest.mark.parametrize("heading", ["Values", "Rolls", "Permissions", "Events", "Choices", "Verbs", "Facts"])
def test_the_guide_lists_exactly_the_names_that_the_rules_know(heading):
    section = GUIDE.split(f"\n## {heading}\n")[1].split("\n## ")[0]
    first_cells = " ".join(re.findall(r"^\| (`.*?) \|", section, re.MULTILINE))
    assert set(re.findall(r"`(\w+)", first_cells)) == set(getattr(HOOKS, heading.lower()))


def test_a_misspelt_kind_is_refused():
    with pytest.raises(ValueError, match="needs one of these kinds: active, passive"):
        read_book("test.mistaken", [b'[{"id": "mistaken", "name": "Mistaken", "kind": "activ"}]'])
