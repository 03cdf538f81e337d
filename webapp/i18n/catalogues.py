"""Loads one language's translations: Fraytable's own, and those that each installed game brings."""

import io
import logging
from collections.abc import Iterable
from gettext import GNUTranslations, NullTranslations
from importlib.resources import files
from importlib.resources.abc import Traversable

from babel.messages.mofile import write_mo
from babel.messages.pofile import PoFileError, read_po

from engine.core.contract import Game

_logger = logging.getLogger(__name__)
OWN_TRANSLATIONS = files("webapp") / "translations"


def load(language: str, games: Iterable[Game]) -> NullTranslations:
    """For `in_language`. Where two catalogues have a message, Fraytable's wins. One that none has stays in English."""
    merged = NullTranslations()
    for folder in filter(None, (OWN_TRANSLATIONS, *(game.translations for game in games))):
        file = folder / language / "LC_MESSAGES" / "messages.po"
        if not file.is_file():
            continue
        try:
            merged.add_fallback(_compiled(file))
        except (PoFileError, ValueError) as error:
            _logger.error("The translations in %s cannot be read, and are left out: %s", file, error)
    return merged


def _compiled(file: Traversable) -> GNUTranslations:
    compiled = io.BytesIO()
    with file.open("rb") as source:
        write_mo(compiled, read_po(source, abort_invalid=True))
    compiled.seek(0)
    return GNUTranslations(compiled)
