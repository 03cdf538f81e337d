"""Content while it is being edited: plain data in the right shape, whose values may still be wrong."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

import msgspec

from engine.core import plain_json
from engine.core.content.forms import Field, Form, Problem, Slot
from engine.core.errors import Malformed
from engine.core.messages import Msg, Words, _, capitalised, joined, n_
from engine.core.patches import Path
from engine.core.reading import read, why_unfit
from engine.core.words import numbered, slug

Raw = dict[str, Any]
"""Content as plain JSON data, while it is being edited."""
Forms = Mapping[str, Form]
# Words that stand for something else wherever an id may be given.
_RESERVED = frozenset({"party", "foes", "adversaries", "gm"})


@dataclass(frozen=True)
class Review:
    # None while any of its values is wrong.
    typed: Any
    problems: list[Problem]


class Node(NamedTuple):
    """One thing within a draft."""

    path: Path
    form: Form
    raw: Raw
    forms: Forms

    @property
    def name(self) -> str:
        named = self.raw.get("title") or self.raw.get("name")
        return str(named or (self.raw[self.form.wraps].get("name") if self.form.wraps else "") or "").strip()

    @property
    def title(self) -> Words:
        """Its name, or else what kind of thing it is."""
        return self.name or capitalised(self.form.noun)

    @property
    def typed(self) -> Any:
        """None while any of its values is wrong."""
        return self._typed(None)

    @property
    def summary(self) -> Words:
        typed = self.typed
        return "" if typed is None else self.form.summary(typed)

    def children(self, slot: Slot) -> list["Node"]:
        path, held, form = (*self.path, slot.field.name), self.raw[slot.field.name], self.forms[slot.field.form]
        if slot.many:
            return [Node((*path, n), form, each, self.forms) for n, each in enumerate(held)]
        return [] if held is None else [Node(path, form, held, self.forms)]

    def change_references(self, field: Field, change: Callable[[object], str]) -> None:
        """Each id that a field holds, other than its own words. One that comes to nothing is dropped from a list."""

        def changed(old: object) -> object:
            return old if old in tuple(field.words) else change(old)

        held = self.raw[field.name]
        self.raw[field.name] = list(filter(None, map(changed, held))) if isinstance(held, list) else changed(held)

    def review(self) -> Review:
        problems: list[Problem] = []
        return Review(self._typed(problems), problems)

    def _typed(self, problems: list[Problem] | None) -> Any:
        """From the inside out, so that each part is converted once. Its problems go before those of its parts."""
        first, values, parts_fit = len(problems or ()), dict(self.raw), True
        for slot in self.form.holders:
            if parts := [child._typed(problems) for child in self.children(slot)]:
                values[slot.field.name] = parts if slot.many else parts[0]
                parts_fit = parts_fit and all(part is not None for part in parts)
        try:
            typed = msgspec.convert(values, self.form.shape) if parts_fit else None
        except msgspec.ValidationError:
            typed = None
        if problems is not None:
            own = _unfit_fields(self) if typed is None else self.form.check(typed)
            problems[first:first] = [((*self.path, *path), sentence) for path, sentence in own]
        return typed


@dataclass(frozen=True)
class Draft:
    forms: Forms
    kind: str
    raw: Raw

    @classmethod
    def of(cls, forms: Forms, kind: str, content: object) -> "Draft":
        """From typed content or plain data. It shares nothing with either."""
        return cls.around(forms, kind, plain_json.copied(content))

    @classmethod
    def around(cls, forms: Forms, kind: str, plain: object) -> "Draft":
        """From plain data that nothing else will use, which saves copying it."""
        return cls(forms, kind, _fitted(forms, forms[kind], plain))

    @property
    def root(self) -> Node:
        return Node((), self.forms[self.kind], self.raw, self.forms)

    def nodes(self, node: Node | None = None) -> Iterator[Node]:
        yield (node := node or self.root)
        for slot in node.form.holders:
            for child in node.children(slot):
                yield from self.nodes(child)

    def pictures(self) -> set[str]:
        """The names of those under its maps."""
        backdrops = (node.raw.get("backdrop") for node in self.nodes())
        return {backdrop["picture"] for backdrop in backdrops if backdrop}

    def trail(self, path: Path) -> list[Node]:
        """The things that a path goes through, from the root to as far as it leads."""
        trail = [self.root]
        while len((node := trail[-1]).path) < len(path):
            slot = node.form.slots.get(str(path[len(node.path)]))
            inner = node.children(slot) if slot and slot.field.form else []
            if not (found := next((child for child in inner if child.path == path[: len(child.path)]), None)):
                break
            trail.append(found)
        return trail

    def problems(self) -> list[Problem]:
        return self.root.review().problems

    def describe(self, problem: Problem) -> Words:
        """The sentence, after the names that lead to its field."""
        path, sentence = problem
        trail = self.trail(path)
        names = [node.title for node in trail[1:]]
        within_last = path[len(trail[-1].path) :]
        if within_last and (slot := trail[-1].form.slots.get(str(within_last[0]))):
            names.append(slot.field.label)
        if not names:
            return sentence
        # A field often has the name of the thing that it holds.
        distinct = {str(name): name for name in names}.values()
        return _("{place}: {problem}", place=joined(" › ", distinct), problem=sentence)

    def finished(self) -> Any:
        """The typed content, or a refusal that says what is still wrong with it."""
        review = self.root.review()
        if review.problems:
            first, *others = review.problems
            refusal = _("That {noun} cannot be used yet.", noun=self.root.form.noun)
            more = n_("There is {n} more.", "There are {n} more.", len(others)) if others else ""
            raise Malformed(joined(" ", (refusal, self.describe(first), more)))
        # A field that no form shows can be wrong with no problem listed, and reading it all says which.
        return review.typed or read(self.raw, self.root.form.shape, _that(self.root.form))

    def reidentify(self) -> None:
        """Nobody types an id. Each follows its thing's name, and so does whatever refers to it."""
        nodes = list(self.nodes())
        new_ids = _give_ids(nodes)
        for node in nodes:
            _follow_ids(node, new_ids)


