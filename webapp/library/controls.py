"""One page of a draft, as the controls that a template draws."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Literal, get_args, get_origin

from msgspec import inspect

from engine.core.content.drafts import Draft, Node, Review
from engine.core.content.forms import Field, Form, Slot
from engine.core.content.schema import SCENARIO
from engine.core.data import MAX_TEXT_LENGTH
from engine.core.messages import Words, _, capitalised, joined
from engine.core.patches import Path
from webapp.library.edits import locate
from webapp.library.sources import dotted

ROWS_A_PAGE = 100
_PROBLEMS_SHOWN = 12


@dataclass
class Control:
    widget: str
    at: str
    field: Field
    value: Any
    problem: Words
    choices: Sequence[tuple[Any, Words]] = ()
    # For one that holds things.
    things: tuple["Thing", ...] = ()
    noun: Words = ""
    may_add: bool = False
    may_remove: bool = False
    # A new one may be a copy of something, rather than only a blank.
    copies: bool = False


@dataclass
class Thing:
    at: str
    name: str
    emblem: str
    summary: Words
    troubled: bool
    controls: list[Control]


class Page:
    def __init__(self, draft: Draft, review: Review, path: Path, first_row: int = 0) -> None:
        self.draft, self.first_row = draft, first_row
        self.trail = self._pages(path)
        self.node = self.trail[-1]
        self._typed, self._problems = review.typed, review.problems
        self._beside: defaultdict[Path, list[Words]] = defaultdict(list)
        for where, sentence in self._problems:
            self._beside[where].append(sentence)
        self._troubled = {where[:n] for where in self._beside for n in range(len(where) + 1)}

    @property
    def problem_count(self) -> int:
        return len(self._problems)

    def problems(self) -> Iterator[tuple[str, str, Words]]:
        """Each with its page and its field."""
        for path, sentence in self._problems[:_PROBLEMS_SHOWN]:
            page = self._pages(path)[-1]
            yield dotted(page.path), dotted(path), self.draft.describe((path, sentence))

    @property
    def has_blank_name(self) -> bool:
        """Its thing is still called what a new one is."""
        blank = self.node.form.blank
        return self.node.name == getattr(blank, "title", getattr(blank, "name", None))

    @property
    def kept_form(self) -> Form:
        """What saving this page's thing to the library would save."""
        form = self.node.form
        return self.draft.forms[form.slots[form.wraps].field.form] if form.wraps else form

    def summaries(self) -> list[tuple[str, Words]]:
        """Of this page's thing and of those that hold it, each after its name."""
        root, *within = self.trail
        whole = root.form.summary(self._typed) if self._typed else ""
        named = [*((node.name, node.summary) for node in reversed(within)), (root.name, whole)]
        named.append(("", root.form.advice(self._typed) if self._typed else ""))
        return [(name, summary) for name, summary in named if summary]

    def controls(self, node: Node | None = None) -> list[Control]:
        node = node or self.node
        return [self._control(node, slot) for slot in node.form.slots.values() if self._shown(node, slot)]

    def _pages(self, path: Path) -> list[Node]:
        root, *within = self.draft.trail(path)
        return [root, *(node for node in within if not locate(self.draft, node.path)[1].field.inline)]

    def _shown(self, node: Node, slot: Slot) -> bool:
        about = slot.field
        if about.drawn or (about.placed and self.draft.kind != SCENARIO):
            return False
        if not about.when or (*node.path, about.name) in self._troubled:
            return True
        other, values = about.when
        return node.raw[other] in values and (other not in node.form.slots or self._shown(node, node.form.slots[other]))

    def _control(self, node: Node, slot: Slot) -> Control:
        path, value = (*node.path, slot.field.name), node.raw[slot.field.name]
        control = Control(_widget(slot), dotted(path), slot.field, value, joined(" ", self._beside.get(path, ())))
        if slot.field.form:
            self._fill(control, node, slot)
        elif control.widget in ("choice", "ticks", "tally"):
            control.choices = list(self._choices(node, slot))
            if control.widget == "choice" and value not in (choice for choice, _label in control.choices):
                control.choices = [(value, str(value) if value else _("Pick one")), *control.choices]
        return control

    def _fill(self, control: Control, node: Node, slot: Slot) -> None:
        form, held = self.draft.forms[slot.field.form], node.children(slot)
        least, most = slot.lengths if slot.many else (int(not slot.optional), 1)
        control.noun = form.noun
        control.copies = form.kept or bool(form.family or form.wraps)
        control.may_add = most is None or len(held) < most
        control.may_remove = len(held) > least
        control.value = len(held)
        paged = len(held) > ROWS_A_PAGE and not slot.field.inline
        for child in held[self.first_row : self.first_row + ROWS_A_PAGE] if paged else held:
            emblem = (child.raw[form.wraps] if form.wraps else child.raw).get("emblem", "")
            inner = self.controls(child) if slot.field.inline else []
            troubled = child.path in self._troubled
            control.things += (Thing(dotted(child.path), child.name, emblem, child.summary, troubled, inner),)

    def _choices(self, node: Node, slot: Slot) -> Iterator[tuple[Any, Words]]:
        yield from slot.field.words.items()
        if slot.field.among:
            others = (other for other in self.draft.nodes() if other.form.id in slot.field.among)
            yield from ((other.raw["id"], other.name) for other in others if other.path != node.path)
        elif not slot.field.words:
            if slot.optional:
                yield None, _("None")
            yield from ((value, capitalised(str(value))) for value in _literals(slot.annotation))


def _literals(annotation: Any) -> Iterator[Any]:
    """In the order in which they were declared, where msgspec would sort them."""
    for part in get_args(annotation):
        yield from [part] if get_origin(annotation) is Literal else _literals(part)


def _widget(slot: Slot) -> str:
    about, kind = slot.field, slot.kind
    if about.form:
        return "list" if slot.many else "one"
    if isinstance(kind, inspect.TupleType):
        return "numbers"
    if isinstance(kind, inspect.VarTupleType):
        if about.tally:
            return "tally"
        return "ticks" if about.among or isinstance(kind.item_type, inspect.LiteralType) else "names"
    if about.words or about.among or isinstance(kind, inspect.LiteralType):
        return "choice"
    if isinstance(kind, inspect.StrType):
        if about.name == "emblem":
            return "emblem"
        return "long" if kind.max_length == MAX_TEXT_LENGTH else "text"
    return "flag" if isinstance(kind, inspect.BoolType) else "number"
