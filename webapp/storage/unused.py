"""Counts how long each stored thing has been unused.

The count is of daily clearings, not of time, so a clock that jumps ahead cannot use up a grace period.
Each count is a row of `settings`.
"""

import hashlib
from datetime import date

from sqlalchemy import Delete, Exists, delete, exists, insert, select, update

from webapp.storage.database import Database
from webapp.storage.schema import settings

_PREFIX = "unused "
_LAST_CLEARING = "last sweep"
# The owner of a picture that no table and no library has.
NOBODY = ""


def mark_of(owner: str, thing: str) -> str:
    """The name of the row that counts for one owner's picture or preview."""
    return _PREFIX + hashlib.sha256(f"{owner} {thing}".encode()).hexdigest()[:48]


def unmarking(mark: str) -> Delete:
    return delete(settings).where(settings.c.name == mark)


def still_marked(mark: str) -> Exists:
    return exists().where(settings.c.name == mark)


def counts(database: Database) -> dict[str, int]:
    rows = database.read(select(settings).where(settings.c.name.startswith(_PREFIX)))
    return {row.name: int(row.value) for row in rows}


def set_count(database: Database, mark: str, count: int) -> None:
    """A count that was reset in the meantime stays reset."""
    if count == 1:
        database.write(unmarking(mark), insert(settings).values(name=mark, value="1"))
    else:
        database.write(update(settings).where(settings.c.name == mark).values(value=str(count)))


def claim_clearing(database: Database, today: date) -> bool:
    """True once a day, for one of the servers that ask. A database's first day has none."""
    last = database.read(select(settings.c.value).where(settings.c.name == _LAST_CLEARING))
    if not last:
        database.write(insert(settings).values(name=_LAST_CLEARING, value=str(today)))
        return False
    if last[0].value == str(today):
        return False
    not_yet = (settings.c.name == _LAST_CLEARING, settings.c.value != str(today))
    return bool(database.write(update(settings).where(*not_yet).values(value=str(today))))
