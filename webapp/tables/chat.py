"""Chat, with its whispers and dice."""

import re
from collections import Counter

from engine.core.dice import notation
from engine.core.errors import Malformed, require
from engine.core.game.events import Event, note
from engine.core.game.steps import Step
from engine.core.game.viewer import Audience
from engine.core.words import listed
from webapp.tables import bots, near_misses
from webapp.tables.access import GM_NAME
from webapp.tables.commands import Say
from webapp.tables.request import Request, seats_on_offer
from webapp.tables.table import Table

_COMMANDS = ("w", "gm", "me", "roll", "gmroll", "say")
_ALIASES = {"whisper": "w", "r": "roll", "gmr": "gmroll", "gr": "gmroll", "em": "me"}
_NEEDS = {
    "w": "/w Ana Follow me",
    "gm": "/gm I pocket the key",
    "me": "/me bows",
    "roll": "/roll 2d6+3",
    "gmroll": "/gmroll d20",
    "say": "/say /w is how to whisper",
}


def say(request: Request, command: Say) -> Step[Table]:
    text = near_misses.without_invisibles(command.text)
    slashed = re.fullmatch(r"[/／]([^\W\d]+)\s*(.*)", text, re.DOTALL)
    if slashed is None:
        return _aloud(request, text)
    word, rest = _ALIASES.get(slashed[1].lower(), slashed[1].lower()), slashed[2]
    if word == "help":
        raise Malformed(f"Try {listed(_NEEDS.values(), 'or')}.")
    if word not in _COMMANDS:
        # Sending it as it stands could make a mistyped whisper public.
        guess = near_misses.closest_command(word) or near_misses.private_command_within(text, _addressees(request))
        near = f" Did you mean /{guess}?" if guess else ""
        raise Malformed(
            f"There is no /{word[:20]}.{near} The table knows {listed(f'/{known}' for known in _COMMANDS)}."
        )
    require(rest, f"/{word} needs something after it, as in “{_NEEDS[word]}”.")
    if word == "say":
        return request.step(note("table_said", text=rest))
    if word in ("me", "roll"):
        _refuse_if_meant(near_misses.private_command_within(rest, _addressees(request)))
    if word == "me":
        return request.step(note("table_emote", name=request.who.name, text=rest))
    if word in ("roll", "gmroll"):
        audience = _between(request, "") if word == "gmroll" else None
        return request.step(_roll(request, rest, secret=audience is not None).kept_for(audience))
    if word == "gm":
        require(not request.table.host, "This table has no GM.")
        return request.step(note("table_whispered", text=rest, to=GM_NAME).kept_for(_between(request, "")))
    return request.step(_whisper(request, rest))


def _aloud(request: Request, text: str) -> Step[Table]:
    require(text, "Type something to say first.")
    if text.startswith("//"):
        _refuse_if_meant(near_misses.private_command_within(text, _addressees(request)))
        return request.step(note("table_said", text=text.removeprefix("/")))
    _refuse_if_meant(near_misses.intended_command(text, _addressees(request)))
    return request.step(note("table_said", text=text))


def _refuse_if_meant(word: str) -> None:
    if word:
        raise Malformed(
            f"That would be said to everyone, so it was not sent. If you meant /{word}, write it as in "
            f"“{_NEEDS[word]}”. To say it as it is, put /say before it."
        )


def _roll(request: Request, typed: str, *, secret: bool) -> Event:
    expression = notation.parse(typed)
    result = notation.roll(expression, request.dice, request.who.name, secret=secret)
    thrown = [list(die) for die in result.dice]
    return note(
        "table_rolled",
        name=request.who.name,
        dice=expression.text,
        label=expression.label,
        total=result.total,
        thrown=thrown,
    )


def _addressees(request: Request) -> dict[str, str]:
    """The person for each name that can be whispered to. A seat that no member holds is "seat:" and its id."""
    table = request.table
    holders = {seat: member.id for member in table.members for seat in member.seats}
    seats = seats_on_offer(table, request.game, request.who.viewer)
    people = {str(seat.name): holders.get(seat.id, f"seat:{seat.id}") for seat in seats}
    return people | {member.name: member.id for member in table.members} | ({} if table.host else {GM_NAME: ""})


def _whisper(request: Request, rest: str) -> Event:
    table, people = request.table, _addressees(request)
    first_names = Counter(name.split()[0].casefold() for name in people)
    called = {name.split()[0]: name for name in people if first_names[name.split()[0].casefold()] == 1} | {
        name: name for name in people
    }
    # A name may have spaces in it, so the longest that fits is the one meant.
    for typed in sorted(called, key=len, reverse=True):
        name = called[typed]
        if found := re.fullmatch(
            rf"[\"“@]?{re.escape(typed)}[\"”]?(?:(?:[:,]\s*|\s+)(.*))?", rest, re.IGNORECASE | re.DOTALL
        ):
            require(found[1], f"Say something after {name}’s name.")
            person = _reader(request, name, people[name])
            to = name if person == people[name] else f"{name} (the {GM_NAME})"
            return note("table_whispered", text=found[1], to=to).kept_for(_between(request, person))
    names = [*([] if table.host else [GM_NAME]), *(member.name for member in table.members)]
    raise Malformed(f"Nobody here is called {rest.split()[0][:40]}. You can whisper to {listed(names, 'or')}.")


def _reader(request: Request, name: str, person: str) -> str:
    """A seat that no member holds is played by its key, if that is in use, or else by the computer or the GM."""
    table, sender = request.table, request.who.viewer
    if not person.startswith("seat:") or sender.person.startswith("seat:") or request.has_visited(person):
        return person
    by_bot = person.removeprefix("seat:") in bots.seats(table, request.game)
    require(not by_bot, f"The computer plays {name}, and reads no whispers.")
    require(not table.host, f"Nobody plays {name} yet, so nobody would read that.")
    require(not sender.gm, f"Nobody has taken {name}’s seat, so you play it, and nobody else would read that.")
    return ""


def _between(request: Request, other: str) -> Audience:
    """The sender and one other. The GM is the person with no id."""
    people = (request.who.viewer.person, other)
    return Audience(gm="" in people, people=tuple(filter(None, people)))
