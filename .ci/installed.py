"""Installs Fraytable outside the checkout, from a wheel and from a git URL, with the example game beside it.

Each installation must serve every game, and the example must pass its own tests there.
"""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from urllib.parse import urljoin
from urllib.request import HTTPCookieProcessor, build_opener

ROOT = Path(__file__).resolve().parent.parent
EXAMPLE = ROOT / "examples" / "pearl_divers"
UV = [sys.executable, str(ROOT / ".scripts" / "uv")]


def check(source: str, folder: Path) -> None:
    subprocess.run([*UV, "venv", "-q", "--python", sys.executable, folder], check=True)
    subprocess.run([*UV, "pip", "install", "-q", "--python", folder, source, EXAMPLE, "pytest"], cwd=folder, check=True)
    command = [folder / "bin" / "fraytable", "--port", "0", "--data-dir", "data"]
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    with subprocess.Popen(command, cwd=folder, env=environment, stdout=subprocess.PIPE, text=True) as server:
        try:
            url = server.stdout.readline().split()[-1]
            for ruleset in ("anima", "confrontation", "tactics", "open"):
                assert any(name.endswith(f"/{ruleset}/board.js") for name in open_table(url, ruleset))
            assert open_table(url, "pearls")
        finally:
            server.terminate()
    tests = shutil.copytree(EXAMPLE / "tests", folder / "tests")
    subprocess.run([folder / "bin" / "pytest", "-q", tests], cwd=tests, env=environment, check=True)
    print(f"Installed from {source.partition(':')[0] if ':' in source else 'a wheel'}, it serves all five games.")


def open_table(url: str, ruleset: str) -> set[str]:
    """Returns the static files that the GM's page names, having fetched each."""
    fetch = build_opener(HTTPCookieProcessor()).open
    made = json.load(fetch(f"{url}/api/v1/tables", json.dumps({"ruleset": ruleset}).encode()))
    page = fetch(f"{url}/join/{made['keys']['gm']}")
    files = set(re.findall(r'"([^"#]*/static/[^"#]+)', page.read().decode()))
    assert all(fetch(urljoin(page.url, name)).read() for name in files)
    return files


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        subprocess.run([*UV, "build", "-q", "--wheel", "--out-dir", scratch], cwd=ROOT, check=True)
        check(str(next(Path(scratch).glob("*.whl"))), Path(scratch, "wheel"))
        check(f"git+{ROOT.as_uri()}", Path(scratch, "git"))
