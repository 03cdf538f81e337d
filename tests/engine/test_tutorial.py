"""The game in docs/adding-a-game.md is built from that page's code, and must pass the tests that the page gives it."""

import os
import re
import subprocess
import sys
from pathlib import Path

TUTORIAL = Path(__file__).parents[2] / "docs" / "adding-a-game.md"
# A block of code whose first line is a comment that names its file.
FILE = re.compile(r"^```\w+\n(\{?# (\S+\.\w+)(?: #})?\n.*?)^```", re.MULTILINE | re.DOTALL)


def test_the_tutorials_game_passes_its_own_tests(tmp_path):
    files = {name: code for code, name in FILE.findall(TUTORIAL.read_text("utf-8"))}
    assert len(files) == 7
    for name, code in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(code, "utf-8")
    environment = os.environ | {"PYTHONPATH": str(tmp_path)}
    run = subprocess.run([sys.executable, "-m", "pytest", "-q"], cwd=tmp_path, env=environment, capture_output=True)
    assert b"7 passed" in run.stdout, run.stdout.decode()
