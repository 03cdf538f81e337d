"""Chat, with its whispers and dice."""

import re
from collections import Counter
from dataclasses import dataclass

from msgspec.structs import asdict

from engine.core.dice.notation.inline import typed_in
from engine.core.dice.notation.reading import read_dice
from engine.core.dice.notation.rolling import roll_dice
from engine.core.errors import Malformed, require
from engine.core.game.events import OMITTED, Event, Facts, Omittable, event
from engine.core.game.steps import Step
from engine.core.game.viewer import Audience
from engine.core.language import in_language, sample_text
from engine.core.messages import Words, _, either, joined, listed, p_
from webapp.common.names import Names, in_english
from webapp.i18n import chat_words
from webapp.tables.access import GM_ROLE
from webapp.tables.commands.chat import Say
from webapp.tables.events import ChatRoll, Emoted, Said, Whispered
from webapp.tables.handlers import inline_rolls, near_misses
from webapp.tables.request import Request, step_to
from webapp.tables.seats import bot_seats, seats_on_offer
from webapp.tables.table import Table

# An example of each chat command.
_EXAMPLES: dict[str, Words] = {
    "w": _("/w Ana Follow me"),
    "gm": _("/gm I pocket the key"),
    "me": _("/me bows"),
    "roll": _("/roll 2d6+3"),
    "gmroll": _("/gmroll d20"),
    "say": _("/say /w is how to whisper"),
}
# What the help calls each. A language's chat.json must have the same word.
_WORDS = {
    "w": p_("chat command", "w"),
    "gm": p_("chat command", "gm"),
    "me": p_("chat command", "me"),
    "roll": p_("chat command", "roll"),
    "gmroll": p_("chat command", "gmroll"),
    "say": p_("chat command", "say"),
}
_ALIASES = chat_words.commands() | {"whisper": "w", "r": "roll", "gmr": "gmroll", "gr": "gmroll", "em": "me"}
_NAMES_FOR_THE_GM = chat_words.names_for_the_gm()
# The GM is the person with no id.
_THE_GM = ""


@dataclass(frozen=True)
class _Addressee:
    name: Words
    # For a seat that no member holds, "seat:" and its id.
    person: str


def say(request: Request, command: Say) -> Step[Table]:
    text = near_misses.without_invisibles(command.text)
    word, rest = _split(text)
    if not word:
        return step_to(request.table, _aloud(request, text))
    if word not in _EXAMPLES:
        # Sending it as it stands could make a mistyped whisper public.
        raise Malformed(_advice(request, word, text))
    return step_to(request.table, _chat_command(request, word, rest))


def rolls_in(line: str) -> list[str]:
    """The notation that this line would roll, as it was typed."""
    word, rest = _split(near_misses.without_invisibles(line))
    if word in ("roll", "gmroll"):
        return [rest] if rest else []
    return typed_in(rest) if word in ("", "me", "w", "gm") else []


def _split(text: str) -> tuple[str, str]:
    """The chat command, if there is one, and the rest."""
    slashed = re.fullmatch(r"[/／]([^\W\d]+)\s*(.*)", text, re.DOTALL)
    if slashed is None:
        return "", text
    return _ALIASES.get(slashed[1].lower(), slashed[1].lower()), slashed[2]


def _speaker(request: Request) -> Words:
    return request.table.people.gm_shown_as if request.who.viewer.gm else request.who.name


def _named_gm(request: Request) -> Omittable[Words]:
    return _speaker(request) if request.who.viewer.gm and request.table.people.gm_name else OMITTED


def _aloud(request: Request, text: str) -> Said:
    require(text, _("Type something to say first."))
    if text.startswith("//"):
        _refuse_if_meant(near_misses.private_command_within(text, _addressees(request)))
        return inline_rolls.rolled(request, Said(text.removeprefix("/"), by=_named_gm(request)))
    _refuse_if_meant(near_misses.intended_command(text, _addressees(request)))
    return inline_rolls.rolled(request, Said(text, by=_named_gm(request)))


def _chat_command(request: Request, word: str, rest: str) -> Event | Facts:
    require(rest, _("/{word} needs something after it, as in “{example}”.", word=_WORDS[word], example=_EXAMPLES[word]))
    if word in ("me", "roll"):
        _refuse_if_meant(near_misses.private_command_within(rest, _addressees(request)))
    match word:
        case "say":
            return Said(rest, by=_named_gm(request))
        case "me":
            return inline_rolls.rolled(request, Emoted(_speaker(request), rest))
        case "roll":
            return _roll(request, rest, secret=False)
        case "gmroll":
            return event(_roll(request, rest, secret=True)).kept_for(_sender_and(request, _THE_GM))
        case "gm":
            require(request.table.has_gm, _("This table has no GM."))
            whisper = inline_rolls.rolled(
                request, Whispered(rest, request.table.people.gm_shown_as, by=_named_gm(request))
            )
            return event(whisper).kept_for(_sender_and(request, _THE_GM))
    return _whisper(request, rest)


