"""Whose private notes a browser opens.

Whoever can let someone back in as a member could be that someone, in another browser. So the member's notes are then
set aside for the browsers and links that had them before, and the one that was let in starts with none.
"""

from webapp.storage.store import Store
from webapp.tables.access import GM_ROLE, NOTES_ROLE, subjects


def owner(store: Store, table_id: str, holder: str, person: str) -> str:
    """The name that the notes are stored under, for the browser `holder` when it is at the table as `person`."""
    set_aside_as = subjects(store.access.roles(holder, table_id), NOTES_ROLE)
    return next((name for name in set_aside_as if _is_of(name, person)), person or GM_ROLE)


def set_aside(store: Store, table_id: str, member: str, seq: int) -> None:
    """Before someone is let in as this member, at this step."""
    name = f"{member}/{seq}"
    holders = store.access.holders(table_id, f"member:{member}")
    # Some may have notes that were set aside earlier.
    holders -= store.access.holders(table_id, f"{NOTES_ROLE}:{member}/", by_prefix=True)
    store.notes.move(table_id, member, name, also=store.access.granting(table_id, f"{NOTES_ROLE}:{name}", holders))


def pass_on(store: Store, table_id: str, giver: str, taker: str) -> None:
    """From a browser to a personal link that it makes, and from the link to each browser that opens it."""
    for name in reversed(subjects(store.access.roles(giver, table_id), NOTES_ROLE)):
        store.access.add_role(taker, table_id, f"{NOTES_ROLE}:{name}")


def _is_of(name: str, person: str) -> bool:
    return name.partition("/")[0] == person
