"""Writes that only add rows, as a step's does, and the SQL that makes many of them at once."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from operator import itemgetter
from typing import Any

from sqlalchemy import Insert

# An insert that has no values or clauses of its own, and one row for it, of plain strings and numbers.
NewRow = tuple[Insert, dict[str, Any]]
# A statement as the driver takes it.
Sql = tuple[str, tuple[Any, ...]]


@dataclass(frozen=True)
class Notice:
    """For PostgreSQL's NOTIFY, which sends it when its transaction commits."""

    channel: str
    payload: str


Addition = NewRow | Notice


def is_addition(statement: object) -> bool:
    return isinstance(statement, Notice) or (isinstance(statement, tuple) and isinstance(statement[1], dict))


def for_sqlite(additions: Iterable[Addition]) -> list[Sql]:
    """One statement for each table, since the writing thread must win back the interpreter after each."""
    return _inserts(additions, "?")


def for_postgresql(additions: Sequence[Addition]) -> list[Sql]:
    """One statement in all, which is a transaction by itself and takes one round trip."""
    inserts = _inserts(additions, "%s")
    values = [value for _sql, own in inserts for value in own]
    calls = []
    for each in additions:
        if isinstance(each, Notice):
            calls.append("pg_notify(%s, %s)")
            values += [each.channel, each.payload]
    sql = f"SELECT {', '.join(calls)}"
    if inserts:
        parts = ", ".join(f"part{n} AS ({insert})" for n, (insert, _values) in enumerate(inserts))
        sql = f"WITH {parts} {sql}"
    return [(sql, tuple(values))]


def _inserts(additions: Iterable[Addition], placeholder: str) -> list[Sql]:
    alike = defaultdict(list)
    for each in additions:
        if not isinstance(each, Notice):
            insert, row = each
            alike[insert.table, tuple(row)].append(row)

    statements = []
    for (table, columns), rows in alike.items():
        # Every server takes the keys in the same order, so that two batches cannot deadlock over them.
        rows.sort(key=itemgetter(*(column.name for column in table.primary_key)))
        names = ", ".join(f'"{name}"' for name in columns)
        one_row = f"({', '.join([placeholder] * len(columns))})"
        sql = f'INSERT INTO "{table.name}" ({names}) VALUES {", ".join([one_row] * len(rows))}'
        statements.append((sql, tuple(value for row in rows for value in row.values())))
    return statements
