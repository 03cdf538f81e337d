"""Translates a script as it is served. So a page loads only the messages of its own scripts, in its own language."""

import json

from webapp.i18n import sources
from webapp.i18n.catalogues import Catalogue
from webapp.i18n.sources import Marked

# English needs none of the code in the second, which is served under the name of the first.
MESSAGES, TRANSLATED_MESSAGES = "js/messages.js", "js/messages-translated.js"
# Among these, every language has a number for each of its plural forms.
_COUNTS = range(200)


def translated(source: str, language: Catalogue) -> str:
    for marked in reversed(list(sources.in_script(source))):
        if all(marked.texts):
            start, end = marked.span
            source = source[:start] + _arguments(marked, language) + source[end:]
    return source


def with_grammar(source: str, language: Catalogue) -> str:
    """For `TRANSLATED_MESSAGES`."""
    return source.replace("GRAMMAR = []", f"GRAMMAR = {_json(language.grammar.replacements)}")


def _arguments(marked: Marked, language: Catalogue) -> str:
    """A plural's two texts become one object, with a text for each of the categories that `Intl.PluralRules` has."""
    text, *plural = map(str, marked.texts)
    if plural:
        examples = {language.locale.plural_form(n): n for n in reversed(_COUNTS)}
        return _json({category: language.ngettext(text, plural[0], n) for category, n in examples.items()})
    return _json(language.pgettext(marked.context or "", text))


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)
