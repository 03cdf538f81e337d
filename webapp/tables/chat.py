"""Chat, with its whispers and dice."""

import re
from collections import Counter
from difflib import get_close_matches

from engine.core import notation
from engine.core.errors import Malformed, require
from engine.core.notes import Note, note
from engine.core.steps import Step
from engine.core.viewer import Audience
from engine.core.words import listed
from webapp.tables.access import GM_NAME
from webapp.tables.commands import Say
from webapp.tables.request import Request, player_seats
from webapp.tables.table import Table

_COMMANDS = ("w", "gm", "me", "roll", "gmroll")
_ALIASES = {"whisper": "w", "r": "roll", "gmr": "gmroll", "gr": "gmroll", "em": "me"}
_NEEDS = {
    "w": "/w Ana Follow me",
    "gm": "/gm I pocket the key",
    "me": "/me bows",
    "roll": "/roll 2d6+3",
    "gmroll": "/gmroll d20",
}


def say(request: Request, command: Say) -> Step[Table]:
    text = command.text.strip()
    if re.match(r"(/\s+|\\\s*)(w|gm|gmroll)\s", text, re.IGNORECASE):
        raise Malformed("That would be said to everyone. A command starts with / and no space, as in /w or /gm.")
    slashed = re.fullmatch(r"[/／]([^\W\d]+)\s*(.*)", text, re.DOTALL)
    if slashed is None:
        return request.step(note("table_said", text=text.removeprefix("/") if text.startswith("//") else text))
    word, rest = _ALIASES.get(slashed[1].lower(), slashed[1].lower()), slashed[2]
    if word == "help":
        raise Malformed(f"Try {listed(_NEEDS.values(), 'or')}.")
    if word not in _COMMANDS:
        # Sending it as it stands could make a mistyped whisper public.
        near = "".join(f" Did you mean /{guess}?" for guess in get_close_matches(word, _COMMANDS, 1, 0.5))
        raise Malformed(
            f"There is no /{word[:20]}.{near} The table knows {listed(f'/{known}' for known in _COMMANDS)}."
        )
    require(rest, f"/{word} needs something after it, as in “{_NEEDS[word]}”.")
    if word == "me":
        return request.step(note("table_emote", name=request.who.name, text=rest))
    if word in ("roll", "gmroll"):
        return request.step(_roll(request, rest).kept_for(_between(request, "") if word == "gmroll" else None))
    if word == "gm":
        require(not request.table.host, "This table has no GM.")
        return request.step(note("table_whispered", text=rest, to=GM_NAME).kept_for(_between(request, "")))
    return request.step(_whisper(request, rest))


def _roll(request: Request, typed: str) -> Note:
    expression = notation.parse(typed)
    result = notation.roll(expression, request.dice, request.who.name)
    thrown = [list(die) for die in result.dice]
    return note(
        "table_rolled",
        name=request.who.name,
        dice=expression.text,
        label=expression.label,
        total=result.total,
        thrown=thrown,
    )


def _whisper(request: Request, rest: str) -> Note:
    table = request.table
    holders = {seat: member.id for member in table.members for seat in member.seats}
    people = {seat.name: holders.get(seat.id, f"seat:{seat.id}") for seat in player_seats(table, request.rules)}
    people |= {member.name: member.id for member in table.members} | ({} if table.host else {GM_NAME: ""})
    first_names = Counter(name.split()[0].casefold() for name in people)
    called = {name.split()[0]: name for name in people if first_names[name.split()[0].casefold()] == 1} | {
        name: name for name in people
    }
    # A name may have spaces in it, so the longest that fits is the one meant.
    for typed in sorted(called, key=len, reverse=True):
        name = called[typed]
        if found := re.fullmatch(rf"[\"“@]?{re.escape(typed)}[\"”:,]?(?:\s+(.*))?", rest, re.IGNORECASE | re.DOTALL):
            require(found[1], f"Say something after {name}’s name.")
            return note("table_whispered", text=found[1], to=name).kept_for(_between(request, people[name]))
    names = [*([] if table.host else [GM_NAME]), *(member.name for member in table.members)]
    raise Malformed(f"Nobody here is called {rest.split()[0][:40]}. You can whisper to {listed(names, 'or')}.")


def _between(request: Request, other: str) -> Audience:
    """The sender and one other. The GM is the person with no id."""
    people = (request.who.viewer.person, other)
    return Audience(gm="" in people, people=tuple(filter(None, people)))
