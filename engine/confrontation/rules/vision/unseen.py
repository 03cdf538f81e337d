"""Which figures an army does not know of, and the log with those left out."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any

import msgspec
from msgspec.structs import replace

from engine.api import OMITTED, PUBLIC, Audience, Event, UnseenTurn, Viewer, Words, event, sight_of
from engine.confrontation.model import events
from engine.confrontation.model.armies import Army
from engine.confrontation.model.figures import Figure
from engine.confrontation.model.state import Battle
from engine.confrontation.rules.vision import maps

# Each of these would tell how many cards an army has, or which.
_ABOUT_CARDS = (
    events.Deployed, events.CardsOrdered, events.CardsPlayed, events.CardReserved, events.RefusalSpent,
    events.RefusalsGiven, events.Reinforced, events.NoCardLeft,
)  # fmt: skip
# Out of sight, each of these reads as "the enemy moves".
_TURNS = (events.CardsPlayed, events.CardReserved, events.RefusalSpent, events.NoCardLeft)
# These list figures, and still make sense with some left out.
_LISTS = ("on", "figures")


@lru_cache(maxsize=64)
def by_army(battle: Battle, army_id: str) -> frozenset[str]:
    """The ids of the enemies that it neither sees, nor saw leave the table."""
    if not battle.fog.on:
        return frozenset()
    state = maps.map_state(battle)
    seen = sight_of(state, state.team(army_id)).pieces

    def is_known(figure: Figure) -> bool:
        if figure.fate in maps.ON_THE_MAP:
            return figure.id in seen
        return figure.fate not in ("placing", "coming") and not figure.record.unseen

    return frozenset(figure.id for figure in battle.figures if figure.army != army_id and not is_known(figure))


def by_viewer(battle: Battle, viewer: Viewer) -> frozenset[str]:
    """An onlooker knows only what all the players' armies do."""
    if viewer.gm:
        return frozenset()
    if own := [by_army(battle, army.id) for army in battle.armies if army.id in viewer.seats]:
        return frozenset.intersection(*own)
    return frozenset().union(*(by_army(battle, army.id) for army in battle.armies if army.id != battle.defender))


@lru_cache(maxsize=64)
def _known_to_be_seen(battle: Battle, army_id: str) -> frozenset[str]:
    state, out_of_sight = maps.map_state(battle), by_army(battle, army_id)
    known = replace(state, pieces=tuple(piece for piece in state.pieces if piece.id not in out_of_sight))
    return sight_of(known, known.team(battle.other(army_id).id)).pieces


def is_in_the_open(battle: Battle, figure: Figure) -> bool:
    """No player is kept from it. In a duel its own player must know that too, or would learn of an unseen watcher."""
    if not battle.fog.on or battle.defender not in ("", figure.army):
        return True
    if battle.defender:
        return figure.id not in by_army(battle, battle.other(figure.army).id)
    return figure.id in _known_to_be_seen(battle, figure.army)


def with_hidden_watching(battle: Battle, viewer: Viewer) -> Battle:
    """The defender sees what its hidden figures see. That counts only in its own view."""
    for figure in () if viewer.gm else battle.figures:
        if figure.fate == "hidden" and not battle.is_hidden_from(figure, viewer):
            battle = battle.with_figure(replace(figure, fate="standing"))
    return battle


def veiled_armies(battle: Battle, viewer: Viewer) -> list[Army]:
    """Those of which this viewer knows only the figures in sight."""
    if viewer.gm or not battle.fog.on:
        return []
    if any(army.id in viewer.seats for army in battle.armies):
        return [army for army in battle.armies if army.id not in viewer.seats]
    return [army for army in battle.armies if battle.defender in ("", army.id)]


def censored(battle: Battle, told: Event) -> Event:
    """The event for the GM, with a cover for each army and for onlookers that names nothing unseen."""
    viewers = [Viewer((army.id,)) for army in battle.armies]
    versions = [_for_viewer(battle, told, viewer) for viewer in (*viewers, PUBLIC)]
    if versions == [told.seen_by(viewer) for viewer in (*viewers, PUBLIC)]:
        return told
    cover = versions[-1] and replace(versions[-1], audience=None)
    for viewer, version in zip(viewers, versions, strict=False):
        if version:
            cover = version.kept_for(Audience(viewer.seats, unmarked=version.audience is None or OMITTED), cover)
    is_read_by_onlookers = told.audience is None and versions[-1] == told
    return told.kept_for(Audience(unmarked=is_read_by_onlookers or OMITTED), cover)


def _for_viewer(battle: Battle, whole: Event, viewer: Viewer) -> Event | None:
    told = whole.seen_by(viewer)
    if told is None or told.is_a(events.DoorSwung):
        return None
    unseen = by_viewer(battle, viewer)
    if told.is_a(*_ABOUT_CARDS):
        army = next((army for army in veiled_armies(battle, viewer) if army.name == told.facts["army"]), None)
        if army is None:
            return None if told.is_a(events.NoCardLeft) else told
        return _turn_from_outside(battle, army, viewer) if told.is_a(*_TURNS) else None
    names = {figure.name for figure in battle.figures if figure.id in unseen}
    if battle.lead in viewer.seats:
        # Both armies may have a figure of one name, if the GM has renamed one or has turned fog on.
        names -= {figure.name for figure in battle.figures if figure.army == battle.lead}
    lists = {key: told.facts[key] for key in _LISTS if isinstance(told.facts.get(key), list)}
    kept = {key: [name for name in listed if name not in names] for key, listed in lists.items()}
    if not names.isdisjoint(_texts([fact for key, fact in told.facts.items() if key not in (*lists, "army")])):
        return None
    is_about_nobody = kept.get("on") == [] and (lists["on"] or battle.lead not in viewer.seats)
    return None if is_about_nobody else replace(told, facts=told.facts | kept)


def _turn_from_outside(battle: Battle, army: Army, viewer: Viewer) -> Event | None:
    acting = battle.on_card(*battle.turn.cards) if battle.turn else []
    unseen = by_viewer(battle, viewer)
    if seen := sorted(figure.name for figure in acting if figure.id not in unseen):
        return event(events.CardsPlayed(army.name, tuple(seen), empty=False))
    # Someone who sees neither army could count the cards of both from lines that alternate.
    is_silent = army.moving_unseen or len(veiled_armies(battle, viewer)) > 1
    return None if is_silent else event(UnseenTurn())


def _texts(facts: Any) -> Iterator[str]:
    if isinstance(facts, str):
        yield facts
    elif isinstance(facts, list | dict):
        for part in facts.values() if isinstance(facts, dict) else facts:
            yield from _texts(part)


def names_any(battle: Battle, figure_ids: frozenset[str], words: Words) -> bool:
    names = {figure.name for figure in battle.figures if figure.id in figure_ids}
    return bool(words) and not names.isdisjoint(_texts(msgspec.json.decode(msgspec.json.encode(words))))
