"""Charging an ability, and Channeling until it goes off."""

from msgspec.structs import replace

from engine.core.errors import require
from engine.core.game.events import Event
from engine.core.game.offers import why_not
from engine.tactics.model.content import Technique
from engine.tactics.model.state import Battle, Channel, Play, Unit
from engine.tactics.rules import clash, targeting

DIE = 6


def begin(play: Play, unit_id: str, ability: Technique, target: str, risky: bool) -> None:
    unit, aimed_at = play[unit_id], play.state.find(target)
    faces = play.dice.roll(1, DIE, roller=unit.clan, purpose="channeling")
    clash.face(play, unit_id, target)
    play.update(unit_id, channel=Channel(ability, target, faces[0], risky))
    facts = {"who": unit.name, "ability": ability.name, "target": aimed_at.name if aimed_at else "", "turns": faces[0]}
    play.log(Event("charging", "charging", {**facts, "own": play.state.options.channeling == "own"}, faces))


def count_turn(play: Play, ended: str) -> None:
    """The turn in which the Charging began does not count."""
    for unit in play.state.units:
        if unit.channel and (unit.id == ended or play.state.options.channeling == "all"):
            play.update(
                unit.id, channel=replace(unit.channel, turns=unit.channel.turns - (not unit.channel.fresh), fresh=False)
            )


def due(battle: Battle) -> Unit | None:
    return next((unit for unit in battle.units if unit.channel and unit.channel.turns <= 0), None)


def _check_target(battle: Battle, unit: Unit, channel: Channel) -> None:
    if (target := battle.find(channel.target)) and channel.ability.affects != "fallen":
        require(target.standing, f"{target.name} is already knocked out.")
    targeting.check_reach(battle, unit, channel.ability, targeting.aimed_tile(battle, channel.target))


def release(play: Play, unit: Unit) -> None:
    channel = unit.channel
    assert channel is not None
    play.update(unit.id, channel=None)
    if reason := why_not(_check_target, play.state, unit, channel):
        play.tell("fizzled", "charging", unit.id, ability=channel.ability.name, reason=reason)
        return
    aimed = clash.aimed(play.state, unit, channel.ability, channel.target, risky=channel.risky, charged=True)
    names = [play[shot.target].name for shot in aimed.shots]
    play.tell("released", "charging", unit.id, ability=channel.ability.name, targets=names)
    clash.begin(play, aimed, channel.target)
