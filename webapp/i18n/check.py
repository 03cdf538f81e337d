"""Checks translations against the extracted messages: python -m webapp.i18n.check messages.pot FILE.po...

It lists each fault, and fails if there is one.
"""

import re
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from babel.messages.catalog import Catalog, Message
from babel.messages.pofile import read_po

_PLACEHOLDER = re.compile(r"\{\w+\}|%\(\w+\)[sd]")
_TAG = re.compile(r"</?[a-zA-Z][^<>]*>")
_SPOKEN_ATTRIBUTE = re.compile(r' (title|aria-label|alt)="[^"]*"')
# In a sample's page, these open a link and fence the parts that only the GM reads.
_MARK_IN_A_PAGE = re.compile(r"\[\[|^:::\w*$", re.MULTILINE)
_MAX_QUOTED = 80


def faults(template: Catalog, translations: Catalog) -> Iterator[str]:
    for wanted in template:
        if not wanted.id:
            continue
        english = _forms(wanted.id)
        if fault := _fault(wanted, translations.get(english[0], wanted.context)):
            context = f" [{wanted.context}]" if wanted.context else ""
            yield f"{english[0][:_MAX_QUOTED]!r}{context} {fault}"


def _fault(wanted: Message, found: Message | None) -> str:
    if found is None or not any(_forms(found.string)):
        return "has no translation"
    if found.fuzzy:
        return "is marked fuzzy"
    english, forms = _forms(wanted.id), _forms(found.string)
    if wanted.pluralizable != found.pluralizable:
        return "needs plural forms" if wanted.pluralizable else "takes no plural forms"
    if not all(form.strip() for form in forms):
        return "has an empty plural form"
    is_in_a_template = any(file.endswith(".html") for file, _line in wanted.locations)
    for place, form in enumerate(forms):
        # English may say "a die" where another language's singular needs the number, since it also serves for 0.
        models = english if place == 0 else english[-1:]
        if all(set(_PLACEHOLDER.findall(form)) != set(_PLACEHOLDER.findall(model)) for model in models):
            return "has other placeholders than its English"
        if all(_markup(form) != _markup(model) for model in models):
            return "has other tags or marks than its English"
        if is_in_a_template and "%" in _PLACEHOLDER.sub("", form.replace("%%", "")):
            return "has a stray %: write it as %%"
    return ""


def _markup(text: str) -> tuple[Counter[str], list[str]]:
    return Counter(_SPOKEN_ATTRIBUTE.sub("", tag) for tag in _TAG.findall(text)), _MARK_IN_A_PAGE.findall(text)


def _forms(texts: str | Sequence[str] | None) -> tuple[str, ...]:
    return (texts or "",) if isinstance(texts, str | None) else tuple(texts)


def _read(path: str) -> Catalog:
    with Path(path).open("rb") as file:
        return read_po(file, abort_invalid=True)


def main(template: str, *files: str) -> int:
    wanted = _read(template)
    found = [f"{file}: {fault}" for file in files for fault in faults(wanted, _read(file))]
    print(*found, f"Messages: {len(wanted)}. Faults: {len(found)}.", sep="\n")
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if len(sys.argv) > 2 else __doc__)
