"""Turns untrusted plain data into typed data, or into a sentence about what is wrong with it."""

import re
from collections.abc import Iterable, Mapping
from importlib.resources import files
from typing import Any, TypeVar

import msgspec

from engine.core.captions import captions
from engine.core.data import Command
from engine.core.errors import Malformed

T = TypeVar("T")

_REWORDINGS = (
    (r"Object missing required field `(.*)`", r"“\1” is missing"),
    (r"Object contains unknown field `(.*)`", r"“\1” is not something it can have"),
    (r"Expected `str` matching regex '\\\\S'", "must not be blank"),
    (r"Expected `str` matching regex .*", "must be made of small letters, digits and dashes"),
    (r"Expected `str` of length <= (\d+)", r"must be at most \1 characters long"),
    (r"Expected `array` of length <= (\d+)", r"must have at most \1 entries"),
    (r"Expected `str` of length >= 1", "must not be blank"),
    (r"Expected `array` of length >= 1", "must not be empty"),
    (r"Expected `array` of length >= (\d+)", r"must have at least \1 entries"),
    (r"Expected `array` of length (\d+).*", r"must have \1 entries"),
    (r"Expected `(?:int|float)` >= (-?\d+)(?:\.0)?", r"must be at least \1"),
    (r"Expected `(?:int|float)` <= (-?\d+)(?:\.0)?", r"must be at most \1"),
    (r"Expected `float` > (-?\d+)(?:\.0)?", r"must be more than \1"),
    (r"Expected `float[^`]*`, got .*", "must be a number"),
    (r"Expected `int[^`]*`, got .*", "must be a whole number"),
    (r"Expected `str[^`]*`, got .*", "must be text"),
    (r"Expected `bool`, got .*", "must be true or false"),
    (r"Expected `array`, got .*", "must be a list"),
    (r"Expected `object[^`]*`, got .*", "must be an object"),
    (r"Invalid enum value (.*)", r"cannot be \1"),
)
# The same problems, for someone who typed into a form. `{typed}` is what they typed, and `{0}` the limit.
_ADVICE = (
    (r"must be at most (\d+) characters long", "The {field} is too long, at {length} characters. Shorten it to {0}."),
    (r"must not be blank", "The {field} is empty. Type something there first."),
    (r"must be at most (\S+)", "{label}{typed} is too high. Enter {0} or less."),
    (r"must be at least (\S+)", "{label}{typed} is too low. Enter {0} or more."),
    (r"must be more than (\S+)", "{label}{typed} is too low. Enter more than {0}."),
    (r"must be a whole number", "{label}{typed} is not a whole number. Enter one in digits, such as 3."),
    (r"must be a number", "{label}{typed} is not a number. Enter one in digits, such as 2.5."),
    (r"must have at most (\d+) entries", "{label}That is too many. Choose {0} or fewer."),
    (r"“(.*)” is missing", "Nothing is chosen for “{0}”. Choose it, and try again."),
)


def read(raw: object, shape: type[T], what: str, *, from_text: bool = False) -> T:
    """`from_text` is for forms and query strings, where numbers arrive as text."""
    try:
        return msgspec.convert(raw, shape, strict=not from_text)
    except msgspec.ValidationError as error:
        raise Malformed(f"{what} cannot be used: {_reworded(str(error))}.") from None


def read_form(values: Any, shape: type[T]) -> T:
    """What a person filled in on a page. A refusal says what to change."""
    try:
        return msgspec.convert(values, shape, strict=False)
    except msgspec.ValidationError as error:
        raise Malformed(_advice(str(error), values, shape)) from None


def why_unfit(raw: object, shape: Any) -> str:
    """A sentence to put beside a field, or nothing if its value will do."""
    try:
        msgspec.convert(raw, shape)
    except msgspec.ValidationError as error:
        problem = _reworded(str(error).partition(" - at `$")[0]).removeprefix("it ")
        return f"{problem[0].upper()}{problem[1:]}."
    return ""


def read_command(raw: Any, shapes: Iterable[type[Command]], *, from_text: bool = False) -> Command:
    if not isinstance(raw, dict) or not isinstance(raw.get("type"), str):
        raise Malformed("A command must be an object with a “type”.")
    for shape in shapes:
        if shape.__struct_config__.tag == raw["type"]:
            return read_form(raw, shape) if from_text else read(raw, shape, "That command")
    raise Malformed(f"There is no command of the type “{raw['type'][:40]}” at this table.")


def bundled(package: str | None, name: str) -> Any:
    """One of the JSON files that a game ships in its `data` folder."""
    return msgspec.json.decode((files(str(package)) / f"{name}.json").read_bytes())


def _advice(message: str, values: Mapping[str, Any], shape: type) -> str:
    problem, _, path = message.partition(" - at `$")
    field, problem = path.strip(".`"), _reworded(problem).removeprefix("it ")
    typed, title = str(values.get(field, "")), _title(shape, field)
    words = {
        "field": field.replace("_", " "),
        "label": f"{title}: " if title else "",
        "typed": f"“{typed.strip()[:40]}”" if typed.strip() else "An empty box",
        "length": len(typed),
    }
    for pattern, advice in _ADVICE:
        # A problem deeper within a field is not in anything that was typed.
        if (found := re.fullmatch(pattern, problem)) and (not field or field in values):
            return advice.format(*found.groups(), **words)
    return f"The page sent something that cannot be used: {_reworded(message)}. Reload it, and try again."


def _title(shape: type, name: str) -> str:
    """The label of a field in a form that is drawn from its type."""
    caption = captions(shape).get(name) if issubclass(shape, msgspec.Struct) else None
    return str(caption.title) if caption and caption.title != name else ""


def _reworded(message: str) -> str:
    problem, _, path = message.partition(" - at `$")
    for pattern, wording in _REWORDINGS:
        problem = re.sub(f"^{pattern}$", wording, problem)
    field = path.strip(".`").replace("_", " ")
    problem = problem[:200].rstrip(".")
    if problem.startswith(("must", "cannot")):
        return f"“{field}” {problem}" if field else f"it {problem}"
    return f"in “{field}”, {problem}" if field else problem
