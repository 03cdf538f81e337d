"""Keys, the roles that they give, and what a role comes to at a table as it is now."""

import hashlib
import secrets
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from engine.core.contract import Game
from engine.core.data import Data
from engine.core.errors import NotYours
from engine.core.game.viewer import GM, PUBLIC, Viewer
from engine.core.messages import Msg, Words, _, joined
from webapp.common.names import Names
from webapp.storage.store import Store
from webapp.tables.parts.people import ReturnRequest
from webapp.tables.seats import all_seats
from webapp.tables.table import Table

# The other roles are "seat:ID", "member:ID", "claim:ID" for becoming a member of an imported table, and
# "replay:FIRST-LAST" for watching those steps of a finished game.
GM_ROLE, DISPLAY_ROLE, INVITE_ROLE = "gm", "display", "invite"
# It opens nothing, and only lets the table tell its holder why.
REMOVED_ROLE = "removed"
# "notes:NAME" opens nothing by itself. See private_notes.py.
NOTES_ROLE = "notes"

Mode = Literal["gm", "play", "display", "handouts"]
MODES: tuple[Mode, ...] = ("gm", "play", "display")
# In an address, a view is a mode, or this and the member or seat as whom a GM is looking.
VIEW_AS = "as-"
VIEW_PATTERN = rf"(?:gm|play|display|handouts|{VIEW_AS}[a-z0-9_-]+)"

NO_LONGER_HERE = _("That person is no longer at this table.")
DISPLAY_ONLY_WATCHES = _("A display only watches the table.")


class Participant(Data, frozen=True):
    """One way of seeing and acting at a table. All who share it get the same page."""

    mode: Mode
    viewer: Viewer
    name: Words = ""
    member: str = ""
    # Gives out links and seats, and picks the next game: the GM, or else the host.
    manages: bool = False

    @property
    def watches(self) -> bool:
        """It can do nothing."""
        return self.mode == "display" or self.viewer.borrowed


# The table itself, when it acts with a GM's rights: for two players who have agreed, for one.
AS_GM = Participant("gm", GM)
# Someone who is still on the page that the invite opens.
NEWCOMER = Participant("play", PUBLIC)


@dataclass(frozen=True)
class Caller:
    """Who is asking: a key or a person, by hash, with their roles here and the view that they are using."""

    id: str
    roles: tuple[str, ...]
    view: str

    def participant(self, table: Table, game: Game) -> Participant:
        is_gm, keyed_seats = GM_ROLE in self.roles, subjects(self.roles, "seat")
        members = [member for member in map(table.people.member, subjects(self.roles, "member")) if member]
        if self.view == "gm" and is_gm:
            return Participant("gm", GM, Names.gm, manages=True)
        if self.view.startswith(VIEW_AS) and is_gm:
            return _viewing_as(table, game, self.view.removeprefix(VIEW_AS))
        if self.view == "display" and (is_gm or members or keyed_seats or DISPLAY_ROLE in self.roles):
            return Participant("display", PUBLIC)
        if self.view not in ("play", "handouts") or not (members or keyed_seats):
            raise NotYours(why_shut_out(self.roles, table, self.view))

        mode: Mode = "play" if self.view == "play" else "handouts"
        seats = tuple(sorted({*keyed_seats, *(seat for member in members for seat in member.seats)}))
        proposes = not table.has_gm and game.rules.duel
        if members:
            member = members[0]
            viewer = Viewer(seats, proposes=proposes, person=member.id)
            return Participant(mode, viewer, member.name, member.id, manages=member.id == table.people.host)
        viewer = Viewer(seats, proposes=proposes, person=f"seat:{keyed_seats[0]}")
        return Participant(mode, viewer, _seat_name(table, game, keyed_seats[0]) or Names.unknown_player)


def why_shut_out(roles: Iterable[str], table: Table, view: str) -> Words:
    held = {role for role in roles if not subjects([role], NOTES_ROLE)}
    # An earlier version left this role behind when a join was refused.
    held -= {f"member:{member}" for member in subjects(held, "member") if not table.people.member(member)}
    if held - {INVITE_ROLE, REMOVED_ROLE}:
        return _("That view of the table is not yours. Open the link that you were given.")
    if INVITE_ROLE in held:
        return _("An invite only lets you take a seat. Open it in a browser and join first.")
    if REMOVED_ROLE in held:
        return _with_advice(
            table,
            _("You have been removed from this table."),
            gm=_("If that was a mistake, ask the GM for the invite link."),
            host=_("If that was a mistake, ask the host for the invite link."),
        )
    if view == "display":
        return _with_advice(
            table,
            _("This browser has no working display link."),
            gm=_("It may have been replaced: ask the GM for the new one."),
            host=_("It may have been replaced: ask the host for the new one."),
        )
    return _with_advice(
        table,
        _(
            "This table does not know this browser. If you have played here before, open your own link, or open the "
            "invite link and ask to come back under your name."
        ),
        gm=_("Otherwise ask the GM for the invite link."),
        host=_("Otherwise ask the host for the invite link."),
    )


def may_export(table: Table, who: Participant) -> bool:
    return who.viewer.gm if table.has_gm else bool(who.viewer.seats)


def returns_to_answer(table: Table, who: Participant) -> list[ReturnRequest]:
    """The member is asked too, so that they can turn away someone who only says that they are them."""

    def may_answer(asked: ReturnRequest) -> bool:
        approvers = [member.id for member in table.people.approvers(asked.member)]
        return who.viewer.gm or who.member in (asked.member, *approvers)

    return [asked for asked in table.people.returns if not asked.agreed and may_answer(asked)]


def subjects(roles: Iterable[str], kind: str) -> list[str]:
    """What follows the colon, in each role of this kind."""
    return [role.removeprefix(f"{kind}:") for role in roles if role.startswith(f"{kind}:")]


def mode_of(role: str) -> Mode:
    modes: dict[str, Mode] = {GM_ROLE: "gm", DISPLAY_ROLE: "display"}
    return modes.get(role, "play")


def digest(*parts: str) -> str:
    return hashlib.sha256("\n".join(parts).encode(errors="backslashreplace")).hexdigest()


def member_id(table_id: str, person: str) -> str:
    """The same person always gets the same id, so a double click cannot seat them twice."""
    return digest(table_id, person)[:16]


def mint(store: Store, table_id: str, *roles: str) -> list[str]:
    """A new key for each role. Only hashes are stored, so a key can never be shown again."""
    keys = [secrets.token_urlsafe(24) for _role in roles]
    store.access.add_keys(table_id, {digest(key): role for key, role in zip(keys, roles, strict=True)})
    return keys


def _with_advice(table: Table, problem: Msg, *, gm: Msg, host: Msg) -> Words:
    return joined(" ", (problem, gm if table.has_gm else host))


def _viewing_as(table: Table, game: Game, whom: str) -> Participant:
    if member := table.people.member(whom):
        return Participant("play", Viewer(member.seats, person=member.id, borrowed=True), member.name)
    if name := _seat_name(table, game, whom):
        return Participant("play", Viewer((whom,), person=f"seat:{whom}", borrowed=True), name)
    raise NotYours(NO_LONGER_HERE)


def _seat_name(table: Table, game: Game, seat_id: str) -> Words:
    return next((seat.name for seat in all_seats(table, game) if seat.id == seat_id), "")
