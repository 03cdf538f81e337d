"""What an older browser gets. It is known by its User-Agent, so that a current one downloads nothing for it."""

import re
from dataclasses import dataclass

from flask import has_request_context, request


@dataclass(frozen=True)
class _Engine:
    # Finds its major version in a User-Agent, and any minor one.
    pattern: str
    oldest: tuple[int, int]
    light_dark_since: tuple[int, int]


# docs/phones-and-keyboard.md says what each of these versions brought.
_CHROME = _Engine(r"Chrome/(\d{1,4})", (111, 0), (123, 0))
_FIREFOX = _Engine(r"Firefox/(\d{1,4})", (121, 0), (120, 0))
_SAFARI = _Engine(r"Version/(\d{1,4})\.(\d{1,4})\b", (16, 4), (17, 5))
# Every browser on an iPhone has the system's WebKit, and only Safari gives that engine's version.
_IOS = _Engine(r"CPU (?:iPhone )?OS (\d{1,4})_(\d{1,4})", _SAFARI.oldest, _SAFARI.light_dark_since)
OLDEST = {"chrome": _CHROME.oldest[0], "firefox": _FIREFOX.oldest[0], "safari": "{}.{}".format(*_SAFARI.oldest)}

_LIGHT_DARK = re.compile(rb"light-dark\(([^(),]+),([^(),]+)\)")
# A variable that is `initial` gives its fallback, and one that is a space gives nothing.
_SCHEMES = (
    b":root{--if-light:initial;--if-dark: }"
    b"@media screen and (prefers-color-scheme:dark){:root{--if-light: ;--if-dark:initial}}"
)


def _asking() -> tuple[_Engine, tuple[int, int]] | None:
    """The engine and version of the browser that is asking. One that cannot be told is taken to be current."""
    agent = request.user_agent.string if has_request_context() else ""
    for engine in (_CHROME, _FIREFOX, _IOS, _SAFARI):
        if found := re.search(engine.pattern, agent):
            major, minor, *_ = map(int, (*found.groups(), 0))
            return engine, (major, minor)
    return None


def is_too_old() -> bool:
    match _asking():
        case (engine, version):
            return version < engine.oldest
    return False


def lacks_light_dark() -> bool:
    match _asking():
        case (engine, version):
            return version < engine.light_dark_since
    return False


def without_light_dark(stylesheet: bytes) -> bytes:
    """The same colours, chosen by a media query."""
    rewritten, count = _LIGHT_DARK.subn(rb"var(--if-light,\1) var(--if-dark,\2)", stylesheet)
    return rewritten + _SCHEMES if count else stylesheet
