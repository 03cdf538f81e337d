"""The translations that a page's scripts need. static/js/messages.js reads them from the page."""

from collections.abc import Mapping
from functools import cached_property

from engine.core.messages import ENGLISH, current_language
from webapp.i18n import sources


class ScriptMessages:
    def __init__(self, static_files: Mapping[str, bytes]) -> None:
        self._files = static_files

    @cached_property
    def _marked(self) -> list[list[str]]:
        scripts = (data for name, data in self._files.items() if name.endswith(".js") and "vendor/" not in name)
        found = (marked for script in scripts for marked in sources.in_script(script.decode()))
        return [list(filter(None, marked.texts)) for marked in found if all(marked.texts)]

    def __call__(self) -> dict[str, str | list[str]]:
        """In the current language, by their English. One with a plural has two forms. English needs none."""
        language = current_language()
        if language is ENGLISH:
            return {}
        translated: dict[str, str | list[str]] = {}
        for text, *plural in self._marked:
            if plural:
                translated[text] = [language.ngettext(text, plural[0], n) for n in (1, 2)]
            else:
                translated[text] = language.gettext(text)
        return translated
