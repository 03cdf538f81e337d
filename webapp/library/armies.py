"""Pasted cards as an army, and an army as its cards and limits, for a game that has an army builder."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from engine.core.content.army_lists import ArmyBuilder, Limit
from engine.core.content.columns import Language
from engine.core.content.drafts import Draft, Node
from engine.core.content.schema import ROSTER
from engine.core.contract import Game
from engine.core.errors import Malformed, Refusal
from engine.core.messages import Words, _
from webapp.files import reading, rosters
from webapp.files.card_lists import Reading
from webapp.library.controls import ROWS_A_PAGE
from webapp.library.sources import dotted

MAX_PASTED_LENGTH = 30_000
MAX_CARDS_SHOWN = 100
_NO_CARD = _(
    "No card was found. A card is its name, and then a line of numbers as in the example. "
    "Cells from a spreadsheet need their headings."
)


@dataclass(frozen=True)
class Preview:
    name: str
    summary: Words
    # Each card's name, what the game draws it from, and how its doubtful words were read.
    cards: list[tuple[str, object, Sequence[Words]]]
    unshown: int
    limits: Sequence[Limit]
    remarks: Sequence[Words]
    problems: Sequence[Words]
    needs_language: bool


def builder_of(game: Game, view: Any = None) -> ArmyBuilder:
    """With a table's view, it follows that table's house rules."""
    if game.content.builder is None:
        raise Refusal(_("{game} has no army builder.", game=game.name))
    return game.content.builder if view is None else game.content.builder.at_table(view)


def read_pasted(game: Game, text: str, name: str, language: Language | None) -> Reading:
    """Whatever is wrong with the text is among the problems."""
    nothing = Draft.of(game.content.forms, ROSTER, game.content.forms[ROSTER].blank)
    if len(text) > MAX_PASTED_LENGTH:
        too_long = _("That is over {limit} characters. Import it as a file instead.", limit=f"{MAX_PASTED_LENGTH:,}")
        return Reading(nothing, problems=[too_long])
    try:
        return reading.read_text([game], text, name, language)[1]
    except rosters.NoHeadings:
        return Reading(nothing, problems=[_NO_CARD])
    except Malformed as error:
        return Reading(nothing, problems=[error.reason], needs_language=isinstance(error, rosters.UnclearLanguage))


def preview(game: Game, found: Reading, points: int, view: Any = None) -> Preview:
    builder, root = builder_of(game, view), found.draft.root
    roster, entries = root.typed, entries_of(game, root)
    shown = zip(entries[:MAX_CARDS_SHOWN], found.notes, strict=False)
    return Preview(
        root.name,
        root.form.summary(roster),
        [(entry.name, builder.card(entry.typed, roster), builder.remarks(notes)) for entry, notes in shown],
        max(0, len(entries) - MAX_CARDS_SHOWN),
        builder.limits(roster, points) if points else (),
        found.remarks,
        found.problems,
        found.needs_language,
    )


def entries_of(game: Game, roster: Node) -> list[Node]:
    return roster.children(roster.form.slots[game.content.entries])


@dataclass(frozen=True)
class ArmyPage:
    """What the editor adds to the page of a roster."""

    # The path of its list of entries.
    at: str
    limits: Sequence[Limit]
    # By the path of each entry on this page whose values are right: what its card is drawn from, and its count.
    cards: dict[str, tuple[object, int]]

    @property
    def emptied(self) -> dict[str, int]:
        """The values to put, to leave every card on this page out of the army."""
        return {f"{at}.count": 0 for at in self.cards}


def army_page(game: Game, node: Node, roster: Any, first_row: int, view: Any) -> ArmyPage | None:
    """`roster` is the node's typed value, or None while that is wrong."""
    if game.content.builder is None or node.form.id != ROSTER:
        return None
    builder, entries = builder_of(game, view), entries_of(game, node)
    first = first_row if len(entries) > ROWS_A_PAGE else 0
    typed = {dotted(entry.path): entry.typed for entry in entries[first : first + ROWS_A_PAGE]}
    cards = {at: (builder.card(entry, roster), entry.count) for at, entry in typed.items() if entry}
    limits = builder.limits(roster, roster.points) if roster and roster.points else ()
    return ArmyPage(dotted((*node.path, game.content.entries)), limits, cards)
