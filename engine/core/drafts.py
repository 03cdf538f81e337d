"""Content while it is being edited: plain data in the right shape, whose values may still be wrong."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

import msgspec

from engine.core.errors import Malformed
from engine.core.forms import Form, Problem, Slot
from engine.core.patches import Path
from engine.core.reading import read, why_unfit
from engine.core.words import counted, numbered, slug

Raw = dict[str, Any]
Forms = Mapping[str, Form]
# Words that stand for something else wherever an id may be given.
_RESERVED = frozenset({"party", "foes", "adversaries", "gm"})


@dataclass(frozen=True)
class Node:
    """One thing within a draft."""

    path: Path
    form: Form
    raw: Raw

    @property
    def name(self) -> str:
        named = self.raw.get("title") or self.raw.get("name")
        return str(named or (self.raw[self.form.wraps].get("name") if self.form.wraps else "") or "").strip()

    @property
    def typed(self) -> Any:
        """None while any of its values is wrong."""
        try:
            return msgspec.convert(self.raw, self.form.shape)
        except msgspec.ValidationError:
            return None

    @property
    def summary(self) -> str:
        return "" if (typed := self.typed) is None else self.form.summary(typed)


@dataclass(frozen=True)
class Draft:
    forms: Forms
    kind: str
    raw: Raw

    @classmethod
    def of(cls, forms: Forms, kind: str, content: object) -> "Draft":
        """From typed content or plain data. It shares nothing with either."""
        return cls(forms, kind, _fitted(forms, forms[kind], msgspec.json.decode(msgspec.json.encode(content))))

    @property
    def root(self) -> Node:
        return Node((), self.forms[self.kind], self.raw)

    def children(self, node: Node, slot: Slot) -> list[Node]:
        path, held, form = (*node.path, slot.field.name), node.raw[slot.field.name], self.forms[slot.field.form]
        if slot.many:
            return [Node((*path, n), form, each) for n, each in enumerate(held)]
        return [] if held is None else [Node(path, form, held)]

    def nodes(self, node: Node | None = None) -> Iterator[Node]:
        yield (node := node or self.root)
        for slot in node.form.slots.values():
            for child in self.children(node, slot) if slot.field.form else ():
                yield from self.nodes(child)

    def trail(self, path: Path) -> list[Node]:
        """The things that a path goes through, from the root to as far as it leads."""
        trail = [self.root]
        while len((node := trail[-1]).path) < len(path):
            slot = node.form.slots.get(str(path[len(node.path)]))
            inner = self.children(node, slot) if slot and slot.field.form else []
            if not (found := next((child for child in inner if child.path == path[: len(child.path)]), None)):
                break
            trail.append(found)
        return trail

    def problems(self) -> list[Problem]:
        found: list[Problem] = []
        for node in self.nodes():
            if (typed := node.typed) is not None:
                found += [((*node.path, *path), sentence) for path, sentence in node.form.check(typed)]
            else:
                found += [((*node.path, name), why) for name, why in _unfit_fields(node)]
        return found

    def describe(self, problem: Problem) -> str:
        """The sentence, after the names that lead to its field."""
        path, sentence = problem
        trail = self.trail(path)
        slot = trail[-1].form.slots.get(str(path[len(trail[-1].path)])) if path != trail[-1].path else None
        names = [
            *(node.name or node.form.noun.capitalize() for node in trail[1:]),
            *([slot.field.label] if slot else []),
        ]
        return f"{' › '.join(dict.fromkeys(names))}: {sentence}" if names else sentence

    def finished(self) -> Any:
        """The typed content, or a refusal that says what is still wrong with it."""
        if problems := self.problems():
            more = f" There {'is' if len(problems) == 2 else 'are'} {len(problems) - 1} more." * (len(problems) > 1)
            raise Malformed(f"That {self.root.form.noun} cannot be used yet. {self.describe(problems[0])}{more}")
        return read(self.raw, self.root.form.shape, f"That {self.root.form.noun}")

    def reidentify(self) -> None:
        """Nobody types an id. Each follows its thing's name, and so does whatever refers to it."""
        nodes, taken, renamed = list(self.nodes()), dict[object, set[str]](), dict[tuple[str, str], str]()
        for node in (node for node in nodes if "id" in node.raw):
            holder = node.path[:-2] if node.path and isinstance(node.path[-1], int) else node.path[:-1]
            used = taken.setdefault(node.form.family if node.form.piece else holder, set(_RESERVED))
            stem = slug(node.name) or node.form.id
            used.add(new := numbered(stem, used, first=2) if stem in used else stem)
            renamed.setdefault((node.form.id, str(node.raw["id"])), new)
            node.raw["id"] = new
        for node in nodes:
            for each in (each for each in node.form.fields if each.among):
                if (old := node.raw[each.name]) and old not in tuple(each.words):
                    known = (renamed.get((form, str(old))) for form in each.among)
                    node.raw[each.name] = next(filter(None, known), "")


def checked(forms: Forms, kind: str, raw: object) -> Any:
    """Typed content from data that came from outside."""
    draft = Draft.of(forms, kind, read(raw, forms[kind].shape, f"That {forms[kind].noun}"))
    draft.reidentify()
    return draft.finished()


def _unfit_fields(node: Node) -> Iterator[tuple[str, str]]:
    for name, slot in node.form.slots.items():
        value = node.raw[name]
        if not slot.field.form:
            if why := why_unfit(value, slot.annotation):
                yield name, why
        elif slot.many:
            least, most = slot.lengths
            if len(value) < least:
                yield name, f"Add at least {counted(least - len(value), 'more') if value else 'one'}."
            elif most and len(value) > most:
                yield name, f"There can be at most {most:,}, not {len(value):,}."


def _fitted(forms: Forms, form: Form, raw: Any) -> Raw:
    """With every field present. A value that could not even be shown in its field is refused."""
    names = form.shape.__struct_fields__
    if not isinstance(raw, dict) or not raw.keys() <= set(names) <= raw.keys() | form.defaults.keys():
        raise Malformed(f"That is not a {form.noun}.")
    whole = {name: raw[name] if name in raw else msgspec.json.decode(form.defaults[name]) for name in names}
    for name in whole.keys() - form.slots.keys() - {"id"}:
        read(whole[name], form.annotations[name], f"That {form.noun}")
    for name, slot in form.slots.items():
        value, inner = whole[name], forms.get(slot.field.form)
        if slot.field.drawn:
            whole[name] = msgspec.json.decode(msgspec.json.encode(read(value, slot.annotation, slot.field.label)))
        elif slot.many != isinstance(value, list):
            raise Malformed(f"“{slot.field.label}” cannot hold that.")
        elif inner and slot.many:
            whole[name] = [_fitted(forms, inner, each) for each in value]
        elif inner:
            whole[name] = None if value is None and slot.optional else _fitted(forms, inner, value)
        elif isinstance(value, dict) or (slot.many and any(isinstance(each, dict | list) for each in value)):
            raise Malformed(f"“{slot.field.label}” cannot hold that.")
    return whole
