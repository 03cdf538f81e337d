"""Pings, rulers and drags: passed on to the others at the map, and never stored."""

from typing import Annotated, Literal

from msgspec import Meta

from engine.core.data import Data, Reference
from webapp.tables import fog
from webapp.tables.access import Participant
from webapp.tables.commands.journal import SentPoint
from webapp.tables.live_table import LiveTable


class Gesture(Data, frozen=True):
    kind: Literal["ping", "ruler", "drag"]
    # With none, the ruler or the drag has ended.
    points: Annotated[tuple[SentPoint, ...], Meta(max_length=64)]
    piece: Reference = ""
    # Those that are dragged along with it.
    others: Annotated[tuple[Reference, ...], Meta(max_length=500)] = ()


def as_seen(live: LiveTable, gesture: Gesture, sender: Participant, receiver: Participant) -> dict[str, object] | None:
    game, table = live.game, live.table
    both = (sender.viewer, receiver.viewer)
    on_the_scene = gesture.kind == "ping" and all(map(table.shows_map_scene_to, both))
    on_the_game = game.ui.mapped and not any(map(table.hides_game_from, both))
    if sender.watches or not (on_the_scene or on_the_game):
        return None
    if on_the_game and _is_in_fog(live, gesture, sender, receiver):
        return None
    seen: dict[str, object] = {
        "kind": gesture.kind,
        "points": gesture.points,
        "name": str(sender.name),
        "label": "",
        "piece": "",
    }
    if gesture.kind == "drag":
        # A drag is shown only to those who can see the piece, or it would tell where a hidden one is.
        owners = game.rules.owners(live.view(receiver.viewer))
        in_sight = (piece for piece in (gesture.piece, *gesture.others) if piece in owners)
        shown = [piece for piece in in_sight if sender.viewer.controls(owners[piece])]
        if receiver == sender or gesture.piece not in shown or _may_be_planning(live, owners[gesture.piece]):
            return None
        return seen | {"piece": gesture.piece, "others": shown[1:]}
    if gesture.kind == "ruler" and gesture.points:
        start, end = gesture.points[0], gesture.points[-1]
        label = game.ui.measure(live.view(receiver.viewer), (start[0], start[1]), (end[0], end[1]))
        return seen | {"label": str(label)} if label else None
    return seen


def _may_be_planning(live: LiveTable, seat: str) -> bool:
    """By post, a drag out of turn is part of a secret plan."""
    is_by_post = live.game.rules.is_by_post(live.table.game)
    return bool(is_by_post) and all(wait.seat != seat for wait in live.status.waiting)


def _is_in_fog(live: LiveTable, gesture: Gesture, sender: Participant, receiver: Participant) -> bool:
    """Someone who sees more could be pointing at what the receiver cannot see, or measuring from it."""
    share = fog.hiding_share(live.game, live.view(receiver.viewer))
    if share is None or share == fog.share_in(live.game, live.view(sender.viewer)):
        return False
    may_show = share.knows if gesture.kind == "ping" else share.sees
    return not all(may_show((point[0], point[1])) for point in gesture.points)
