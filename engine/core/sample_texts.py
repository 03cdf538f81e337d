"""The names and texts that come with a game.

States and events hold them as plain English, beside what users typed. A language translates a string that is one.
"""

from collections.abc import Iterator
from typing import Any

from engine.core.messages import Msg

# The fields of traits and samples that people read. `texts` holds several, by key.
_READ = {"name", "title", "blurb", "text", "texts", "reason", "story", "role"}
# Elsewhere these hold ids, which have no capitals.
_READ_IF_CAPITALISED = {
    "faction", "folder", "group", "mood", "nemesis_faction", "notes", "setting_seed", "skill",
    "skills", "traits", "undo_name", "weakness", "weaknesses", "world",
}  # fmt: skip
# The `name` of an entry of these may be an id.
_NAMED_BY_ID = {"abilities", "effects"}
# These are filled as the games are imported.
IN_DATA: set[str] = set()
DEFAULT_NAMES: set[str] = set()


def read_by_people(value: Any, field: str = "", context: str = "") -> Iterator[tuple[str, str]]:
    """Each text in plain data, after its context. A trait's `context` is that of its name."""
    if isinstance(value, dict):
        for key, inner in value.items():
            if key == "name" and field in _NAMED_BY_ID and str(inner).islower():
                continue
            of_name = value.get("context", "") if key == "name" else ""
            yield from read_by_people(inner, field if field == "texts" else key, of_name)
    elif isinstance(value, list | tuple):
        for inner in value:
            yield from read_by_people(inner, field)
    elif (
        value
        and isinstance(value, str)
        and (field in _READ or (field in _READ_IF_CAPITALISED and value != value.lower()))
    ):
        yield context, value


def note_sample_texts(data: Any) -> None:
    """For plain data whose texts are extracted. `bundled` does this for each file that it reads."""
    IN_DATA.update(text for _context, text in read_by_people(data))


def stock_name(name: Msg) -> str:
    """A default name, which is stored in English and read in each person's language. Call it at a module's top."""
    DEFAULT_NAMES.add(name.text)
    return name.text
