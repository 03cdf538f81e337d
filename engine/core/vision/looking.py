"""Brings the stored fog up to date after a change, and along a move."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from engine.core.game.events import Event, event
from engine.core.game.ui import Place
from engine.core.game.viewer import GM_ONLY
from engine.core.vision.events import CameIntoView, GroupJoined
from engine.core.vision.known_walls import doors_beside
from engine.core.vision.masks import Mask
from engine.core.vision.sight import audience_of, sight_of
from engine.core.vision.state import Fog, MapState, MapTeam, TeamMemory
from engine.core.vision.unseen_edits import still_unseen


@dataclass(frozen=True)
class Look:
    """The fog to store, the events to log, and what is new."""

    fog: Fog
    events: tuple[Event, ...] = ()
    # The teams that saw new ground, a changed door or another piece. Their move cannot be taken back.
    learned: frozenset[str] = frozenset()
    # The waiting groups that have just joined the fight, and so need places in the turn order.
    joined: tuple[str, ...] = ()


@dataclass(frozen=True)
class Walk:
    """How much of a path a piece walks, and the fog to store for it."""

    steps: int
    fog: Fog
    # Its team saw something new on the way.
    learned: bool = False
    # It stopped on sighting an enemy, perhaps at the very end.
    sighted: bool = False


def look(state: MapState) -> Look:
    """Call this at the end of every step, and at the start of a game."""
    if state.fog.setting.uncovered:
        state = replace(state, fog=_with_opening_ground(state))
    fog = state.fog
    if not (fog.on or fog.waiting):
        return Look(fog)
    stored = fog
    if fog.exposed:
        # A fallen attacker has no next turn at which to drop out of sight.
        fallen = {piece.id for piece in state.pieces if not piece.active}
        fog = replace(fog, exposed=tuple(pair for pair in fog.exposed if pair[0] not in fallen))
        state = replace(state, fog=fog)
    events, learned = list[Event](), set[str]()
    if fog.on:
        memories = tuple(_remembered(state, team) for team in state.teams)
        learned = {memory.team for memory in memories if _is_news(fog.memory(memory.team), memory)}
        events += _sightings(state, memories)
        fog = replace(fog, teams=memories)
    in_sight = groups_in_sight(state)
    joined: tuple[str, ...] = ()
    if fog.exploring:
        # A group that was let pass halts exploring again once it has been out of sight.
        passed = tuple(group for group in fog.passed if group in in_sight)
        left = {piece.group for piece in state.pieces if piece.active}
        sighted = [group for group in fog.waiting if group in (*in_sight, *fog.sighted) and group not in passed]
        fog = replace(fog, sighted=tuple(group for group in sighted if group in left), passed=passed)
    elif in_sight:
        joined = in_sight
        fog = replace(fog, waiting=tuple(group for group in fog.waiting if group not in joined))
        events += [event(GroupJoined(group)).kept_for(GM_ONLY) for group in joined]
    return Look(stored if fog == stored else fog, tuple(events), frozenset(learned), joined)


def walk(state: MapState, piece: str, path: Sequence[Place]) -> Walk:
    """Looks from each place of a path, which leaves out where the piece stands, until it sights an enemy.

    Move the piece to `path[steps - 1]` and store the fog. The `look` at the end of the step logs what came into view.
    """
    if not state.fog.on:
        return Walk(len(path), state.fog)
    mover = state.piece(piece)
    team = state.team(mover.team)
    before = sight_of(state, team).pieces
    enemies = {other.id for other in state.pieces if other.active} - before
    first = memory = state.fog.memory(team.id)
    others = [other for other in state.pieces if other is not mover]
    # Its allies see nothing new, since it sees all that its own light reaches. Only their lights count.
    others = [replace(other, active=False) if other.team == team.id else other for other in others]
    steps, sighted = 0, False
    while steps < len(path) and not sighted:
        there = replace(state, pieces=(*others, replace(mover, at=path[steps])))
        memory = _remembered(there, team, memory)
        steps, sighted = steps + 1, not enemies.isdisjoint(memory.pieces)
    fog = with_memory(state.fog, replace(memory, pieces=first.pieces))
    return Walk(steps, fog, _is_news(first, memory), sighted)


def with_memory(fog: Fog, memory: TeamMemory) -> Fog:
    """With this in place of what its team remembered."""
    if all(other.team != memory.team for other in fog.teams):
        return replace(fog, teams=(*fog.teams, memory))
    return replace(fog, teams=tuple(memory if other.team == memory.team else other for other in fog.teams))


def with_lock_tried(state: MapState, team: str, door: int) -> Fog:
    """From now on, this team knows that the door is locked."""
    memory = state.fog.memory(team)
    return with_memory(state.fog, replace(memory, locks=tuple(sorted({*memory.locks, state.layout.doors[door]}))))


def with_exposed(fog: Fog, piece: str, team: str) -> Fog:
    """A piece that attacks is seen by its target's team."""
    return replace(fog, exposed=tuple(sorted({*fog.exposed, (piece, team)}))) if fog.on else fog


