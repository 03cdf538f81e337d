"""Carries out the GM's changes."""

from dataclasses import dataclass
from math import dist

from msgspec.structs import replace

from engine.core.content.floor_plans import MAX_LIGHTS
from engine.core.errors import Refusal, require
from engine.core.game.events import Event, Facts, event
from engine.core.game.refusals import Refused
from engine.core.game.ui import Place
from engine.core.game.viewer import GM_ONLY
from engine.core.vision import changes, events
from engine.core.vision.exploring import let_pass, start_fight
from engine.core.vision.layout import MapWall
from engine.core.vision.masks import Mask
from engine.core.vision.refusals import FogRefused
from engine.core.vision.rooms import room_at
from engine.core.vision.state import Fog, MapState
from engine.core.vision.unseen_edits import still_unseen, with_lights_edited, with_walls_edited
from engine.core.vision.wall_edits import with_wall, without_wall


@dataclass(frozen=True)
class FogEdit:
    """The fog to store and the events to log. Call `look` afterwards."""

    fog: Fog
    events: tuple[Event, ...]
    # If they changed: all the walls, with the doors first, and the indexes of the open doors among them.
    walls: tuple[MapWall, ...] | None = None
    open_doors: tuple[int, ...] = ()
    # The waiting groups that joined the fight.
    joined: tuple[str, ...] = ()


def edit_fog(state: MapState, change: changes.FogChange) -> FogEdit:
    """The result of one of `FOG_CHANGES`. Only the GM reads about walls, doors and lights."""
    fog = state.fog
    match change:
        case changes.SetFog():
            dark = fog.setting.dark if change.dark is None else change.dark
            setting = replace(fog.setting, mode=change.mode or fog.setting.mode, dark=dark)
            if setting.mode != "sight":
                fog = _with_edits_shown(state, state.layout.lattice.everything())
            return FogEdit(replace(fog, setting=setting), (event(events.FogSet(setting.mode, dark)),))
        case changes.ShowGround():
            return FogEdit(_shown(state, change), _for_gm(events.GroundShown(change.uncover)))
        case changes.DrawWall():
            _check_on_map(state, change.a, change.b)
            walls = with_wall(state.layout, MapWall(change.a, change.b, change.kind))
            return _rebuilt(state, walls, _open_names(state), events.WallsEdited(change.kind))
        case changes.EraseWall():
            return _rebuilt(state, without_wall(state.layout, change.at), _open_names(state), events.WallsEdited(""))
        case changes.SetDoor():
            return _set_door(state, change)
        case changes.PutLight() | changes.RemoveLight():
            return FogEdit(_relit(state, change), _for_gm(events.LightsEdited()))
        case changes.PauseExploring():
            require(fog.exploring, FogRefused.not_exploring)
            return FogEdit(replace(fog, paused=change.paused), (event(events.ExploringPaused(change.paused)),))
        case changes.StartFight() | changes.LetPass():
            done = start_fight(state, change.groups) if isinstance(change, changes.StartFight) else let_pass(state)
            return FogEdit(done.fog, done.events, joined=done.joined)
    raise Refusal(Refused.no_such_change)


def _for_gm(facts: Facts) -> tuple[Event, ...]:
    return (event(facts).kept_for(GM_ONLY),)


def _check_on_map(state: MapState, *places: Place) -> None:
    lattice = state.layout.lattice
    width, height = lattice.columns * lattice.cell, lattice.rows * lattice.cell
    require(all(0 <= x <= width and 0 <= y <= height for x, y in places), FogRefused.off_the_map)


def _shown(state: MapState, change: changes.ShowGround) -> Fog:
    fog, lattice, places = state.fog, state.layout.lattice, change.places
    require(fog.on, FogRefused.fog_is_off)
    if change.shape == "brush":
        ground = lattice.stroke(places, max(change.radius, 0.71 * lattice.cell))
    elif change.shape == "rectangle":
        ground = lattice.rectangle(places[0], places[-1])
    else:
        _check_on_map(state, places[0])
        ground = room_at(state.layout, places[0])
    if change.uncover:
        fog = _with_edits_shown(state, ground)
        return replace(fog, uncovered=fog.uncovered | ground, covered=fog.covered - ground)
    return replace(
        fog,
        uncovered=fog.uncovered - ground,
        covered=fog.covered | ground if fog.setting.mode == "sight" else fog.covered,
        teams=tuple(replace(memory, ground=memory.ground - ground) for memory in fog.teams),
    )


def _with_edits_shown(state: MapState, ground: Mask) -> Fog:
    lattice, memories = state.layout.lattice, state.fog.teams
    teams = (replace(each, unseen_edits=still_unseen(each.unseen_edits, lattice, ground)) for each in memories)
    return replace(state.fog, teams=tuple(teams))


def _open_names(state: MapState) -> set[str]:
    return {state.layout.walls[door].name for door in state.open_doors}


def _rebuilt(state: MapState, walls: tuple[MapWall, ...], open_names: set[str], facts: Facts) -> FogEdit:
    doors = [wall for wall in walls if wall.kind == "door"]
    open_doors = tuple(index for index, door in enumerate(doors) if door.name in open_names)
    doors_first = (*doors, *(wall for wall in walls if wall.kind != "door"))
    return FogEdit(with_walls_edited(state, walls), _for_gm(facts), doors_first, open_doors)


def _set_door(state: MapState, change: changes.SetDoor) -> FogEdit:
    index = state.layout.door(change.door, secret_too=True)
    old = state.layout.walls[index]
    locked = old.locked and not change.open if change.locked is None else change.locked
    secret = old.secret and not change.open if change.secret is None else change.secret
    is_open = not (locked or secret) and (index in state.open_doors if change.open is None else change.open)
    walls = tuple(replace(old, locked=locked, secret=secret) if wall is old else wall for wall in state.layout.walls)
    open_names = _open_names(state) | {old.name} if is_open else _open_names(state) - {old.name}
    if not locked and state.fog.setting.mode != "sight":
        # Or those who once tried it would never try it again. By sight, they find out when they next see it.
        memories = state.fog.teams
        teams = (replace(each, locks=tuple(name for name in each.locks if name != old.name)) for each in memories)
        state = replace(state, fog=replace(state.fog, teams=tuple(teams)))
    return _rebuilt(state, walls, open_names, events.DoorSet(is_open, locked, secret))


def _relit(state: MapState, change: changes.PutLight | changes.RemoveLight) -> Fog:
    lights = list(state.fog.setting.lights)
    old_place = change.replaces if isinstance(change, changes.PutLight) else change.at
    if old_place:
        near = [light for light in lights if dist(light.at, old_place) <= state.layout.lattice.cell]
        require(near, FogRefused.no_such_light)
        lights.remove(min(near, key=lambda light: dist(light.at, old_place)))
    if isinstance(change, changes.PutLight):
        _check_on_map(state, change.light.at)
        require(len(lights) < MAX_LIGHTS, FogRefused.too_many_lights(MAX_LIGHTS))
        lights.append(change.light)
    return with_lights_edited(state, tuple(lights))
