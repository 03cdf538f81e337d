"""Where the templates and static files are. A wheel holds ours inside this package, and a checkout beside it."""

import hashlib
from functools import cache
from pathlib import Path

from engine.registry import installed_games

_PACKAGE = Path(__file__).parent
_ROOT = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent
TEMPLATES, STATIC = _ROOT / "templates", _ROOT / "static"
# Sent as one file, which saves many requests and compresses better.
_AT_TABLE = ("base", "table", "map", "dock", "charts", "panels", "dice", "handouts", "choices", "help", "plain")


@cache
def static_version() -> str:
    return hashlib.sha256(b"".join(name.encode() + data for name, data in static_files().items())).hexdigest()[:10]


@cache
def static_files() -> dict[str, bytes]:
    """By the name that each is served under. A game's own are under its id."""
    files: dict[str, bytes] = {}
    for game in installed_games().values():
        if game.static:
            files |= _files_in(Path(str(game.static)), f"{game.id}/")
    files |= _files_in(STATIC)
    shared = b"".join(files[f"css/{sheet}.css"] for sheet in _AT_TABLE)
    files["css/at-table.css"] = shared
    for game_id, name in table_stylesheets().items():
        files[name] = shared + b"".join(sheet.read_bytes() for sheet in sorted((STATIC / game_id).glob("*.css")))
    return files


@cache
def table_stylesheets() -> dict[str, str]:
    """For each of our own games, one file with the table's stylesheets and the game's."""
    return {game_id: f"{game_id}/at-table.css" for game_id in installed_games() if (STATIC / game_id).is_dir()}


@cache
def icon_files() -> dict[str, str]:
    """By each icon's name. Each is a file of its own, since a table shows few of them."""
    files = (name for name in static_files() if name.startswith("vendor/game-icons/") and name.endswith(".svg"))
    return dict(sorted((Path(name).stem, name) for name in files))


def _files_in(folder: Path, prefix: str = "") -> dict[str, bytes]:
    paths = filter(Path.is_file, sorted(folder.rglob("*")))
    return {prefix + path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}