def without_exposed(fog: Fog, piece: str) -> Fog:
    """At the start of the piece's next turn."""
    return replace(fog, exposed=tuple(pair for pair in fog.exposed if pair[0] != piece)) if fog.exposed else fog


def groups_in_sight(state: MapState) -> tuple[str, ...]:
    """The waiting groups that some players' team sees."""
    if not state.fog.waiting:
        return ()
    groups: set[str] = set()
    for team in state.players:
        seen = sight_of(state, team).pieces
        groups.update(each.group for each in state.pieces if each.active and each.team != team.id and each.id in seen)
    return tuple(group for group in state.fog.waiting if group in groups)


def _with_opening_ground(state: MapState) -> Fog:
    fog, lattice = state.fog, state.layout.lattice
    ground = Mask.union(lattice.rectangle(*corners) for corners in fog.setting.uncovered)
    return replace(fog, setting=replace(fog.setting, uncovered=()), uncovered=fog.uncovered | ground)


def _remembered(state: MapState, team: MapTeam, memory: TeamMemory | None = None) -> TeamMemory:
    memory, sight, names = memory or state.fog.memory(team.id), sight_of(state, team), state.layout.doors
    doors = doors_beside(state.layout, sight.ground)
    seen_open = {names[door] for door in doors if door in state.open_doors}
    open_doors = set(memory.open_doors).difference(names[door] for door in doors) | seen_open
    seen_unlocked = {names[door] for door in doors if not state.layout.walls[door].locked}
    remembers = state.fog.setting.mode == "sight" and not team.gm
    return TeamMemory(
        team.id,
        memory.ground | sight.ground if remembers else memory.ground,
        open_doors=tuple(sorted(open_doors)),
        locks=tuple(name for name in memory.locks if name not in seen_unlocked),
        pieces=tuple(piece.id for piece in state.pieces if piece.team != team.id and piece.id in sight.pieces),
        unseen_edits=still_unseen(memory.unseen_edits, state.layout.lattice, sight.ground) if remembers else (),
    )


def _is_news(old: TeamMemory, new: TeamMemory) -> bool:
    same_map = (old.ground, old.open_doors, old.unseen_edits) == (new.ground, new.open_doors, new.unseen_edits)
    return not (same_map and set(new.pieces) <= set(old.pieces))


def _sightings(state: MapState, memories: Sequence[TeamMemory]) -> Iterator[Event]:
    """One for each players' team, so that it does not tell what another team sees."""
    for team, memory in zip(state.teams, memories, strict=True):
        new = set(memory.pieces) - set(state.fog.memory(team.id).pieces)
        if new and not team.gm:
            names = tuple(sorted(piece.name for piece in state.pieces if piece.id in new))
            yield event(CameIntoView(names)).kept_for(audience_of(state, [team]))
