"""Words that are kept as data, and put into the reader's language only when they are shown.

`_("…")` marks a text for gettext where it is written. Rules instead name a message of a `Messages` class. That one is
stored by its id, so a stored game holds no English.
"""

import re
from collections.abc import Callable, Iterable, Mapping
from functools import reduce
from typing import Any, Generic, TypeVar, TypeVarTuple

import msgspec

from engine.core.data import Data, Large
from engine.core.language import current_language as current_language
from engine.core.language import in_language as in_language

Key = TypeVar("Key")
Arguments = TypeVarTuple("Arguments")

_PLACEHOLDER = re.compile(r"\{(\w+)\}")
_WRITTEN = "written"
_WITHOUT_MESSAGES = (str, int, float, type(None), Large)


class Msg(Data, frozen=True, omit_defaults=True):
    """A message with its arguments. `str` words it in the current language."""

    # Empty for a message that has no name, and carries its English instead.
    msg: str
    args: tuple[tuple[str, "Argument"], ...] = ()
    text: str = ""
    # The text for when the argument `n` is not 1.
    plural: str = ""
    # Tells a translator which sense of the English is meant.
    context: str = ""

    def __str__(self) -> str:
        if self.msg == _WRITTEN:
            return _filled(self.text, dict(self.args))
        wording = _wordings.get(self.msg) if self.msg else self
        if isinstance(wording, Msg) and not (self.args or wording.args):
            return _translated(wording, None)
        arguments = dict(self.args)
        if wording is None:
            # Its game has been uninstalled, or has dropped it.
            return " ".join((self.msg, *map(_shown, arguments.values())))
        if not isinstance(wording, Msg):
            return wording(arguments)
        return _filled(_translated(wording, arguments.get("n")), dict(wording.args) | arguments)


Words = str | Msg
"""A user's own text, or a message of ours."""
# A tuple is worded as a list: "a, b and c".
Argument = str | int | float | Msg | tuple[str | int | float | Msg, ...]

_wordings: dict[str, Msg | Callable[[Mapping[str, Argument]], str]] = {}


def _(text: str, /, **arguments: Argument) -> Msg:
    """Marks a text for translation. Each `{name}` in it stands for that argument."""
    return Msg("", tuple(arguments.items()), text)


def n_(one: str, many: str, n: int, /, **arguments: Argument) -> Msg:
    """Marks a text whose wording depends on the number `{n}`."""
    return Msg("", (("n", n), *arguments.items()), one, many)


def p_(context: str, text: str, /, **arguments: Argument) -> Msg:
    """Like `_`, for English that has two senses. The context names this one, and only translators see it."""
    return Msg("", tuple(arguments.items()), text, context=context)


def np_(context: str, one: str, many: str, n: int, /, **arguments: Argument) -> Msg:
    """Like `n_`, with a context."""
    return Msg("", (("n", n), *arguments.items()), one, many, context)


class Message(Generic[*Arguments]):
    """A message that takes arguments, in the order that they first appear in its text."""

    def __init__(self, one: str, many: str = "", context: str = "") -> None:
        self.id = ""
        self.wording = Msg("", (), one, many, context)
        # A plural's `n` comes last if the text does not show it.
        self._names = tuple(dict.fromkeys((*_PLACEHOLDER.findall(many or one), *(["n"] if many else []))))

    def __call__(self, *arguments: *Arguments) -> Msg:
        values: tuple[Any, ...] = arguments
        return Msg(self.id, tuple(zip(self._names, values, strict=True)))


def message(text: str, *, context: str = "") -> Message[*Arguments]:
    """Declares a message with arguments, in a `Messages` class: `wins: Message[str] = message("{who} wins.")`."""
    return Message(text, context=context)


def plural(one: str, many: str, *, context: str = "") -> Message[*Arguments]:
    """Like `message`, for a text whose wording depends on the number `{n}`."""
    return Message(one, many, context)


class Messages:
    """A group of messages. Each gets the id `prefix.name`, which is stored, and so must outlive a release."""

    def __init_subclass__(cls, prefix: str) -> None:
        for name, declared in list(vars(cls).items()):
            if isinstance(declared, Message):
                declared.id = _register(f"{prefix}.{name}", declared.wording)
            elif isinstance(declared, Msg) and not declared.msg:
                setattr(cls, name, Msg(_register(f"{prefix}.{name}", declared)))


