"""Condition markers, which may run out."""

from collections.abc import Iterable
from functools import partial

from msgspec.structs import replace

from engine.api import event, require
from engine.open.messages.refusals import Refused
from engine.open.model import events
from engine.open.model.commands import tokens as commands
from engine.open.model.tokens import MAX_MARKERS, Marker, Token
from engine.open.rules import sight
from engine.open.rules.play import Play, same_name, tidy


def put(play: Play, command: commands.PutMarker) -> None:
    marker = Marker(tidy(command.name), command.icon, command.turns)
    tokens = [replace(t, markers=(*_without(t, marker.name), marker)) for t in play.selected(command.tokens)]
    require(all(len(token.markers) <= MAX_MARKERS for token in tokens), Refused.too_many_markers(MAX_MARKERS))
    play.put(tokens)
    play.tell([t.id for t in tokens], partial(events.MarkerSet, marker=marker.name, on=True, turns=marker.turns))


def remove(play: Play, command: commands.RemoveMarker) -> None:
    marked = [t for t in play.selected(command.tokens) if _without(t, command.name) != t.markers]
    play.put(replace(token, markers=_without(token, command.name)) for token in marked)
    play.tell([token.id for token in marked], partial(events.MarkerSet, marker=tidy(command.name), on=False))


def run_down(play: Play, tokens: Iterable[Token]) -> None:
    """These tokens have each had a turn."""
    changed = []
    for token in tokens:
        if not any(marker.turns for marker in token.markers):
            continue
        for marker in token.markers:
            if marker.turns == 1:
                play.log(
                    event(events.MarkerRanOut(token.name, marker.name)).kept_for(sight.audience(play.state, token))
                )
        left = (replace(marker, turns=max(marker.turns - 1, 0)) for marker in token.markers if marker.turns != 1)
        changed.append(replace(token, markers=tuple(left)))
    if changed:
        play.put(changed)


def _without(token: Token, name: str) -> tuple[Marker, ...]:
    return tuple(marker for marker in token.markers if not same_name(marker.name, name))
