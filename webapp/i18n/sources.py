"""Finds the messages that are marked in Python, in a template, in a script or in a game's JSON."""

import ast
import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from jinja2 import Environment, nodes

# How many of each function's first arguments are texts: a singular, or a singular and a plural.
_PYTHON_MARKS = {"_": 1, "message": 1, "n_": 2, "plural": 2}
_TEMPLATE_MARKS = {"_": 1, "gettext": 1, "ngettext": 2}
_SCRIPT_MARKS = {"_": 1, "n_": 2}
_SCRIPT_CALL = re.compile(r"(?<![\w.$])(?<!function )(_|n_)\(")
# A string that is a whole argument.
_SCRIPT_STRING = re.compile(r"""\s*("(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*')\s*[,)]""")
# The fields of traits and samples that people read. `texts` holds several, by key.
_DATA_FIELDS = {"name", "title", "blurb", "text", "texts", "reason", "story", "role"}


@dataclass(frozen=True)
class Marked:
    line: int
    # None for one that is not a plain string, and so cannot be known without running the code.
    texts: tuple[str | None, ...]
    # The names of the values that are passed with it. None where they come later, or cannot be told.
    given: frozenset[str] | None = None


def in_python(source: str) -> Iterator[Marked]:
    for call in ast.walk(ast.parse(source)):
        if not (isinstance(call, ast.Call) and isinstance(call.func, ast.Name) and call.func.id in _PYTHON_MARKS):
            continue
        count = _PYTHON_MARKS[call.func.id]
        texts = tuple(_text(node.value) if isinstance(node, ast.Constant) else None for node in call.args[:count])
        names = [keyword.arg for keyword in call.keywords if keyword.arg]
        all_named = names and len(names) == len(call.keywords)
        implied = ["n"] if count == 2 else []
        yield Marked(call.lineno, texts, frozenset(names + implied) if all_named else None)


def in_template(source: str) -> Iterator[Marked]:
    for call in _TEMPLATES.parse(source).find_all(nodes.Call):
        if not (isinstance(call.node, nodes.Name) and call.node.name in _TEMPLATE_MARKS):
            continue
        count = _TEMPLATE_MARKS[call.node.name]
        texts = tuple(_text(node.value) if isinstance(node, nodes.Const) else None for node in call.args[:count])
        names = [keyword.key for keyword in call.kwargs]
        implied = ["num"] if count == 2 else []
        yield Marked(call.lineno, texts, None if call.dyn_kwargs else frozenset(names + implied))


def in_script(source: str) -> Iterator[Marked]:
    for call in _SCRIPT_CALL.finditer(source):
        texts: list[str | None] = []
        position = call.end()
        for _argument in range(_SCRIPT_MARKS[call[1]]):
            string = _SCRIPT_STRING.match(source, position)
            texts.append(ast.literal_eval(string[1]) if string else None)
            position = string.end() if string else position
        yield Marked(source.count("\n", 0, call.start()) + 1, tuple(texts))


def in_data(source: str) -> Iterator[Marked]:
    for text in dict.fromkeys(_read_by_people(json.loads(source))):
        position = max(0, source.find(json.dumps(text, ensure_ascii=False)))
        yield Marked(source.count("\n", 0, position) + 1, (text,))


def _read_by_people(value: Any, field: str = "") -> Iterator[str]:
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from _read_by_people(inner, field if field == "texts" else key)
    elif isinstance(value, list):
        for inner in value:
            yield from _read_by_people(inner, field)
    elif value and isinstance(value, str) and field in _DATA_FIELDS:
        yield value


def _text(constant: object) -> str | None:
    return constant if isinstance(constant, str) else None


def _template_parser() -> Environment:
    """Set up as the renderer's is, so that a `trans` block gives the same text."""
    parser = Environment(extensions=["jinja2.ext.i18n"], trim_blocks=True, lstrip_blocks=True)
    parser.policies["ext.i18n.trimmed"] = True
    parser.install_null_translations(newstyle=True)  # type: ignore[attr-defined]
    return parser


_TEMPLATES = _template_parser()
