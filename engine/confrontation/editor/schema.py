"""Confrontation's part in letting people bring their own content."""

from collections.abc import Iterable, Sequence

from engine.api import Cells, ContentSchema, Data, Language, Plan, Raw, Words
from engine.confrontation.data import samples
from engine.confrontation.editor import battlefields, emblems
from engine.confrontation.editor.builder import ConfrontationBuilder
from engine.confrontation.editor.cards import columns, roster_rows
from engine.confrontation.editor.forms import FORMS
from engine.confrontation.model.content import ArmyList, Troop
from engine.confrontation.rules import next_battle
from engine.confrontation.rules.view import View


class ConfrontationSchema(ContentSchema):
    forms = {form.id: form for form in FORMS}  # noqa: RUF012
    side, piece, entries = "roster", "profile", "troops"
    columns = columns.COLUMNS
    builder = ConfrontationBuilder()
    # An army often has several cards of one profile.
    allows_namesakes = True
    square = 2.5

    def stock(self) -> Iterable[tuple[str, Data]]:
        return (("profile", profile) for profile in samples.PROFILES.values())

    def mend(self, scenario: Raw) -> None:
        battlefields.mend(scenario)

    def keep_to_floor(self, scenario: Raw) -> None:
        battlefields.keep_to_floor(scenario)

    def languages(self, headings: Iterable[str], read: Iterable[Cells]) -> set[Language]:
        return roster_rows.languages(headings, read)

    def entry(self, cells: Cells) -> tuple[Data, list[Words]]:
        return roster_rows.entry(cells)

    def with_emblems(self, entries: Sequence[Troop]) -> list[Troop]:
        return emblems.given_to(entries)

    def cells(self, entry: Troop) -> Cells:
        return roster_rows.cells(entry)

    def own(self, view: View, seat: str) -> Data:
        army = view.battle.army(seat)
        troops = next_battle.troops_of(view.battle, seat)
        return ArmyList(army.id, army.name, troops, (), army.emblem, army.blurb, view.battle.options.points)

    def from_plan(self, plan: Plan, square: float) -> Data:
        return battlefields.from_plan(plan, square)
