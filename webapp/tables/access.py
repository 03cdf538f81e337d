"""Keys, the roles that they give, and what a role comes to at a table as it is now."""

import hashlib
import secrets
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from engine.core.errors import NotYours
from engine.core.game.contract import Game
from engine.core.game.viewer import GM, PUBLIC, Viewer
from webapp.storage.store import Store
from webapp.tables.table import Table

# The other roles are "seat:ID", "member:ID", "claim:ID" for becoming a member of an imported table, and
# "replay:FIRST-LAST" for watching those steps of a finished game.
GM_ROLE, DISPLAY_ROLE, INVITE_ROLE = "gm", "display", "invite"
# It opens nothing, and only lets the table tell its holder why.
REMOVED_ROLE = "removed"
GM_NAME, BOT_NAME = "GM", "Computer"

Mode = Literal["gm", "play", "display", "handouts"]
MODES: tuple[Mode, ...] = ("gm", "play", "display")
# In an address, a view is a mode, or this and the member or seat as whom a GM is looking.
GUISE = "as-"
VIEW_PATTERN = rf"(?:gm|play|display|handouts|{GUISE}[a-z0-9_-]+)"


@dataclass(frozen=True)
class Participant:
    """One way of seeing and acting at a table. All who share it get the same page."""

    mode: Mode
    viewer: Viewer
    name: str = ""
    member: str = ""
    # Hands out links and seats, and picks the next game: the GM, or else the host.
    manages: bool = False

    @property
    def watches(self) -> bool:
        """It can do nothing."""
        return self.mode == "display" or self.viewer.borrowed


@dataclass(frozen=True)
class Caller:
    """Who is asking: a key or a person, by hash, with their roles here and the view that they are using."""

    id: str
    roles: tuple[str, ...]
    view: str

    def participant(self, table: Table, game: Game) -> Participant:
        gm, keyed = GM_ROLE in self.roles, subjects(self.roles, "seat")
        members = [member for member in map(table.member, subjects(self.roles, "member")) if member]
        if self.view == "gm" and gm:
            return Participant("gm", GM, GM_NAME, manages=True)
        if self.view.startswith(GUISE) and gm:
            return _guise(table, game, self.view.removeprefix(GUISE))
        if self.view == "display" and (gm or members or keyed or DISPLAY_ROLE in self.roles):
            return Participant("display", PUBLIC)
        if self.view in ("play", "handouts") and (members or keyed):
            mode: Mode = "play" if self.view == "play" else "handouts"
            seats = tuple(sorted({*keyed, *(seat for member in members for seat in member.seats)}))
            viewer = Viewer(
                seats,
                proposes=bool(table.host) and game.rules.duel,
                person=members[0].id if members else f"seat:{keyed[0]}",
            )
            if members:
                return Participant(mode, viewer, members[0].name, members[0].id, members[0].id == table.host)
            return Participant(mode, viewer, _seat_names(table, game).get(keyed[0], "A player"))
        raise NotYours(why_shut_out(self.roles, table, self.view))


def why_shut_out(roles: Iterable[str], table: Table, view: str) -> str:
    keeper, held = "the host" if table.host else "the GM", set(roles)
    # An earlier version left this role behind when a join was refused.
    held -= {f"member:{member}" for member in subjects(held, "member") if not table.member(member)}
    if held - {INVITE_ROLE, REMOVED_ROLE}:
        return "That view of the table is not yours. Open the link that you were given."
    if INVITE_ROLE in held:
        return "An invite only lets you take a seat. Open it in a browser and join first."
    if REMOVED_ROLE in held:
        return f"You have been removed from this table. If that was a mistake, ask {keeper} for the invite link."
    if view == "display":
        return f"This browser has no working display link. It may have been replaced: ask {keeper} for the new one."
    return (
        "This table does not know this browser. If you have played here before, open your own link, or open the "
        f"invite link and ask to come back under your name. Otherwise ask {keeper} for the invite link."
    )


def _guise(table: Table, game: Game, whom: str) -> Participant:
    if member := table.member(whom):
        return Participant("play", Viewer(member.seats, person=member.id, borrowed=True), member.name)
    if name := _seat_names(table, game).get(whom):
        return Participant("play", Viewer((whom,), person=f"seat:{whom}", borrowed=True), name)
    raise NotYours("That person is no longer at this table.")


def _seat_names(table: Table, game: Game) -> dict[str, str]:
    return {seat.id: str(seat.name) for seat in game.rules.seats(game.rules.view(table.game, PUBLIC))}


def subjects(roles: Iterable[str], kind: str) -> list[str]:
    return [role.removeprefix(f"{kind}:") for role in roles if role.startswith(f"{kind}:")]


def mode_of(role: str) -> Mode:
    return "gm" if role == GM_ROLE else "display" if role == DISPLAY_ROLE else "play"


def digest(*parts: str) -> str:
    return hashlib.sha256("\n".join(parts).encode(errors="backslashreplace")).hexdigest()


def member_id(table_id: str, person: str) -> str:
    """The same person always gets the same id, so a double click cannot seat them twice."""
    return digest(table_id, person)[:16]


def mint(store: Store, table_id: str, *roles: str) -> list[str]:
    """A new key for each role. Only hashes are stored, so a key can never be shown again."""
    keys = [secrets.token_urlsafe(24) for _ in roles]
    store.access.add_keys(table_id, {digest(key): role for key, role in zip(keys, roles, strict=True)})
    return keys
