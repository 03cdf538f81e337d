"""Adds each example of docs/anima-traits.md to its one file, in a copy of the engine, and checks that it works."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from engine.anima.data.traits import trait_book
from engine.anima.model.hooks import HOOKS

ROOT = Path(__file__).parents[4]
GUIDE = (ROOT / "docs/anima-traits.md").read_text("utf-8")
EXAMPLES = dict(re.findall(r"Add this to `(\w+)\.json`.*?```json(.*?)```", GUIDE, re.DOTALL))


def run_with(entry, file, folder):
    shutil.copytree(ROOT / "engine", folder / "engine")
    path = folder / f"engine/anima/data/{file}.json"
    others = [other for other in json.loads(path.read_bytes()) if other["id"] != entry["id"]]
    path.write_text(json.dumps([*others, entry]))
    # The working folder comes first on the path, so the copy is the engine that is imported.
    command = [sys.executable, "-m", "tests.engine.anima.data.added_traits", file]
    environment = {**os.environ, "PYTHONPATH": str(ROOT), "PYTHONUTF8": "1"}
    return subprocess.run(command, cwd=folder, env=environment, capture_output=True, encoding="utf-8", timeout=120)


@pytest.mark.parametrize("file", ["conditions", "passions", "weaknesses", "powers"])
def test_one_entry_in_one_file_is_a_whole_trait(file, tmp_path):
    checked = run_with(json.loads(EXAMPLES[file]), file, tmp_path)
    assert checked.returncode == 0, checked.stderr


def test_a_power_cannot_have_a_hook_that_its_kind_would_ignore(tmp_path):
    power = {**json.loads(EXAMPLES["powers"]), "hooks": [{"hook": "value", "of": "defense", "amount": 1}]}
    assert "sure-strike has a hook that does nothing" in run_with(power, "powers", tmp_path).stderr


@pytest.mark.parametrize(
    ("effect", "complaint"),
    [
        ({"hook": "event", "on": "start", "do": "exploit"}, "that verb is for a choice"),
        ({"hook": "choice", "at": "targeted", "do": "heal"}, "can offer only exploit"),
        ({"hook": "choice", "at": "conflict", "do": "pick_ally"}, "only a passion"),
        ({"hook": "event", "on": "start", "do": "inflict.sleepy"}, "names the verb “inflict.sleepy”"),
    ],
)
def test_an_effect_that_would_do_nothing_is_refused(effect, complaint):
    with pytest.raises(ValueError, match=complaint):
        trait_book([{"id": "mistaken", "name": "Mistaken", "effects": [effect]}])


@pytest.mark.parametrize("heading", ["Values", "Rolls", "Permissions", "Events", "Choices", "Verbs", "Facts"])
def test_the_guide_lists_exactly_the_names_that_the_rules_know(heading):
    section = GUIDE.split(f"\n## {heading}\n")[1].split("\n## ")[0]
    first_cells = " ".join(re.findall(r"^\| (`.*?) \|", section, re.MULTILINE))
    listed = set(re.findall(r"`(\w+)", first_cells))
    assert listed == {name.partition(".")[0] for name in getattr(HOOKS, heading.lower())}
