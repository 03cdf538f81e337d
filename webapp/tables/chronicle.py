"""Keeps a table's chronicle up to date. It is worked out from each step, so no handler has to write to it."""

from collections.abc import Sequence

from msgspec.structs import replace

from engine.core.contract import Game
from engine.core.errors import require
from engine.core.game.events import Event
from engine.core.game.party import Rewarded
from engine.core.game.status import Status
from engine.core.messages import _
from webapp.tables.events import FightShown
from webapp.tables.parts.chronicle import Chronicle, Played, Reward
from webapp.tables.scene_list import played_kind
from webapp.tables.table import Table

MAX_PLAYED = 5000
_FULL = _("The chronicle holds at most {limit} scenes and fights. Take some out of it first.", limit=MAX_PLAYED)


def after_step(table: Table, game: Game, status: Status, events: Sequence[Event], seq: int, at: int) -> Table:
    """A step of the pipeline. `game` and the public `status` are those after the step."""
    shown = _shown(table, game, status, seq, at)
    if shown and any(facts and facts.resumed for facts in (each.read(FightShown) for each in events)):
        shown = replace(shown, resumed=True)
    played = _with_shown(table.chronicle.played, shown, status, seq)
    told = (each.read(Rewarded) for each in events if each.audience is None)
    if rewards := tuple(Reward(facts.who, facts.reward) for facts in told if facts):
        played = _with_rewards(played, rewards, seq, at)
    if played is table.chronicle.played:
        return table
    require(len(played) <= MAX_PLAYED, _FULL)
    return replace(table, chronicle=Chronicle(played))


def as_at(now: Table, then: Table) -> Chronicle:
    """For going back. What was shown stays listed, but its results and rewards are as they were."""
    earlier = {each.id: each for each in then.chronicle.played}

    def gone_back(entry: Played) -> Played:
        if old := earlier.get(entry.id):
            return replace(entry, result=old.result, rewards=old.rewards, undone=old.undone)
        return replace(entry, result="", rewards=(), undone=entry.kind in ("fight", "open", "interlude"))

    return Chronicle(tuple(map(gone_back, now.chronicle.played)))


def without(table: Table, entry_id: int) -> Table:
    played = table.chronicle.played
    kept = (replace(each, struck=True) if each.id == entry_id else each for each in played)
    return replace(table, chronicle=Chronicle(tuple(each for each in kept if not (each.struck and each.last))))


def news_since(table: Table, seq: int) -> list[Played]:
    """What was played after this step. What is on the screen now is no news until it has a result or a reward."""
    listed = (each for each in table.chronicle.played if not (each.struck or each.undone))
    return [each for each in listed if each.changed > seq or (each.id > seq and each.last)]


def _with_shown(played: tuple[Played, ...], shown: Played | None, status: Status, seq: int) -> tuple[Played, ...]:
    latest = played[-1] if played else None
    # A fight is listed once it has begun.
    is_unbegun = shown is not None and shown.kind == "fight" and status.preparing
    if latest and shown and _is_same(latest, shown):
        changed = seq if shown.result != latest.result else latest.changed
        current = replace(latest, title=shown.title, result=shown.result, changed=changed, last=0, undone=is_unbegun)
        return played if current == latest else (*played[:-1], current)
    if latest and not latest.last:
        played = played[:-1] if latest.struck else (*played[:-1], replace(latest, last=seq - 1))
    if shown is None or is_unbegun:
        return played
    is_seen_again = shown.result and any(each.result and _is_same(each, shown) for each in played)
    return played if is_seen_again else (*played, shown)


def _with_rewards(played: tuple[Played, ...], rewards: tuple[Reward, ...], seq: int, at: int) -> tuple[Played, ...]:
    """Under the latest entry, or in an interlude if that one does not count."""
    if played and not (played[-1].struck or played[-1].undone):
        return (*played[:-1], replace(played[-1], rewards=played[-1].rewards + rewards, changed=seq))
    interlude = Played(seq, at, "interlude", last=seq, rewards=rewards, changed=seq)
    # What is still being shown must stay the latest, or it would be listed a second time.
    place = len(played) - 1 if played and not played[-1].last else len(played)
    return (*played[:place], interlude, *played[place:])


def _is_same(one: Played, other: Played) -> bool:
    return (one.kind, one.scene, one.first) == (other.kind, other.scene, other.first)


def _shown(table: Table, game: Game, status: Status, seq: int, at: int) -> Played | None:
    scene, fight = table.scene, table.fight
    if table.in_play:
        prepared = table.scenes.find(fight.scene_id)
        title = prepared.title if prepared else status.title
        entry = Played(seq, at, played_kind(game), title, fight.scene_id, fight.began, result=status.result)
        return replace(entry, changed=seq if status.result else 0) if fight.exists else None
    prepared = table.scenes.find(scene.id)
    # While a fight's text is being read, it has yet to be listed.
    if not scene.id or (prepared and prepared.is_played):
        return None
    return Played(seq, at, "map" if scene.is_map else "picture", scene.title, scene.id, scene.since)
