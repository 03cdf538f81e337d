"""What may be done while exploring, and the commands that end it."""

from engine.api import FogRefused, Late, let_pass, require, start_fight
from engine.confrontation.messages.fog import RefusedExploring
from engine.confrontation.model import commands
from engine.confrontation.model.state import Battle
from engine.confrontation.rules import victory
from engine.confrontation.rules.fog import looking
from engine.confrontation.rules.play import Play
from engine.confrontation.rules.vision import maps

_OPEN = (
    commands.Move,
    commands.Face,
    commands.UseDoor,
    commands.MeetExplorers,
    commands.StopExploring,
    commands.TakeGems,
)


def check_open(battle: Battle, command: commands.Stamped) -> None:
    require(battle.stage != "explore" or isinstance(command, _OPEN), RefusedExploring.needs_a_fight)


def check_meet(battle: Battle, command: commands.MeetExplorers) -> None:
    if not (battle.is_halted and command.army == battle.defender):
        raise Late(FogRefused.nobody_sighted)


def meet(play: Play, command: commands.MeetExplorers) -> None:
    state = maps.map_state(play.state)
    looking.take(play, start_fight(state) if command.fight else let_pass(state))


def check_stop(battle: Battle, command: commands.StopExploring) -> None:
    require(battle.stage == "explore" and command.army != battle.defender, FogRefused.not_exploring)
    require(not battle.is_halted, FogRefused.halted)
    require(not battle.fog.paused, FogRefused.paused)


def stop(play: Play, _command: commands.StopExploring) -> None:
    victory.conclude(play)
