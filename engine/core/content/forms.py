"""How a game's content is laid out for editing. Bounds and choices come from the types themselves."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import msgspec
from msgspec import inspect

from engine.core.captions import captions
from engine.core.data import MAX_NAME_LENGTH, Data
from engine.core.messages import Msg, Words, _, capitalised
from engine.core.patches import Path

Problem = tuple[Path, Words]
"""Where in a piece of content something is wrong, and a sentence about it."""


@dataclass(frozen=True)
class Field:
    """How the editor labels one field of a content type. Its bounds and choices come from the type."""

    name: str
    label: Words
    hint: Words = ""
    # The form of the thing, or of each of the things, that it holds.
    form: str = ""
    # A heading above it and those that follow.
    group: Words = ""
    # It matters only while this other field has one of these values.
    when: tuple[str, tuple[object, ...]] | None = None
    # Its choices with their labels, where the type's own will not do. For a row of numbers, a label by position.
    words: Mapping[Any, Words] = field(default_factory=dict)
    # It holds the id of a thing of one of these forms, or one of its `words`. It may be a list of those.
    among: tuple[str, ...] = ()
    # It means something only within a scenario, and stays behind when its holder is copied elsewhere.
    placed: bool = False
    # An entry's place in this list means something, such as its colour. So a copy goes last, and moves no other.
    keeps_places: bool = False
    # It is edited by pointing at the map.
    drawn: bool = False
    # A list of choices in which each may come several times.
    tally: bool = False
    # What it holds is shown on its holder's page, rather than on one of its own.
    inline: bool = False
    # Texts that the rules know by their English. They are stored so, and shown and typed in the user's language.
    known: tuple[str, ...] = ()


@dataclass(frozen=True)
class Slot:
    """A field together with what its type says."""

    field: Field
    annotation: Any
    kind: inspect.Type
    optional: bool

    @cached_property
    def many(self) -> bool:
        return isinstance(self.kind, inspect.VarTupleType | inspect.TupleType)

    @cached_property
    def single(self) -> bool:
        """It holds one number, word or switch."""
        return not (self.many or self.field.form or self.field.drawn)

    @property
    def lengths(self) -> tuple[int, int | None]:
        if isinstance(self.kind, inspect.TupleType):
            return len(self.kind.item_types), len(self.kind.item_types)
        assert isinstance(self.kind, inspect.VarTupleType)
        return self.kind.min_length or 0, self.kind.max_length


@dataclass(frozen=True)
class Form:
    """How the editor shows one type of content, such as a character or a spell."""

    id: str
    noun: Words
    # Makes a new one. It is called each time, so that each `starting_name` in it is in the user's language.
    make_blank: Callable[[], Data]
    fields: tuple[Field, ...]
    # It can be kept in a library by itself.
    kept: bool = False
    # For a kept form, the heading of a library's list of them.
    plural: Words = ""
    # Things of one family can be copied into each other's places. Left out, the form's own id.
    family: str = ""
    # A new one is made by picking what goes in this field.
    wraps: str = ""
    # Its id is unique in the whole of what holds it, and not only beside its neighbours.
    piece: bool = False
    summary: Callable[[Any], Words] = lambda _thing: ""
    # What the editor adds to the summary of the whole, such as how hard a scenario is.
    advice: Callable[[Any], Words] = lambda _thing: ""
    # What its types cannot say. It is given only a thing that fits them.
    check: Callable[[Any], Iterable[Problem]] = lambda _thing: ()

    @property
    def blank(self) -> Data:
        return self.make_blank()

    @cached_property
    def shape(self) -> type[Data]:
        return type(self.blank)

    @cached_property
    def annotations(self) -> dict[str, Any]:
        return {each.name: each.type for each in msgspec.structs.fields(self.shape)}

    @cached_property
    def slots(self) -> dict[str, Slot]:
        return {each.name: _slot(each, self.annotations[each.name]) for each in self.fields}

    @cached_property
    def holders(self) -> list[Slot]:
        """The slots that hold things with forms of their own."""
        return [slot for slot in self.slots.values() if slot.field.form]

    @cached_property
    def defaults(self) -> dict[str, bytes]:
        """As JSON, so that each use gets a copy of its own."""
        fields = msgspec.structs.fields(self.shape)
        return {each.name: msgspec.json.encode(each.default) for each in fields if not each.required}


def starting_name(name: Msg) -> str:
    """What a new thing is called, in the current language. From then on it is the user's own text."""
    return str(name)[:MAX_NAME_LENGTH]


def option_form(options: type[Data]) -> Form:
    """Table options carry their own captions."""
    fields = tuple(
        Field(name, caption.title, caption.description, words=_capitalised(caption.values))
        for name, caption in captions(options).items()
    )
    return Form("options", _("set of options"), options, fields)


def _capitalised(labels: Mapping[Any, Words]) -> dict[Any, Words]:
    return {value: capitalised(label) for value, label in labels.items()}


def namesakes(field_name: str, things: Iterable[Any]) -> Iterable[Problem]:
    """For things that players must be able to tell apart."""
    seen = set()
    for n, thing in enumerate(things):
        if (name := thing.name.strip().casefold()) in seen:
            yield (field_name, n, "name"), _("There is already one called {name}.", name=thing.name)
        seen.add(name)


def _slot(described: Field, annotation: Any) -> Slot:
    kind, optional = _bare(inspect.type_info(annotation)), False
    if isinstance(kind, inspect.UnionType) and kind.includes_none:
        optional, kind = True, _bare(next(each for each in kind.types if not isinstance(each, inspect.NoneType)))
    return Slot(described, annotation, kind, optional)


def _bare(kind: inspect.Type) -> inspect.Type:
    return kind.type if isinstance(kind, inspect.Metadata) else kind


NAME_FIELD = Field("name", _("Name"))
"""The field `name`."""
EMBLEM_FIELD = Field("emblem", _("Emblem"))
"""The field `emblem`, which is picked from the icons."""
BLURB_FIELD = Field("blurb", _("Description"))
"""The field `blurb`, a description."""
TITLE_FIELD = Field("title", _("Title"))
"""A scenario's field `title`."""
OPTIONS_FIELD = Field("options", _("Table options"), form="options")
"""A scenario's field `options`, which is edited by the form that `option_form` makes."""
BACKDROP_FIELD = Field("backdrop", _("Picture"), drawn=True)
"""A map's field `backdrop`, the picture under it."""
