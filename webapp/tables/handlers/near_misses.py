"""Lines that were probably meant as chat commands. Said aloud, they could give away a whisper or a secret roll.

The rule errs towards refusing, since `/say` says any line as it is.
"""

import re
import unicodedata
from collections.abc import Iterable
from difflib import get_close_matches

from webapp.i18n import chat_words

_TRANSLATED = chat_words.commands()
# Every spelling of the commands that keep a line private, with those that other programs use.
_PRIVATE = {
    **{word: command for word, command in _TRANSLATED.items() if command in ("w", "gm", "gmroll")},
    **dict.fromkeys(("w", "wh", "whisper", "tell", "msg", "pm", "dm"), "w"),
    "gm": "gm",
    **dict.fromkeys(("gmroll", "gmr", "gr"), "gmroll"),
}
_PUBLIC = {"roll": "roll", "r": "roll", "me": "me", "em": "me"}
_PUBLIC |= {word: command for word, command in _TRANSLATED.items() if command in ("roll", "me")}
# These are ordinary words too, so they count only before somebody's name.
_NEED_A_NAME = ("tell", "msg", "pm", "dm")
_QUOTES = '"“”«„‘(['

# What comes before the first letter, the first word, what follows it directly, and the rest.
_OPENING = re.compile(r"([\W\d_]*)([^\W\d_]+)(\W*)(.*)", re.DOTALL)
_SLASH = re.compile(r"[/\\]")
_FRACTION = re.compile(r"\d/\d")
_SLASHED_WORD = re.compile(r"[/\\](?=([^\W\d_]+)(.{0,60}))", re.DOTALL)


def without_invisibles(line: str) -> str:
    """Pasted text may begin with marks that take no room, and would hide its slash."""
    for position, character in enumerate(line):
        if not character.isspace() and unicodedata.category(character) != "Cf":
            return line[position:].rstrip()
    return ""


def closest_command(word: str) -> str:
    """The command that a mistyped one resembles, or nothing."""
    spellings = _PRIVATE | _PUBLIC
    matches = get_close_matches(word, spellings, 1, 0.6)
    return spellings[matches[0]] if matches else ""


def intended_command(line: str, names: Iterable[str]) -> str:
    """The command that a line for everyone was probably meant as, or nothing. `names` can be whispered to."""
    return _command_at_start(_folded(line), _first_words(names)) or private_command_within(line, names)


def private_command_within(line: str, names: Iterable[str]) -> str:
    """As in "Hello /w Tom hi"."""
    text, first_names = _folded(line), _first_words(names)
    for found in _SLASHED_WORD.finditer(text):
        word, rest = found.groups()
        command = _private_command(word)
        starts_a_word = not text[: found.start()][-1:].isalnum()
        if command in ("gm", "gmroll") or (command and (starts_a_word or _names_someone(rest, first_names))):
            return command
        # As in "/wTom", where the space is missing.
        if word.startswith("w") and word[1:] in first_names:
            return "w"
    return ""


def _command_at_start(text: str, first_names: set[str]) -> str:
    opening = _OPENING.match(text)
    if opening is None:
        return ""
    before, word, after, rest = opening.groups()
    if _SLASH.search(_FRACTION.sub("", before)):
        is_dice = re.fullmatch(r"d\d.*", word + after + rest, re.DOTALL)
        return "roll" if is_dice else closest_command(word) or "w"

    command = _private_command(word)
    # As in "w/ Tom", but not "w/o".
    slash_is_late = bool(_SLASH.search(after)) and after[-1].isspace()
    if slash_is_late:
        return command or _PUBLIC.get(word, "")
    # As in "?w" or "7w", from a key beside the slash or under it. "@gm" is how people call the GM.
    has_stray_mark = bool(before.strip().strip(_QUOTES)) and (before.strip(), command) != ("@", "gm")
    if command == "gm":
        return command if has_stray_mark else ""
    if command == "w" and not _reads_as_whisper(word, after, _names_someone(rest, first_names), has_stray_mark):
        return ""
    return command


def _reads_as_whisper(word: str, after: str, names_someone: bool, has_stray_mark: bool) -> bool:
    if word == "tell":
        return names_someone and has_stray_mark
    if word in _NEED_A_NAME:
        return names_someone
    return names_someone or has_stray_mark or after.startswith(":") or (word == "w" and after.isspace())


def _private_command(word: str) -> str:
    misspelt = get_close_matches(word, ("whisper", "gmroll"), 1, 0.82)
    return _PRIVATE.get(misspelt[0] if misspelt else word, "")


def _names_someone(text: str, first_names: set[str]) -> bool:
    words = re.findall(r"\w+", text)[:2]
    if words[:1] in (["to"], ["à"]):
        return not first_names.isdisjoint(words)
    return not first_names.isdisjoint(words[:1])


def _first_words(names: Iterable[str]) -> set[str]:
    return {word for name in names for word in re.findall(r"\w+", _folded(name))[:1]}


def _folded(text: str) -> str:
    return unicodedata.normalize("NFKC", text).casefold()
