"""A plain opponent: it shoots and casts when it can, charges what it can reach, and otherwise advances."""

from collections.abc import Sequence
from random import Random

from msgspec.structs import replace

from engine.confrontation import commands as c
from engine.confrontation import fear, hints, invocations, movement
from engine.confrontation.geometry import name_of
from engine.confrontation.state import Battle, Figure
from engine.core.data import Command
from engine.core.offers import Offer, why_not

_NERVE = 0.4


def choose(battle: Battle, offers: Sequence[Offer], rng: Random) -> Command:
    """The first offer, which answers a question by its default or ends the turn, unless another is worth more."""
    worths = [(_worth(battle, offer.command), offer.command) for offer in offers]
    best = max(worth for worth, _ in worths)
    if best <= 0:
        return next((o.command for o in offers if not isinstance(o.command, c.HandOver)), offers[0].command)
    command = rng.choice([command for worth, command in worths if worth == best])
    return _hurried(battle, command) if isinstance(command, c.Move) else command


def _worth(battle: Battle, command: Command) -> int:
    if not isinstance(command, c.Fire | c.Cast | c.Call | c.Assault | c.Move):
        return 0
    me = battle.figure(command.figure)
    if isinstance(command, c.Move):
        return int((command.to != name_of(me.at) or not battle.measured) and "fire" not in me.deeds)
    target = battle.figure(command.target)
    if isinstance(command, c.Fire):
        return 4 * (not target.profile.scenery)
    if isinstance(command, c.Assault):
        near = me.gap(target) <= movement.limit(battle, me, command.how)
        willing = near and not me.profile.magic and fear.chance(battle, me, fear.to_face(me, [target])) >= _NERVE
        return (2 + (command.how == "charge")) * willing
    return 5 * _is_useful(me, command.spell if isinstance(command, c.Cast) else command.miracle, target)


def _is_useful(user: Figure, invocation_id: str, target: Figure) -> bool:
    known = next(known for known in invocations.known_to(user) if known.id == invocation_id)
    needs = {"heal": bool(target.wound), "rally": target.routed, "move": target.army != user.army}
    return invocations.in_range(user, known, target) and any(needs.get(effect.does, True) for effect in known.effects)


def _hurried(battle: Battle, walk: c.Move) -> c.Move:
    me = battle.figure(walk.figure)
    busy = walk.pace != "walk" or me.profile.weapon or invocations.known_to(me)
    pace = walk.pace if busy else "run"
    further = replace(walk, pace=pace, to=name_of(hints.advance(battle, me, pace)))
    return walk if why_not(movement.check_move, battle, further) else further
