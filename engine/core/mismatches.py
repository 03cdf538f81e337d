"""Puts msgspec's validation errors, which are meant for programmers, into a player's words."""

import re
from dataclasses import dataclass

import msgspec

from engine.core.messages import Argument, Msg, Words, _


@dataclass(frozen=True)
class _Wording:
    # Matches msgspec's message. Its group, if it has one, becomes `{limit}` or `{name}`.
    pattern: str
    problem: Msg
    # For someone who typed into a form. `{typed}` is what they typed.
    advice: Msg | None = None
    # The problem goes on from the field's name, as "must be a number" does. Otherwise it is a whole clause.
    follows_field: bool = True


_BLANK = _("must not be blank")
_BLANK_ADVICE = _("The {field} is empty. Type something there first.")
_WORDINGS = (
    _Wording(
        r"Object missing required field `(?P<name>.*)`",
        _("“{name}” is missing"),
        _("Nothing is chosen for “{name}”. Choose it, and try again."),
        follows_field=False,
    ),
    _Wording(
        r"Object contains unknown field `(?P<name>.*)`", _("“{name}” is not something it can have"), follows_field=False
    ),
    _Wording(r"Expected `str` matching regex '\\\\S'", _BLANK, _BLANK_ADVICE),
    _Wording(r"Expected `str` matching regex .*", _("must be made of small letters, digits and dashes")),
    _Wording(r"Expected `str` of length >= 1", _BLANK, _BLANK_ADVICE),
    _Wording(
        r"Expected `str` of length <= (?P<limit>\d+)",
        _("must be at most {limit} characters long"),
        _("The {field} is too long, at {length} characters. Shorten it to {limit}."),
    ),
    _Wording(
        r"Expected `array` of length <= (?P<limit>\d+)",
        _("must have at most {limit} entries"),
        _("{label}That is too many. Choose {limit} or fewer."),
    ),
    _Wording(r"Expected `array` of length >= 1", _("must not be empty")),
    _Wording(r"Expected `array` of length >= (?P<limit>\d+)", _("must have at least {limit} entries")),
    _Wording(r"Expected `array` of length (?P<limit>\d+).*", _("must have {limit} entries")),
    _Wording(
        r"Expected `(?:int|float)` >= (?P<limit>-?[\d.]+?)(?:\.0)?",
        _("must be at least {limit}"),
        _("{label}{typed} is too low. Enter {limit} or more."),
    ),
    _Wording(
        r"Expected `(?:int|float)` <= (?P<limit>-?[\d.]+?)(?:\.0)?",
        _("must be at most {limit}"),
        _("{label}{typed} is too high. Enter {limit} or less."),
    ),
    _Wording(
        r"Expected `float` > (?P<limit>-?[\d.]+?)(?:\.0)?",
        _("must be more than {limit}"),
        _("{label}{typed} is too low. Enter more than {limit}."),
    ),
    _Wording(
        r"Expected `float[^`]*`, got .*",
        _("must be a number"),
        _("{label}{typed} is not a number. Enter one in digits, such as 2.5."),
    ),
    _Wording(
        r"Expected `int[^`]*`, got .*",
        _("must be a whole number"),
        _("{label}{typed} is not a whole number. Enter one in digits, such as 3."),
    ),
    _Wording(r"Expected `str[^`]*`, got .*", _("must be text")),
    _Wording(r"Expected `bool`, got .*", _("must be true or false")),
    _Wording(r"Expected `array`, got .*", _("must be a list")),
    _Wording(r"Expected `object[^`]*`, got .*", _("must be an object")),
    _Wording(r"Invalid enum value (?P<name>.*)", _("cannot be {name}")),
)
# The fields that people type text into. Any other goes by its name in JSON.
_TEXT_FIELDS = {"text": _("text"), "name": _("name"), "title": _("title"), "address": _("address")}
_MAX_QUOTED = 200


@dataclass(frozen=True)
class Mismatch:
    """One way in which some data does not fit its type."""

    # Its path in JSON. Empty for the data as a whole.
    field: str
    problem: Words
    _wording: _Wording | None = None

    @classmethod
    def of(cls, error: msgspec.ValidationError) -> "Mismatch":
        described, _at, path = str(error).partition(" - at `$")
        field = path.strip(".`")
        for wording in _WORDINGS:
            if found := re.fullmatch(wording.pattern, described):
                quoted = {name: value[:_MAX_QUOTED] for name, value in found.groupdict().items()}
                return cls(field, _filled(wording.problem, **quoted), wording)
        return cls(field, described[:_MAX_QUOTED].rstrip("."))

    def with_field(self) -> Words:
        """A clause that names the field and says what is wrong with it."""
        field, problem = self.field.replace("_", " "), self.problem
        if self._wording and self._wording.follows_field:
            return (
                _("“{field}” {problem}", field=field, problem=problem) if field else _("it {problem}", problem=problem)
            )
        return _("in “{field}”, {problem}", field=field, problem=problem) if field else problem

    def advice(self, typed: str, label: Words) -> Words:
        """What to change, for someone who typed that into a box with this label. Nothing, if we have no advice."""
        if not (self._wording and self._wording.advice and isinstance(self.problem, Msg)):
            return ""
        shown = typed.strip()[:40]
        return _filled(
            self._wording.advice,
            **dict(self.problem.args),
            field=_TEXT_FIELDS.get(self.field, self.field.replace("_", " ")),
            label=_("{label}: ", label=label) if label else "",
            typed=_("“{text}”", text=shown) if shown else _("An empty box"),
            length=len(typed),
        )


def _filled(text: Msg, **arguments: Argument) -> Msg:
    return msgspec.structs.replace(text, args=tuple(arguments.items()))
