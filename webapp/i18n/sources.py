"""Finds the messages that are marked in Python, in a template, in a script or in a game's JSON."""

import ast
import json
import re
from collections.abc import Iterator
from dataclasses import dataclass

from jinja2 import Environment, nodes

from engine.core.sample_texts import read_by_people

# How many of each function's first arguments are texts: a singular, or a singular and a plural.
_PYTHON_MARKS = {"_": 1, "p_": 1, "message": 1, "n_": 2, "np_": 2, "plural": 2}
_TEMPLATE_MARKS = {"_": 1, "gettext": 1, "pgettext": 1, "ngettext": 2, "npgettext": 2}
_SCRIPT_MARKS = {"_": 1, "p_": 1, "n_": 2}
# These take a context before their texts.
_WITH_CONTEXT = ("p_", "np_", "pgettext", "npgettext")
_SCRIPT_CALL = re.compile(r"(?<![\w.$])(?<!function )(_|n_|p_)\(")
# A string that is a whole argument.
_SCRIPT_STRING = re.compile(r"""\s*("(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*')\s*[,)]""")


@dataclass(frozen=True)
class Marked:
    line: int
    # None for one that is not a plain string, and so cannot be known without running the code.
    texts: tuple[str | None, ...]
    # The names of the values that are passed with it. None where they come later, or cannot be told.
    given: frozenset[str] | None = None
    # None for one that is not a plain string.
    context: str | None = ""
    # In a script: where its texts start and end.
    span: tuple[int, int] = (0, 0)


def in_python(source: str) -> Iterator[Marked]:
    for call in ast.walk(ast.parse(source)):
        if not (isinstance(call, ast.Call) and isinstance(call.func, ast.Name) and call.func.id in _PYTHON_MARKS):
            continue
        count = _PYTHON_MARKS[call.func.id]
        context, texts = _split(call.func.id, [_python_text(node) for node in call.args], count)
        if call.func.id in ("message", "plural"):
            context = next((_python_text(keyword.value) for keyword in call.keywords), "")
            yield Marked(call.lineno, texts, context=context)
            continue
        names = [keyword.arg for keyword in call.keywords if keyword.arg]
        all_named = names and len(names) == len(call.keywords)
        implied = ["n"] if count == 2 else []
        yield Marked(call.lineno, texts, frozenset(names + implied) if all_named else None, context)


def in_template(source: str) -> Iterator[Marked]:
    for call in _TEMPLATES.parse(source).find_all(nodes.Call):
        if not (isinstance(call.node, nodes.Name) and call.node.name in _TEMPLATE_MARKS):
            continue
        count = _TEMPLATE_MARKS[call.node.name]
        arguments = [_text(node.value) if isinstance(node, nodes.Const) else None for node in call.args]
        context, texts = _split(call.node.name, arguments, count)
        names = [keyword.key for keyword in call.kwargs]
        implied = ["num"] if count == 2 else []
        yield Marked(call.lineno, texts, None if call.dyn_kwargs else frozenset(names + implied), context)


def in_script(source: str) -> Iterator[Marked]:
    for call in _SCRIPT_CALL.finditer(source):
        arguments: list[str | None] = []
        count, position = _SCRIPT_MARKS[call[1]], call.end()
        for _argument in range(count + (call[1] in _WITH_CONTEXT)):
            string = _SCRIPT_STRING.match(source, position)
            arguments.append(ast.literal_eval(string[1]) if string else None)
            position = string.end() if string else position
        context, texts = _split(call[1], arguments, count)
        line = source.count("\n", 0, call.start()) + 1
        yield Marked(line, texts, context=context, span=(call.end(), position - 1))


def in_data(source: str) -> Iterator[Marked]:
    for context, text in dict.fromkeys(read_by_people(json.loads(source))):
        position = max(0, source.find(json.dumps(text, ensure_ascii=False)))
        yield Marked(source.count("\n", 0, position) + 1, (text,), context=context)


def _split(function: str, arguments: list[str | None], count: int) -> tuple[str | None, tuple[str | None, ...]]:
    """A call's context, and its texts."""
    context, *rest = [*arguments, None] if function in _WITH_CONTEXT else ["", *arguments]
    return context, tuple(rest[:count])


def _python_text(node: ast.expr) -> str | None:
    return _text(node.value) if isinstance(node, ast.Constant) else None


def _text(constant: object) -> str | None:
    return constant if isinstance(constant, str) else None


def _template_parser() -> Environment:
    """Set up as the renderer's is, so that a `trans` block gives the same text."""
    parser = Environment(extensions=["jinja2.ext.i18n"], trim_blocks=True, lstrip_blocks=True)
    parser.policies["ext.i18n.trimmed"] = True
    parser.install_null_translations(newstyle=True)  # type: ignore[attr-defined]
    return parser


_TEMPLATES = _template_parser()
