"""Fields of a struct as labelled text, for the plain board."""

from collections.abc import Iterable, Mapping

from msgspec import Struct
from msgspec.structs import astuple

from engine.core.captions import Caption
from engine.core.data import Data
from engine.core.messages import Msg, Words, _, joined


class Detail(Data, frozen=True):
    """One labelled value on the plain board or sheet."""

    label: Words
    value: Words


def detail(caption: Caption, value: object) -> Detail:
    return Detail(caption.title, _as_words(value, caption))


def in_a_line(details: Iterable[Detail]) -> Words:
    return joined(", ", (_("{label}: {value}", label=each.label, value=each.value) for each in details))


def _as_words(value: object, caption: Caption) -> Words:
    match value:
        case Msg():
            return value
        case None:
            return "–"
        case bool():
            return _("yes") if value else _("no")
        case Struct():
            return joined(" ", (_as_words(part, caption) for part in astuple(value)))
        case Mapping():
            return in_a_line(Detail(str(key), _as_words(part, caption)) for key, part in value.items())
        case tuple() | list() | frozenset():
            return joined(", ", (_as_words(part, caption) for part in value)) or "–"
    return caption.values.get(value, str(value))
