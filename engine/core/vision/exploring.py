"""Exploring has no turn order. It passes into a fight when a waiting group is sighted, and back afterwards."""

from collections.abc import Iterable

from msgspec.structs import replace

from engine.core.errors import require
from engine.core.game.events import event
from engine.core.vision.events import ExploringResumed, FightStarted, LetPassed
from engine.core.vision.looking import Look, groups_in_sight
from engine.core.vision.refusals import FogRefused
from engine.core.vision.shares import Share
from engine.core.vision.state import Fog, FogSetting, MapState


def opening_fog(setting: FogSetting, groups: Iterable[str] = ()) -> Fog:
    """A new game's fog, in which these groups wait. A piece with no group is in the fight from the start."""
    return Fog(setting, exploring=setting.explores, waiting=tuple(dict.fromkeys(filter(None, groups))))


def check_exploring(share: Share) -> None:
    """Refuses a free move unless the viewer may make one now. The GM always may."""
    require(share.exploring, FogRefused.not_exploring)
    require(share.whole or not share.paused, FogRefused.paused)
    require(share.whole or not share.halted, FogRefused.halted)


def start_fight(state: MapState, groups: Iterable[str] = ()) -> Look:
    """These groups join, with all that are in sight or were sighted. During a fight, they join it."""
    fog, called = state.fog, set(groups)
    require(called <= set(fog.waiting), FogRefused.no_such_group)
    called.update(fog.sighted, groups_in_sight(state))
    require(called or (fog.exploring and _has_fighting_enemy(state)), FogRefused.nobody_sighted)
    waiting = tuple(group for group in fog.waiting if group not in called)
    return Look(
        replace(fog, exploring=False, paused=False, waiting=waiting, sighted=(), passed=()),
        events=(event(FightStarted()),) if fog.exploring else (),
        joined=tuple(group for group in fog.waiting if group in called),
    )


def let_pass(state: MapState) -> Look:
    """Exploring goes on in sight of the sighted groups."""
    fog = state.fog
    require(fog.sighted, FogRefused.nobody_sighted)
    return Look(replace(fog, sighted=(), passed=(*fog.passed, *fog.sighted)), (event(LetPassed()),))


def resume_exploring(state: MapState) -> Look | None:
    """Exploring goes on, if the scenario explores and no enemy is left in the fight."""
    fog = state.fog
    if fog.exploring or not fog.setting.explores or _has_fighting_enemy(state):
        return None
    return Look(replace(fog, exploring=True, exposed=()), (event(ExploringResumed()),))


def _has_fighting_enemy(state: MapState) -> bool:
    return len({piece.team for piece in state.pieces if piece.active and piece.group not in state.fog.waiting}) > 1
