import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from engine.tactics.data import traits
from engine.tactics.model.content import Technique
from engine.tactics.model.hooks import HOOKS

ROOT = Path(__file__).parents[4]
MANUAL = (ROOT / "docs/tactics-traits.md").read_text("utf-8")
ABILITY, BANE = map(json.loads, re.findall(r"```json\n(.*?)```", MANUAL, re.DOTALL))


def names_under(heading):
    """Those in the first column of the section's tables."""
    section = MANUAL.split(f"# {heading}\n")[1].split("\n#")[0]
    return [name for cell in re.findall(r"^\| (`.*?) \|", section, re.MULTILINE) for name in re.findall(r"\w+", cell)]


@pytest.mark.parametrize("group", ["values", "rolls", "permissions", "events", "choices", "verbs", "facts"])
def test_the_manual_lists_every_name_that_a_trait_can_use(group):
    assert sorted(names_under(group.title())) == sorted(getattr(HOOKS, group))


def test_the_manual_lists_every_field_of_a_technique_and_every_further_text():
    assert names_under("Adding an ability") == list(Technique.__struct_fields__)
    assert names_under("Adding a bane or a boon") == list(traits.TEXT_KEYS)


@pytest.mark.parametrize(("file", "entry", "check"), [("abilities", ABILITY, "ability"), ("traits", BANE, "bane")])
def test_each_worked_example_needs_only_its_one_data_file(tmp_path, file, entry, check):
    shutil.copytree(ROOT / "engine", tmp_path / "engine")
    path = tmp_path / f"engine/tactics/data/{file}.json"
    others = [other for other in json.loads(path.read_bytes()) if other["id"] != entry["id"]]
    path.write_text(json.dumps([*others, entry]))
    # The working folder comes first on the path, so the copy is the engine that is imported.
    code = f"import sys; sys.path.append({str(ROOT)!r}); from tests.engine.tactics.data import with_examples as e"
    done = subprocess.run([sys.executable, "-c", f"{code}; e.{check}()"], cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


def test_no_code_or_template_names_a_trait():
    # Two triggers share their ids with the events that they wait for.
    ids = "|".join(trait for trait in traits.TRAITS if trait not in HOOKS.events)
    patterns = ("engine/tactics/**/*.py", "templates/tactics/**/*.html", "static/tactics/*.js", "static/tactics/*.css")
    paths = [path for pattern in patterns for path in ROOT.glob(pattern)]
    assert len(paths) > 80
    assert [path.name for path in paths if re.search(rf"[\"']({ids})[\"']", path.read_text("utf-8"))] == []


@pytest.mark.parametrize(
    ("fields", "problem"),
    [
        ({"kind": "curse"}, "needs one of these kinds: bane, boon, trigger"),
        ({"rated": True}, "is rated"),
        ({"effects": [{"hook": "value", "of": "speed", "amount": 1}]}, "names the value “speed”"),
        ({"effects": [{"hook": "event", "on": "hurt", "do": "lose_hp"}]}, "would never stop"),
        ({"effects": [{"hook": "event", "on": "turn_ends", "do": "react"}]}, "can react only on"),
        ({"kind": "trigger", "effects": [{"hook": "event", "on": "hit", "do": "end"}]}, "can only react"),
    ],
)
def test_a_trait_that_could_not_work_is_refused_with_the_reason(fields, problem):
    with pytest.raises(ValueError, match=problem):
        traits.load(json.dumps([{"id": "faulty", "name": "Faulty", "kind": "bane", **fields}]).encode())
