"""Links between pages: [[Title]] and [[Title|label]].

A text keeps its links as they were typed. Each reader's are looked up among that reader's own pages, so one to a hidden
page is one to no page.
"""

import re
from itertools import islice

from engine.core.language import sample_text
from webapp.tables.journal.readers import VisiblePages, name_key
from webapp.tables.parts.journal import Page

# In one text. Any more are only words.
MAX_LINKS = 1000
LINK = re.compile(r"\[\[(?=[^\S\n]{0,9}[^\s\[\]|])(?P<name>[^\[\]|\n]{1,400})(?:\|(?P<label>[^\[\]\n]{1,400}))?\]\]")
# Stands for a title that a label keeps from this reader.
WITHHELD = "?"


def names_in(text: str) -> frozenset[str]:
    return frozenset(link["name"].strip() for link in islice(LINK.finditer(text), MAX_LINKS))


def followed(link: re.Match[str], visible: VisiblePages, *, by_gm: bool) -> tuple[str, Page | None]:
    """The words that this reader sees, and the page if they have it. A renamed page goes by its present title."""
    name = link["name"].strip()
    page = visible.named(name, by_gm=by_gm)
    present = sample_text(page.title) if page else name
    title = name if name_key(name) == name_key(present) else present
    return link["label"] or title, page


def as_read(text: str, visible: VisiblePages, *, by_gm: bool) -> str:
    return LINK.sub(lambda link: followed(link, visible, by_gm=by_gm)[0], text)


def as_words(text: str) -> str:
    """For a text that everyone gets alike, as in the log. A link is only its label, or what was typed in it."""
    return LINK.sub(lambda link: link["label"] or link["name"].strip(), text)


def withholding_titles(text: str, visible: VisiblePages, *, by_gm: bool) -> str:
    """[[The traitor|a stranger]] tells a player only its label, until they have that page."""

    def as_known(link: re.Match[str]) -> str:
        return f"[[{WITHHELD}|{link['label']}]]" if _is_withheld(link, visible, by_gm) else link[0]

    return LINK.sub(as_known, text)


def with_titles_back(typed: str, original: str, visible: VisiblePages, *, by_gm: bool) -> str:
    """`typed` is an edit of what `withholding_titles` made of `original`. A link is known again by its label."""
    labelled = [link for link in LINK.finditer(original) if link["label"]]
    by_label: dict[str, list[str]] = {}
    # The rest come last, for a page that the reader was given while they typed.
    for link in sorted(labelled, key=lambda link: not _is_withheld(link, visible, by_gm)):
        by_label.setdefault(link["label"], []).append(link[0])

    def restored(link: re.Match[str]) -> str:
        originals = by_label.get(link["label"]) if link["name"] == WITHHELD else None
        return originals.pop(0) if originals else link[0]

    return LINK.sub(restored, typed)


def _is_withheld(link: re.Match[str], visible: VisiblePages, by_gm: bool) -> bool:
    return bool(link["label"]) and not visible.reader.gm and visible.named(link["name"], by_gm=by_gm) is None
