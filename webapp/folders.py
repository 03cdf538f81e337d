"""Where the templates and static files are. A wheel holds them inside this package, and a checkout beside it."""

from pathlib import Path

_PACKAGE = Path(__file__).parent
_ROOT = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent
TEMPLATES, STATIC = _ROOT / "templates", _ROOT / "static"
