"""Lets a log that names traits by their ids name a table's own, even after they are deleted."""

from collections.abc import Iterable

from msgspec.structs import replace

from engine.core.game.events import Event, Facts, event
from engine.core.house.data import HouseRules


def with_own_names(happened: Event | Facts, rules: HouseRules, *facts: str) -> Event:
    """`facts` are those that hold a trait's id. So may the event's `rule`."""
    logged = event(happened) if isinstance(happened, Facts) else happened
    return _named(logged, {rule.id: rule.name for rule in rules if rule.name}, facts) if rules else logged


def _named(logged: Event, names: dict[str, str], facts: Iterable[str]) -> Event:
    ids = {"rule": logged.rule, **{fact: str(logged.facts.get(fact)) for fact in facts}}
    found = {where: names[trait_id] for where, trait_id in ids.items() if trait_id in names}
    return replace(logged, names=found, cover=logged.cover and _named(logged.cover, names, facts))
