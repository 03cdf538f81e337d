"""Named numbers, such as the @str of d20+@str."""

import re
import unicodedata
from collections.abc import Mapping

from engine.core.errors import Malformed
from engine.core.messages import _, either

# Not \w, which leaves out the vowel signs of many scripts.
_NAME = re.compile(r"[@＠](?:[{｛]([^{}｛｝]*)[}｝]|([^-\s+*/(){},<>=!@−–×÷≥≤＋－＊／（）｛｝，＜＞＝！＠]*))")
_ENDS_A_VALUE = re.compile(r"(?:[\d%)}]|df)\s*\Z", re.IGNORECASE)
_MAX_LISTED = 12


def with_numbers(text: str, numbers: Mapping[str, int]) -> str:
    """Each name is replaced by its number."""
    done, start = "", 0
    for found in _NAME.finditer(text):
        done += text[start : found.start()]
        start = found.end()
        number = _number(found[1] or found[2] or "", numbers)
        if _ENDS_A_VALUE.search(done) or text[start : start + 1].isdecimal():
            raise Malformed(_("“{typed}” needs a + or a − beside it.", typed=found[0][:30]))
        before = done.rstrip()
        if number >= 0 or before.endswith(("=", "≥", "≤")):
            done += str(number)
        # Division rounds down, so there d20+(-1)/2 is not d20-1/2.
        elif before.endswith("+") and not re.search("[/÷／]", text):
            done = f"{before[:-1]}{number}"
        else:
            done += f"({number})"
    return done + text[start:]


def _number(name: str, numbers: Mapping[str, int]) -> int:
    if name in numbers:
        return numbers[name]
    wanted = _folded(name)
    for known, number in numbers.items():
        if _folded(known) == wanted:
            return number
    if not numbers:
        raise Malformed(_("There is no number called “{name}” here. Type the number itself.", name=name[:30]))
    names = [f"@{'_'.join(known.split())}" for known in list(numbers)[:_MAX_LISTED]]
    raise Malformed(_("There is no number called “{name}”. Try {names}.", name=name[:30], names=either(names)))


def _folded(name: str) -> str:
    return re.sub(r"[\s_]", "", unicodedata.normalize("NFKC", name).casefold())
