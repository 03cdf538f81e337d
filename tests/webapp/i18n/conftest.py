import shutil

import pytest
from babel.messages.catalog import Catalog
from babel.messages.pofile import write_po

from engine.core.language import ENGLISH
from webapp.i18n import catalogues, languages

GRAMMAR = catalogues.OWN_TRANSLATIONS / "fr/grammar.json"


@pytest.fixture
def add_language(tmp_path, monkeypatch):
    """The server has only the languages that the test adds, with only these messages. A key may be `context|text`."""
    folder = tmp_path / "translations"
    folder.mkdir()
    monkeypatch.setattr(catalogues, "OWN_TRANSLATIONS", folder)
    monkeypatch.setattr(languages, "_loaded", {"en": ENGLISH})

    def add(code, messages):
        catalogue = Catalog(code, fuzzy=False)
        for key, translation in messages.items():
            context, _bar, text = key.rpartition("|") if isinstance(key, str) else ("", "", key)
            catalogue.add(text, translation, context=context or None)
        (folder / code / "LC_MESSAGES").mkdir(parents=True)
        with (folder / code / "LC_MESSAGES/messages.po").open("wb") as file:
            write_po(file, catalogue)
        if code == "fr":
            shutil.copy(GRAMMAR, folder / code)
        languages.available.cache_clear()

    yield add
    languages.available.cache_clear()
