"""Text that may be a list of cards or a spreadsheet's cells, as a roster."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import msgspec

from engine.core.content.army_lists import ReadList
from engine.core.content.columns import Language
from engine.core.content.drafts import Draft
from engine.core.content.schema import ROSTER
from engine.core.contract import Game
from engine.core.messages import Words, _

MAX_CARD_TEXT_LENGTH = 200_000
_MAX_LISTED = 30


@dataclass
class Reading:
    """The entries that could be read. The roster can be used only if there are no problems."""

    draft: Draft
    # For each entry.
    notes: list[Sequence[Words]] = field(default_factory=list)
    remarks: list[Words] = field(default_factory=list)
    problems: list[Words] = field(default_factory=list)
    needs_language: bool = False


def read_cards(game: Game, text: str, name: str, language: Language | None = None) -> Reading | None:
    """None if the game reads no card text, or this has no card in it. `name` is for a list that has no title."""
    builder = game.content.builder
    found = builder.read(text, language) if builder and len(text) <= MAX_CARD_TEXT_LENGTH else None
    if found is None:
        return None
    draft = _draft(game, found, name)
    unfit = {}
    for path, sentence in draft.problems():
        if len(path) > 1:
            line = found.entries[int(path[1])].line
            unfit[line] = _("Line {line}: {problem}", line=line, problem=draft.describe((path, sentence)))
        else:
            found.problems.append(draft.describe((path, sentence)))
    if unfit:
        found.entries = [each for each in found.entries if each.line not in unfit]
        draft = _draft(game, found, name)
    problems = [*found.problems, *unfit.values()]
    notes = [each.remarks for each in found.entries]
    return Reading(draft, notes, found.remarks[:_MAX_LISTED], problems[:_MAX_LISTED], found.needs_language)


def _draft(game: Game, found: ReadList, name: str) -> Draft:
    schema = game.content
    entries = {schema.entries: schema.with_emblems([each.entry for each in found.entries])}
    roster = msgspec.structs.replace(schema.forms[ROSTER].blank, name=found.name or name, **entries)
    draft = Draft.of(schema.forms, ROSTER, roster)
    draft.reidentify()
    return draft
