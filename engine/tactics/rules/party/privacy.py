"""What a viewer may know of the party. A rival learns only a clan's name, Tier and results."""

from functools import lru_cache

from engine.api import Viewer, showing
from engine.tactics.model.party import Member, Party, Record, Reward

_PUBLIC = "id name emblem tier attendance battles wins"
_public = showing(Record, _PUBLIC)
_own = showing(
    Record,
    f"{_PUBLIC} renown coin store own_items picks serial",
    members=showing(Member, "id name role training learned readied items injured has_fought own own_tier passives"),
    due=showing(Reward, "battle won renown coin training members items"),
)


# A battle's steps leave the party as it is.
@lru_cache(maxsize=256)
def as_seen(party: Party, viewer: Viewer) -> Party:
    records = tuple(_own(record) if viewer.controls(record.id) else _public(record) for record in party.records)
    return Party(records, party.numbers, party.classes, party.prices)
