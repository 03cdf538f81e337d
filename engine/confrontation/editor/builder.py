"""Confrontation's army builder, as the server calls it."""

from collections.abc import Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from engine.api import ArmyBuilder, Language, Limit, ReadList, Words
from engine.confrontation.data.trait_books import BUILT_IN, Books
from engine.confrontation.editor import card_faces
from engine.confrontation.editor.cards import ability_names, card_text
from engine.confrontation.editor.zones import Floor
from engine.confrontation.model.content import ArmyList, Ground, Scenario, Troop
from engine.confrontation.model.options import FOR_NEW_BATTLES
from engine.confrontation.rules import army_limits, traits
from engine.confrontation.rules.army_lists import empty_armies
from engine.confrontation.rules.view import View

# Square centimetres of deployment zone, on a map that has none of its own.
_ZONE_AREA_PER_POINT = 1.5


@dataclass(frozen=True)
class ConfrontationBuilder(ArmyBuilder):
    books: Books = BUILT_IN

    def at_table(self, view: View) -> ArmyBuilder:
        return ConfrontationBuilder(traits.books(view.battle))

    def remarks(self, read: Sequence[Words]) -> list[Words]:
        return [remark for remark in read if ability_names.said_to_have_no_rule(remark) not in self.books.abilities]

    def read(self, text: str, language: Language | None) -> ReadList | None:
        return card_text.read(text, language)

    def limits(self, roster: ArmyList, points: int) -> list[Limit]:
        return army_limits.limits(roster, points, self.books)

    def card(self, entry: Troop, roster: ArmyList | None) -> object:
        return card_faces.face(entry, roster, self.books)

    def duel(self, setting: Scenario | Ground, points: int) -> Scenario:
        if isinstance(setting, Ground):
            floor = Floor(setting)
            zones = [tuple(floor.zone(side, points * _ZONE_AREA_PER_POINT)) for side in (0, 1)]
            setting = Scenario("duel", setting.name, "", empty_armies(), ground=setting, options=FOR_NEW_BATTLES)
        else:
            zones = [army.zone for army in setting.armies]
        armies = empty_armies(*zones)
        return replace(setting, blurb="", armies=armies, options=replace(setting.options, points=points))

    def agreed_points(self, view: View) -> int:
        return view.battle.options.points

    def awaits_army(self, view: View, seat: str) -> bool:
        return view.battle.army(seat).to_bring