def named(prefix: str, texts: Mapping[Key, Msg]) -> dict[Key, Msg]:
    """A table of messages, such as the name of each element. Each gets the id `prefix.key`."""
    return {key: Msg(_register(f"{prefix}.{key}", text)) for key, text in texts.items()}


def written(text: str) -> Msg:
    """A user's own text, where a message is needed. It is never translated."""
    return Msg(_WRITTEN, text=text)


def listed(items: Iterable[Words]) -> Msg:
    """As in "a, b and c"."""
    return Msg("listed", (("items", tuple(items)),))


def either(items: Iterable[Words]) -> Msg:
    """As in "a, b or c"."""
    return Msg("either", (("items", tuple(items)),))


def joined(separator: str, parts: Iterable[Words]) -> Words:
    """The parts that are not empty, with the separator between them."""
    present = tuple(filter(None, parts))
    return Msg("joined", (("separator", separator), ("items", present))) if present else ""


def sentences(*parts: Words) -> Words:
    """Each part that is not empty, with a capital and a full stop."""
    present = tuple(filter(None, parts))
    return Msg("sentences", (("items", present),)) if present else ""


def capitalised(words: Words) -> Msg:
    """With a capital first letter, for words that also appear within a sentence."""
    return Msg("capitalised", (("items", (words,)),))


def worded(value: Any) -> Any:
    """A copy of any data with each message in it turned to text, for JSON. Stored messages are plain dicts."""
    if isinstance(value, _WITHOUT_MESSAGES):
        return value
    if isinstance(value, Msg):
        return str(value)
    if isinstance(value, (tuple, list)):
        return [worded(item) for item in value] if isinstance(value, list) else tuple(map(worded, value))
    if isinstance(value, dict):
        if "msg" in value:
            return str(msgspec.convert(value, Msg))
        return {key: worded(item) for key, item in value.items()}
    if isinstance(value, msgspec.Struct):
        return msgspec.structs.replace(
            value, **{name: worded(getattr(value, name)) for name in value.__struct_fields__}
        )
    return value


def _register(message_id: str, wording: Msg) -> str:
    if _wordings.setdefault(message_id, wording) != wording:
        raise ValueError(f"Two messages have the id {message_id}.")
    return message_id


def _translated(wording: Msg, count: Argument | None) -> str:
    language, text, context = current_language(), wording.text, wording.context
    if not wording.plural:
        return language.pgettext(context, text) if context else text and language.gettext(text)
    n = count if isinstance(count, int) else 2
    return (
        language.npgettext(context, text, wording.plural, n) if context else language.ngettext(text, wording.plural, n)
    )


def _filled(text: str, arguments: Mapping[str, Argument]) -> str:
    if not arguments:
        return text
    language = current_language()
    filled = _PLACEHOLDER.sub(lambda found: language.placed(_shown(arguments.get(found[1], found[0]))), text)
    return language.finished(filled)


def _shown(argument: Argument) -> str:
    if isinstance(argument, tuple):
        return str(Msg("listed", (("items", argument),)))
    if isinstance(argument, str):
        return current_language().shown(argument)
    return current_language().decimal(f"{argument:g}") if isinstance(argument, float) else str(argument)


def _items(arguments: Mapping[str, Argument]) -> list[str]:
    items = arguments.get("items")
    return list(map(_shown, items)) if isinstance(items, tuple) else []


def _as_list(items: list[str], pair: Msg) -> str:
    if len(items) < 2:
        return "".join(items)
    return str(_(pair.text, first=", ".join(items[:-1]), last=items[-1]))


# Languages space these marks differently.
_PUNCTUATED = {"; ": _("{first}; {last}"), ": ": _("{first}: {last}")}


def _with_separator(items: list[str], separator: str) -> str:
    if items and (pair := _PUNCTUATED.get(separator)):
        return reduce(lambda first, last: str(_(pair.text, first=first, last=last)), items)
    return separator.join(items)


_wordings.update(
    listed=lambda arguments: _as_list(_items(arguments), _("{first} and {last}")),
    either=lambda arguments: _as_list(_items(arguments), _("{first} or {last}")),
    joined=lambda arguments: _with_separator(_items(arguments), str(arguments.get("separator", ""))),
    capitalised=lambda arguments: "".join(part[:1].upper() + part[1:] for part in _items(arguments)),
    sentences=lambda arguments: " ".join(f"{part[:1].upper()}{part[1:]}." for part in _items(arguments)),
)
