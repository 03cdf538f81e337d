"""A gate to Beyond. The rules only count its rounds: the GM says what it allows."""

from engine.anima.model import events
from engine.anima.rules.play import Play


def open_for(play: Play, rounds: int) -> None:
    """This round is the first. Before round 1, that one is."""
    until = max(1, play.state.round) + rounds - 1
    if rounds > 0 and until > play.state.gate_until:
        play.set(gate_until=until)
        play.log(events.GateChanged(until))


def close_if_due(play: Play) -> None:
    if 0 < play.state.gate_until < play.state.round:
        play.set(gate_until=0)
        play.log(events.GateChanged(0))
