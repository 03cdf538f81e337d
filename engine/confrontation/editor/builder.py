"""Confrontation's army builder, as the server calls it."""

from engine.api import ArmyBuilder, Language, ReadList
from engine.confrontation.editor.cards import card_text


class ConfrontationBuilder(ArmyBuilder):
    def read(self, text: str, language: Language | None) -> ReadList | None:
        return card_text.read(text, language)
