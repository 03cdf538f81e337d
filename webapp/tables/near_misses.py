"""Lines that were probably meant as chat commands. Said aloud, they could give away a whisper or a secret roll."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Mapping
from difflib import get_close_matches

# What other programs call a whisper.
_WHISPERS = ("tell", "msg", "pm", "dm")
_STRAY_MARK = r"[?.,;:!|>'`~@#%&*+=-]"


def without_invisibles(line: str) -> str:
    """Pasted text may begin with marks that take no room, and would hide its slash."""
    first = next((n for n, c in enumerate(line) if not (c.isspace() or unicodedata.category(c) == "Cf")), len(line))
    return line[first:].rstrip()


def meant(line: str, commands: Mapping[str, str], names: Iterable[str]) -> str:
    """The command that a line nearly is, or nothing. `commands` gives each spelling its command."""
    text, spellings = unicodedata.normalize("NFKC", line).casefold(), {**commands, **dict.fromkeys(_WHISPERS, "w")}
    if re.match(r"[/\\]\s*\d*d\d", text):
        return "roll"
    if found := re.match(r"(?:/\s+|\\+\s*|/\\)([^\W\d]+)", text):
        return next((spellings[word] for word in get_close_matches(found[1], spellings, 1, 0.75)), "")
    found = re.match(rf"({_STRAY_MARK}\s*)?([^\W\d]+)(\s*[/\\]\s*|\s+)(.*)", text, re.DOTALL)
    if not found or found[2] not in spellings:
        return ""
    marked, word, joint, rest = found.groups()
    command, slashed = spellings[word], bool(joint.strip())
    if command == "w":
        addressed = _starts_with_a_name(rest, [name.casefold() for name in names])
        # "Tell Tom to wait" and "w/o" are ordinary talk.
        return "w" if (slashed and joint[-1].isspace()) or (addressed and (slashed or marked or word != "tell")) else ""
    if command == "gmroll" or (command == "gm" and (slashed or (marked and marked.strip() != "@"))):
        return command
    return command if slashed and joint[-1].isspace() else ""


def _starts_with_a_name(text: str, names: Collection[str]) -> bool:
    words = re.findall(r"\w+", text)[:1]
    return any(re.findall(r"\w+", name)[:1] == words for name in names) if words else False
