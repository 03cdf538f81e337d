"""Entries that are taken with a word, such as an element. Each word makes a trait of its own."""

import json
from collections.abc import Iterable
from typing import Any

from engine.anima.model.trait_ids import variant_ids
from engine.api import bundled, note_sample_texts

Entry = dict[str, Any]

_CONDITION_NAMES = {entry["id"]: entry["name"] for entry in bundled(__package__, "conditions")}
_ANY_WORD = {"element": "one element", "bane": "subject to one condition", "type": "enemy of one type"}


def variants(entries: Iterable[Entry]) -> list[Entry]:
    """With each word in place of `WORD` in its effects, and of `{word}` in its texts."""
    made = [_with_word(entry, word, id_) for entry in entries for word, id_ in variant_ids(entry).items()]
    note_sample_texts(made)
    return made


def in_general(entry: Entry) -> Entry:
    """An entry's words before its element, condition or type is chosen."""
    words: Entry = {key: entry[key] for key in ("id", "name", "text", "texts", "source") if key in entry}
    return _replaced(words, {"{word}": _ANY_WORD[entry["each"]]}) if "each" in entry else words


def spelled_out(document: str) -> str:
    """A data file with every text that the game makes from it, for extracting the messages."""
    entries = json.loads(document)
    worded = [entry for entry in entries if "each" in entry]
    return json.dumps([*variants(entries), *map(in_general, worded)], ensure_ascii=False)


def _with_word(entry: Entry, word: str, variant_id: str) -> Entry:
    if not word:
        return entry
    label = _CONDITION_NAMES.get(word, word)
    worded = _replaced({key: value for key, value in entry.items() if key != "each"}, {"WORD": word, "{word}": label})
    return {**worded, "id": variant_id, "name": f"{entry['name']} ({label})"}


def _replaced(entry: Entry, replacements: dict[str, str]) -> Entry:
    text = json.dumps(entry)
    for old, new in replacements.items():
        text = text.replace(old, new)
    changed: Entry = json.loads(text)
    return changed