def _give_ids(nodes: list[Node]) -> dict[tuple[str, str], str]:
    """Returns each new id, by its thing's form and old id."""
    taken: dict[object, set[str]] = {}
    new_ids: dict[tuple[str, str], str] = {}
    for node in nodes:
        if "id" not in node.raw:
            continue
        in_a_list = node.path and isinstance(node.path[-1], int)
        holder = node.path[:-2] if in_a_list else node.path[:-1]
        used = taken.setdefault(node.form.family if node.form.piece else holder, set(_RESERVED))
        stem = slug(node.name) or node.form.id
        new = numbered(stem, used, first=2) if stem in used else stem
        used.add(new)
        new_ids.setdefault((node.form.id, str(node.raw["id"])), new)
        node.raw["id"] = new
    return new_ids


def _follow_ids(node: Node, new_ids: Mapping[tuple[str, str], str]) -> None:
    for field in node.form.fields:
        if field.among:
            node.change_references(field, partial(_new_id, field.among, new_ids))


def _new_id(forms: tuple[str, ...], new_ids: Mapping[tuple[str, str], str], old: object) -> str:
    return next(filter(None, (new_ids.get((form, str(old))) for form in forms)), "") if old else ""


def checked(forms: Forms, kind: str, raw: object) -> Any:
    """Typed content from data that came from outside."""
    draft = Draft.of(forms, kind, read(raw, forms[kind].shape, _that(forms[kind])))
    draft.reidentify()
    return draft.finished()


def _that(form: Form) -> Msg:
    return _("That {noun}", noun=form.noun)


def _unfit_fields(node: Node) -> Iterator[Problem]:
    for name, slot in node.form.slots.items():
        value = node.raw[name]
        if not slot.field.form:
            if why := why_unfit(value, slot.annotation):
                yield (name,), why
        elif slot.many:
            least, most = slot.lengths
            if len(value) < least:
                yield (
                    (name,),
                    _("Add at least {count} more.", count=least - len(value)) if value else _("Add at least one."),
                )
            elif most and len(value) > most:
                yield (
                    (name,),
                    _("There can be at most {limit}, not {count}.", limit=f"{most:,}", count=f"{len(value):,}"),
                )


def _fitted(forms: Forms, form: Form, raw: Any) -> Raw:
    """With every field present. A value that could not even be shown in its field is refused."""
    names = form.shape.__struct_fields__
    if not isinstance(raw, dict) or not raw.keys() <= set(names) <= raw.keys() | form.defaults.keys():
        raise Malformed(_("That is not a {noun}.", noun=form.noun))
    whole = {name: raw[name] if name in raw else msgspec.json.decode(form.defaults[name]) for name in names}
    for name in whole.keys() - form.slots.keys() - {"id"}:
        read(whole[name], form.annotations[name], _that(form))
    for name, slot in form.slots.items():
        value = whole[name]
        if slot.single and not isinstance(value, (dict, list)):
            continue
        inner = forms.get(slot.field.form)
        if slot.field.drawn:
            whole[name] = plain_json.copied(read(value, slot.annotation, slot.field.label))
        elif slot.many != isinstance(value, list):
            raise Malformed(_("“{label}” cannot hold that.", label=slot.field.label))
        elif inner and slot.many:
            whole[name] = [_fitted(forms, inner, each) for each in value]
        elif inner:
            whole[name] = None if value is None and slot.optional else _fitted(forms, inner, value)
        elif isinstance(value, dict) or (slot.many and any(isinstance(each, dict | list) for each in value)):
            raise Malformed(_("“{label}” cannot hold that.", label=slot.field.label))
    return whole
