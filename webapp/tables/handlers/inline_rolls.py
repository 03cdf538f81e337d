"""Rolls within a line of chat, as in “I hit for [[2d6+3]] damage”."""

from typing import TypeVar

from msgspec.structs import replace

from engine.core.dice.notation.inline import roll_sentence
from webapp.tables.access import GM_ROLE
from webapp.tables.events import Emoted, Said, Whispered
from webapp.tables.request import Request

Line = TypeVar("Line", Said, Emoted, Whispered)


def rolled(request: Request, line: Line) -> Line:
    """The line with its rolls made. Those of a whisper are secret."""
    roller = request.who.viewer.person or GM_ROLE
    made = roll_sentence(line.text, request.dice, roller, secret=isinstance(line, Whispered))
    return replace(line, text=made.text, inline=made.inline, around=made.around) if made.inline else line
