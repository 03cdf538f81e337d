"""What an alert says. A webhook may post to a channel that others read, so it says only what is public at the table."""

import unicodedata
from collections.abc import Collection
from dataclasses import dataclass

from engine.core.language import current_language
from engine.core.messages import Words, _, n_
from webapp.storage.alerts import Kind

_MAX_TITLE, _MAX_NAME, _MAX_DETAIL = 100, 60, 300


@dataclass(frozen=True)
class Facts:
    kinds: Collection[Kind]
    title: str
    # Of the person who is told.
    name: Words
    task: Words = ""
    result: Words = ""
    minutes_left: int = 0


@dataclass(frozen=True)
class Alert:
    """In its reader's language, as plain text on one line."""

    table_id: str
    title: str
    name: str
    body: str
    # The table's page, from the server's root. It holds no key.
    path: str
    # The server's address, if it is known.
    address: str


def worded(facts: Facts, table_id: str, path: str, address: str) -> Alert:
    title, name = _one_line(current_language().sample(facts.title), _MAX_TITLE), _one_line(facts.name, _MAX_NAME)
    return Alert(table_id, title, name, " ".join(map(str, _sentences(facts))), path, address)


def _sentences(facts: Facts) -> list[Words]:
    kinds, sentences = facts.kinds, list[Words]()
    if "test" in kinds:
        sentences.append(_("This is a test of your alerts."))
    if "move" in kinds or "deadline" in kinds:
        task = _one_line(facts.task, _MAX_DETAIL)
        sentences.append(_("Your move: {tasks}.", tasks=task) if task else _("The table is waiting for you."))
    if "deadline" in kinds:
        sentences.append(_time_left(facts.minutes_left))
    if "end" in kinds:
        sentences.append(_("The game is over."))
        if facts.result:
            sentences.append(_one_line(facts.result, _MAX_DETAIL))
    if "whisper" in kinds:
        sentences.append(_("Someone has whispered to you."))
    if "chat" in kinds:
        sentences.append(_("There is something new in the chat."))
    return sentences


def _time_left(minutes: int) -> Words:
    if minutes < 90:
        return n_("The deadline is in about {n} minute.", "The deadline is in about {n} minutes.", max(1, minutes))
    return n_("The deadline is in about {n} hour.", "The deadline is in about {n} hours.", round(minutes / 60))


def _one_line(words: Words, limit: int) -> str:
    """Without line breaks, or the invisible characters that turn text around. French needs its own spaces."""
    spaced = (" " if each.isspace() and unicodedata.category(each) != "Zs" else each for each in str(words))
    text = "".join(each for each in spaced if unicodedata.category(each) not in ("Cc", "Cf", "Cs")).strip()
    return text if len(text) <= limit else text[: limit - 1] + "…"
