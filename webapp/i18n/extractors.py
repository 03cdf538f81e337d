"""Extractors for `pybabel extract`, which pyproject.toml names. They stop at a malformed message."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from pkgutil import resolve_name
from typing import IO

from webapp.i18n import sources
from webapp.i18n.sources import Marked

# What Babel wants of each message: its line, the gettext function, its texts, and comments for translators.
_Extracted = tuple[int, str, tuple[str | None, ...], list[str]]


@dataclass(frozen=True)
class _Syntax:
    placeholder: str
    # What must not be left in a text once its placeholders are taken out.
    stray: str
    advice: str


_BRACES = _Syntax(r"\{(\w+)\}", r"[{}]|%[sd(]", "write a placeholder as {name}")
_PERCENT = _Syntax(r"%\((\w+)\)[sd]|%%", "%", "write a placeholder as %(name)s, and a percent sign as %%")


@dataclass(frozen=True)
class _Extractor:
    find: Callable[[str], Iterator[Marked]]
    syntax: _Syntax

    def __call__(
        self, file: IO[bytes], _keywords: object, _comment_tags: object, options: Mapping[str, object]
    ) -> list[_Extracted]:
        source = file.read().decode()
        # A data file may stand for more entries than it spells out.
        if expand := options.get("expand"):
            source = resolve_name(str(expand))(source)
        found = sorted(self.find(source), key=lambda marked: marked.line)
        if options.get("allow_variables"):
            found = [marked for marked in found if None not in marked.texts]
        faults = [f"{file.name}:{marked.line}: {fault}" for marked in found for fault in self._faults(marked)]
        if faults:
            raise SystemExit("\n".join(faults))
        return list(map(_for_babel, found))

    def _faults(self, marked: Marked) -> Iterator[str]:
        if marked.context is None:
            yield "a context must be one plain string"
        for text in marked.texts:
            if not text:
                yield "a message must be one plain string: not empty, a variable, a sum or an f-string"
                continue
            if re.search(self.syntax.stray, re.sub(self.syntax.placeholder, "", text)):
                yield f"in “{text}”, {self.syntax.advice}"
            for name in re.findall(self.syntax.placeholder, text):
                if name and marked.given is not None and name not in marked.given:
                    yield f"“{text}” is given no value for “{name}”"


def _for_babel(marked: Marked) -> _Extracted:
    has_plural = len(marked.texts) > 1
    if marked.context:
        return marked.line, "npgettext" if has_plural else "pgettext", (marked.context, *marked.texts), []
    return marked.line, "ngettext" if has_plural else "gettext", marked.texts, []


python = _Extractor(sources.in_python, _BRACES)
template = _Extractor(sources.in_template, _PERCENT)
script = _Extractor(sources.in_script, _BRACES)
data = _Extractor(sources.in_data, _BRACES)
