"""The columns of a roster in a spreadsheet."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from engine.core.data import MAX_NAME_LENGTH, MAX_TEXT_LENGTH
from engine.core.language import current_language
from engine.core.messages import Words

MAX_ROWS = 2000
"""The most rows that a roster may have."""
Cells = dict[str, Any]
"""A row's cells by their column's key. One that was empty is left out."""
Language = Literal["English", "French"]
"""A language that a roster may be written in."""
LANGUAGES = "languages"
"""Beside its cells, a row that is being read has under this key the languages that its roster is seen to be in."""


@dataclass(frozen=True)
class Column:
    """One column of a game's rosters: its headings, and what its cells may hold."""

    heading: str
    kind: Literal["text", "whole", "decimal", "flag", "choice", "list"] = "whole"
    # Other headings that mean the same. Letter case, accents and punctuation never matter.
    aliases: tuple[str, ...] = ()
    required: bool = False
    # The column must be there, but the game decides whether a cell may be empty.
    may_be_blank: bool = False
    low: int = 0
    # For text, the length of it, or of each entry of a list.
    high: int = 99
    # For a choice, each spelling with the value that it means.
    choices: Mapping[str, str] = field(default_factory=dict)
    # Headings that mean it only where it has no other: beside a Name, a column Unit means something else.
    fallbacks: tuple[str, ...] = ()
    # The key of the column that gets a second number in its cell, as in 15/20.
    second: str = ""
    # Its heading in French, if that differs.
    french: str = ""
    # The names that the rules know. Under French headings, a cell may have their translations.
    known: tuple[str, ...] = ()

    @property
    def heading_for_reader(self) -> str:
        """Its heading in the reader's language, if a roster may use that."""
        return self.french if self.french and current_language().code == "fr" else self.heading

    @property
    def key(self) -> str:
        return self.heading.lower().replace(" ", "_")


class BadCell(Exception):
    """A game cannot use what a cell says."""

    def __init__(self, key: str, expected: Words) -> None:
        super().__init__(expected)
        self.key = key
        self.expected = expected
        # The entry of a list that is at fault.
        self.written = ""


class UnclearCell(BadCell):
    """What a cell says depends on its language, and nothing decides that."""


NAME_COLUMN = Column(
    "Name", "text", required=True, high=MAX_NAME_LENGTH, french="Nom",
    fallbacks=("Profile", "Profil", "Unit", "Unit name", "Unité", "Figure", "Figurine", "Character name"),
)  # fmt: skip
"""The column of names, which every roster has."""
NOTES_COLUMN = Column(
    "Notes", "text", ("Note", "Description", "Comment", "Comments", "Remarques", "Commentaire"), high=MAX_TEXT_LENGTH
)
"""A column of free text."""
