"""Character scenes between conflicts: asking for one, joining it, and opening and closing it."""

from msgspec.structs import replace

from engine.anima.messages.refusals import Refused
from engine.anima.model import events
from engine.anima.model import party_commands as c
from engine.anima.model.party import CharacterScene
from engine.anima.model.state import Conflict
from engine.anima.rules.party import benefits, records, sheets
from engine.anima.rules.play import Play
from engine.api import Late, _, require

MAX_ASKED = 20


def ask(play: Play, command: c.AskForScene) -> None:
    character, scenes = sheets.finished(play.state, command.seat), play.state.party.scenes
    require(len(scenes) < MAX_ASKED, _("At most {limit} scenes can wait for the GM.", limit=MAX_ASKED))
    scene = CharacterScene(play.next_id(), command.text.strip(), (character.id,))
    records.update_party(play, scenes=(*scenes, scene))
    play.log(events.SceneAsked(character.name, scene.text))


def join(play: Play, command: c.JoinScene) -> None:
    """One that is only asked for goes when the last of its cast leaves it."""
    character, scene = sheets.finished(play.state, command.seat), _find(play.state, command.scene)
    if (character.id in scene.cast) == command.joined:
        raise Late(_("That has been done already."))
    others = tuple(seat for seat in scene.cast if seat != character.id)
    scene = replace(scene, cast=(*others, character.id) if command.joined else others)
    _store(play, scene.id, scene if scene.open or scene.cast else None)
    play.log(events.SceneJoined(character.name, command.joined))


def open_scene(play: Play, command: c.OpenScene) -> None:
    conflict = play.state
    require(conflict.phase != "play", Refused.scene_in_conflict)
    if conflict.party.open_scene:
        raise Late(_("A character scene is open. Close it first."))
    if command.scene:
        scene = replace(_find(conflict, command.scene), open=True)
    else:
        everyone = tuple(character.id for character in records.active(conflict))
        scene = CharacterScene(play.next_id(), command.text.strip(), everyone, open=True)
    records.lapse_benefits(play)
    waiting = (other for other in conflict.party.scenes if other.id != scene.id)
    records.update_party(play, scenes=(scene, *waiting))
    if conflict.phase == "over":
        play.set(scene=scene.text)
    play.log(events.SceneCalled(scene.text))


def close(play: Play, command: c.CloseScene) -> None:
    scene = _find(play.state, command.scene)
    play.log(events.SceneClosed(scene.open))
    _end(play, scene)


def call(play: Play, text: str) -> None:
    """A scene for the whole party, opened and closed at once."""
    require(play.state.phase == "play" or not play.state.decisions, Refused.scene_unfinished)
    open_scene(play, c.OpenScene(text=text))
    _end(play, play.state.party.scenes[0])


def _end(play: Play, scene: CharacterScene) -> None:
    _store(play, scene.id, None)
    if not scene.open:
        return
    for character in records.current(play.state):
        if character.id in scene.cast or not play.state.options.scene_cast_only:
            benefits.offer(play, character)


def _find(conflict: Conflict, scene_id: int) -> CharacterScene:
    for scene in conflict.party.scenes:
        if scene.id == scene_id:
            return scene
    raise Late(_("That scene is over, or was withdrawn."))


def _store(play: Play, scene_id: int, new: CharacterScene | None) -> None:
    scenes = (new if scene.id == scene_id else scene for scene in play.state.party.scenes)
    records.update_party(play, scenes=tuple(filter(None, scenes)))
