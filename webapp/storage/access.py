"""The keys to each table, and the roles that people hold there."""

import time
from collections.abc import Collection
from contextlib import suppress

from sqlalchemy import Executable, String, bindparam, delete, desc, func, insert, null, select, union_all, update
from sqlalchemy.exc import IntegrityError

from webapp.storage.database import Bound, Database
from webapp.storage.schema import keys, roles, steps

# Every request runs these, and building a statement takes longer than running it. Their answers are not
# cached: to be sure that no other process had withdrawn a key, a cache would have to ask the database just as often.
_KEY = select(keys.c.table_id, keys.c.role).where(keys.c.hash == bindparam("hash"))
_ROLES = (
    select(roles.c.role)
    .where(roles.c.person == bindparam("person"), roles.c.table_id == bindparam("table", type_=String))
    .order_by(roles.c.at.desc())
)
# A key's role has no time.
_HELD = union_all(
    select(roles.c.role, roles.c.at).where(roles.c.person == bindparam("id"), roles.c.table_id == bindparam("table")),
    select(keys.c.role, null()).where(keys.c.hash == bindparam("id"), keys.c.table_id == bindparam("table")),
).order_by(desc("at"))


class AccessStore:
    def __init__(self, database: Database) -> None:
        self._db = database

    def add_keys(self, table_id: str, roles_by_hash: dict[str, str]) -> None:
        rows = [{"hash": key_hash, "table_id": table_id, "role": role} for key_hash, role in roles_by_hash.items()]
        self._db.write(insert(keys).values(rows))

    def key(self, key_hash: str) -> tuple[str, str] | None:
        """The table that a key opens, and the role that it gives."""
        rows = self._db.look_up(_KEY, hash=key_hash)
        return next(((table_id, role) for table_id, role in rows), None)

    def add_role(self, person: str, table_id: str, role: str, key_hash: str | None = None) -> None:
        held = self._db.read(select(roles.c.at).where(roles.c.person == person, roles.c.table_id == table_id))
        # It must count as the newest even if the clock has gone back.
        at = max([time.time_ns() // 1_000_000, *(row.at + 1 for row in held)])
        row = {"person": person, "table_id": table_id, "role": role, "key_hash": key_hash, "at": at}
        with suppress(IntegrityError):
            self._db.write(insert(roles).values(row))

    def granting(self, table_id: str, role: str, holders: Collection[str]) -> list[Bound]:
        """For a transaction. After it, each of these has the role."""
        at = time.time_ns() // 1_000_000
        rows = [{"person": holder, "table_id": table_id, "role": role, "at": at} for holder in holders]
        return [(insert(roles), rows)] if rows else []

    def holders(self, table_id: str, role: str, *, by_prefix: bool = False) -> set[str]:
        """The hashes of the people and the keys that have a role."""
        found = set()
        for holder in (roles.c.person, keys.c.hash):
            columns = holder.table.c
            has_it = columns.role.startswith(role, autoescape=True) if by_prefix else columns.role == role
            found |= {row[0] for row in self._db.read(select(holder).where(columns.table_id == table_id, has_it))}
        return found

    def withdraw_keys(self, table_id: str, role: str, sparing: str) -> None:
        """Every key for a role stops working, and so does what it gave to anyone but the person spared."""
        given = (roles.c.table_id == table_id, roles.c.role == role, roles.c.key_hash.is_not(None))
        self._db.write(
            delete(keys).where(keys.c.table_id == table_id, keys.c.role == role),
            delete(roles).where(*given, roles.c.person != sparing),
        )

    def withdraw_kind(self, table_id: str, kind: str) -> None:
        """Every key and role of a kind, such as "replay"."""
        self._db.write(
            *(delete(t).where(t.c.table_id == table_id, t.c.role.startswith(f"{kind}:")) for t in (keys, roles))
        )

    def shutting_out(self, table_id: str, role: str, also: str, instead: str) -> tuple[Executable, ...]:
        """After these, whoever had this role has `instead` in its place, and has lost `also` too."""
        here = roles.c.table_id == table_id
        holders = select(roles.c.person).where(here, roles.c.role == role).scalar_subquery()
        return (
            delete(keys).where(keys.c.table_id == table_id, keys.c.role == role),
            delete(roles).where(here, roles.c.role.in_((also, instead)), roles.c.person.in_(holders)),
            update(roles).where(here, roles.c.role == role).values(role=instead),
        )

    def current_roles(self, caller_id: str, table_id: str) -> tuple[str, ...]:
        """For the hash of a person's token, or of a key."""
        held = self._db.look_up(_HELD, id=caller_id, table=table_id)
        return tuple(role for role, at in held if at is None) or tuple(role for role, _at in held)

    def roles(self, person: str, table_id: str) -> tuple[str, ...]:
        """Newest first."""
        return tuple(role for (role,) in self._db.look_up(_ROLES, person=person, table=table_id))

    def tables_of(self, person: str, limit: int) -> list[tuple[str, int]]:
        """A person's tables with the time of their last step, latest first."""
        last = select(steps.c.at).where(steps.c.table_id == roles.c.table_id).order_by(steps.c.seq.desc()).limit(1)
        played = func.max(last.scalar_subquery()).label("played")
        query = select(roles.c.table_id, played).where(roles.c.person == person).group_by(roles.c.table_id)
        return [(row.table_id, row.played) for row in self._db.read(query.order_by(played.desc()).limit(limit))]