def _advice(request: Request, word: str, text: str) -> Words:
    if word == "help":
        return _("Try {examples}.", examples=either(_EXAMPLES.values()))
    guess = near_misses.closest_command(word) or near_misses.private_command_within(text, _addressees(request))
    advice = (
        _("There is no /{word}.", word=word[:20]),
        _("Did you mean /{word}?", word=_WORDS[guess]) if guess else "",
        _("The table knows {commands}.", commands=listed(joined("", ("/", known)) for known in _WORDS.values())),
    )
    return joined(" ", advice)


def _refuse_if_meant(word: str) -> None:
    if word:
        raise Malformed(
            _(
                "That would be said to everyone, so it was not sent. If you meant /{word}, write it as in "
                "“{example}”. To say it as it is, put /say before it.",
                word=_WORDS[word],
                example=_EXAMPLES[word],
            )
        )


def _roll(request: Request, typed: str, *, secret: bool) -> ChatRoll:
    rolled = roll_dice(read_dice(typed), request.dice, request.who.viewer.person or GM_ROLE, secret=secret)
    return ChatRoll(_speaker(request), **asdict(rolled))


def _addressees(request: Request) -> dict[str, _Addressee]:
    """All who can be whispered to, by the name that the sender would type."""
    table, members = request.table, request.table.people.members
    holders = {seat: member.id for member in members for seat in member.seats}
    seats = seats_on_offer(table, request.game, request.who.viewer)
    everyone = [_Addressee(seat.name, holders.get(seat.id, f"seat:{seat.id}")) for seat in seats]
    everyone += [_Addressee(member.name, member.id) for member in members]
    by_name = {str(addressee.name): addressee for addressee in everyone}
    with in_language(request.language):
        by_name = {sample_text(str(addressee.name)): addressee for addressee in everyone} | by_name
    if table.has_gm:
        gm = _Addressee(table.people.gm_shown_as, _THE_GM)
        if table.people.gm_name:
            by_name = {table.people.gm_name: gm} | by_name
        by_name = dict.fromkeys(_NAMES_FOR_THE_GM, gm) | by_name | {in_english(Names.gm): gm}
    return by_name


def _with_first_names(addressees: dict[str, _Addressee]) -> dict[str, _Addressee]:
    """A first name will do, unless two people share it."""
    # One person may have a name in two languages.
    firsts = {(name.split()[0].casefold(), addressee) for name, addressee in addressees.items()}
    counts = Counter(first for first, _addressee in firsts)
    by_first_name = {name.split()[0]: addressee for name, addressee in addressees.items()}
    return {name: addressee for name, addressee in by_first_name.items() if counts[name.casefold()] == 1} | addressees


def _whisper(request: Request, rest: str) -> Event:
    table, addressees = request.table, _with_first_names(_addressees(request))
    # A name may have spaces in it, so the longest that fits is the one meant.
    for typed in sorted(addressees, key=len, reverse=True):
        pattern = rf"(?:[\"“@]|«\s?)?{re.escape(typed)}(?:[\"”]|\s?»)?(?:(?:\s?[:,]\s*|\s+)(.*))?"
        if found := re.fullmatch(pattern, rest, re.IGNORECASE | re.DOTALL):
            addressee = addressees[typed]
            require(found[1], _("Say something after {name}’s name.", name=addressee.name))
            reader = _reader(request, addressee)
            to = addressee.name if reader == addressee.person else Names.played_by_gm(addressee.name)
            whisper = inline_rolls.rolled(request, Whispered(found[1], to, by=_named_gm(request)))
            return event(whisper).kept_for(_sender_and(request, reader))
    names = [member.name for member in table.people.members]
    if table.has_gm:
        names.insert(0, table.people.gm_name or Names.gm)
    raise Malformed(
        _("Nobody here is called {typed}. You can whisper to {names}.", typed=rest.split()[0][:40], names=either(names))
    )


def _reader(request: Request, addressee: _Addressee) -> str:
    """A seat that no member holds is played by its key, if that is in use, or else by the computer or the GM."""
    table, sender, person, name = request.table, request.who.viewer, addressee.person, addressee.name
    if not person.startswith("seat:") or sender.person.startswith("seat:") or request.has_visited(person):
        return person
    by_bot = person.removeprefix("seat:") in bot_seats(table, request.game)
    require(not by_bot, _("The computer plays {name}, and reads no whispers.", name=name))
    require(table.has_gm, _("Nobody plays {name} yet, so nobody would read that.", name=name))
    require(
        not sender.gm, _("Nobody has taken {name}’s seat, so you play it, and nobody else would read that.", name=name)
    )
    return _THE_GM


def _sender_and(request: Request, other: str) -> Audience:
    people = (request.who.viewer.person, other)
    return Audience(gm=_THE_GM in people, people=tuple(person for person in people if person != _THE_GM))
