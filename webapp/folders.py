"""Where the templates and static files are. A wheel holds them inside this package, and a checkout beside it."""

import hashlib
from functools import cache
from pathlib import Path

_PACKAGE = Path(__file__).parent
_ROOT = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent
TEMPLATES, STATIC = _ROOT / "templates", _ROOT / "static"
# Sent as one file, which saves eight requests and compresses better.
_AT_TABLE = ("table", "dock", "charts", "panels", "dice", "handouts", "choices", "help", "gm-screen")


@cache
def static_version() -> str:
    return hashlib.sha256(b"".join(name.encode() + data for name, data in static_files().items())).hexdigest()[:10]


@cache
def static_files() -> dict[str, bytes]:
    files = {
        path.relative_to(STATIC).as_posix(): path.read_bytes() for path in sorted(STATIC.rglob("*")) if path.is_file()
    }
    return files | {"css/at-table.css": b"".join(files[f"css/{sheet}.css"] for sheet in _AT_TABLE)}
