"""Confrontation's part in letting people bring their own content."""

from collections.abc import Iterable

from engine.confrontation import mapping, muster, rows, samples
from engine.confrontation.content import ArmyList, Troop
from engine.confrontation.forms import FORMS
from engine.confrontation.view import View
from engine.core.columns import Cells, Language
from engine.core.data import Data
from engine.core.drafts import Raw
from engine.core.plans import Plan
from engine.core.workshop import Workshop


class ConfrontationWorkshop(Workshop):
    forms = {form.id: form for form in FORMS}  # noqa: RUF012
    side, piece, entries = "roster", "profile", "troops"
    columns = rows.COLUMNS
    # An army often has several cards of one profile.
    allows_namesakes = True
    square = 2.5

    def stock(self) -> Iterable[tuple[str, Data]]:
        return (("profile", profile) for profile in samples.PROFILES.values())

    def mend(self, scenario: Raw) -> None:
        mapping.mend(scenario)

    def keep_to_floor(self, scenario: Raw) -> None:
        mapping.keep_to_floor(scenario)

    def languages(self, headings: Iterable[str], read: Iterable[Cells]) -> set[Language]:
        return rows.languages(headings, read)

    def entry(self, cells: Cells) -> tuple[Data, list[str]]:
        return rows.entry(cells)

    def cells(self, entry: Troop) -> Cells:
        return rows.cells(entry)

    def own(self, view: View, seat: str) -> Data:
        army = view.battle.army(seat)
        return ArmyList(army.id, army.name, muster.troops_of(view.battle, seat), (), army.emblem, army.blurb)

    def from_plan(self, plan: Plan, square: float) -> Data:
        return mapping.from_plan(plan, square)

    def picture(self, view: View) -> str:
        return backdrop.picture if (backdrop := view.battle.ground.backdrop) else ""
