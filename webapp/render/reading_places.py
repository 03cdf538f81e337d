"""Finds the places in a template that people read: text, titles, labels and text boxes, but no other attribute.

What is printed there is put in the reader's language if it is a sample's name or a decimal. So templates mark neither.
"""

import re
from dataclasses import dataclass, replace
from typing import Literal

from jinja2 import nodes

# "words" may hold a sample's text, but a number there may be for a script or a form.
Place = Literal["prose", "words", "code"]

_MARKS = re.compile(r'<(/?[a-zA-Z][\w-]*)|([\w-]+)="|"|>')
_SPOKEN = ("title", "alt", "placeholder", "label", "aria-label", "aria-description", "aria-valuetext")
# Scripts show these.
_SPOKEN_BY_SCRIPTS = ("data-about", "data-label", "data-name", "data-roller")
_NOT_A_TEXT_BOX = re.compile(r'type="(?!text|search)')
# They change a text, which could then no longer be looked up.
_ALTERING = ("capitalize", "lower", "upper", "title", "truncate", "replace", "trim")


@dataclass(frozen=True)
class _Position:
    # The tag that is open, as far as it has been written.
    tag: str = ""
    attribute: str = ""
    # The last tag that was closed. A macro that has had none may be writing part of an attribute.
    after: str = ""

    @property
    def place(self) -> Place:
        if self.attribute == "value" and self.tag.startswith("<input") and not _NOT_A_TEXT_BOX.search(self.tag):
            return "words"
        if self.attribute:
            return "prose" if self.attribute in _SPOKEN + _SPOKEN_BY_SCRIPTS else "code"
        if self.tag or self.after in ("script", "style"):
            return "code"
        return "prose" if self.after and self.after != "textarea" else "words"

    def past(self, html: str) -> "_Position":
        tag, attribute, after, start = self.tag, self.attribute, self.after, 0
        for mark in _MARKS.finditer(html):
            if attribute:
                attribute = "" if mark[0].endswith('"') else attribute
            elif mark[1]:
                tag, start = mark[0], mark.end()
            elif mark[2]:
                attribute = mark[2]
            elif mark[0] == ">" and tag:
                tag, after = "", tag[1:].partition(" ")[0]
        return replace(self, tag=tag and tag + html[start:], attribute=attribute, after=after)


def places_in(template: nodes.Template) -> dict[int, Place]:
    """By the `id` of each printed expression. The parts that a read one is built from get the `sample` filter."""
    places: dict[int, Place] = {}

    def visit(node: nodes.Node, position: _Position) -> _Position:
        if isinstance(node, nodes.Output):
            for child in node.nodes:
                if isinstance(child, nodes.TemplateData):
                    position = position.past(child.data)
                    continue
                places[id(child)] = position.place
                if position.place != "code":
                    _translate_parts(child)
            return position
        is_apart = isinstance(node, nodes.Macro | nodes.AssignBlock | nodes.CallBlock)
        within = _Position() if is_apart else position
        for inner in node.iter_child_nodes():
            within = visit(inner, within)
        return position if is_apart else within

    visit(template, _Position())
    return places


def _translate_parts(printed: nodes.Node) -> None:
    for node in [printed, *printed.find_all((nodes.Concat, nodes.Filter))]:
        if isinstance(node, nodes.Concat):
            node.nodes = [_as_sample(part) for part in node.nodes]
        elif isinstance(node, nodes.Filter) and node.node and node.name in (*_ALTERING, "join"):
            node.node = _as_sample(node.node, "samples" if node.name == "join" else "sample")


def _as_sample(part: nodes.Expr, name: str = "sample") -> nodes.Expr:
    if isinstance(part, nodes.Const):
        return part
    return nodes.Filter(part, name, [], [], None, None, lineno=part.lineno, environment=part.environment)
