"""Charging an ability, and Channeling until it goes off."""

from msgspec.structs import replace

from engine.api import Event, Modifier, RollSpec, Words, event
from engine.tactics.messages.refusals import BadTarget
from engine.tactics.messages.terms import Purpose, Reason
from engine.tactics.model.events import ChargingBegan, Fizzled, Released
from engine.tactics.model.hooks import Roll
from engine.tactics.model.state import Battle, Channel, Clash, Shot, Unit
from engine.tactics.rules import clash, dice, fog_map, sighting, targeting
from engine.tactics.rules.play import Play
from engine.tactics.rules.unit_traits import Use, traits_of

DIE = 6


def roll(battle: Battle, use: Use) -> RollSpec:
    """For the turns until it goes off."""
    return traits_of(battle, use.user, use).shape(Roll.CHANNELING, RollSpec(Purpose.channeling, 1, DIE))


def begin(play: Play, use: Use, target: str) -> None:
    battle, unit = play.state, use.user
    rolled = play.roll(roll(battle, use), unit.clan, secret=not fog_map.is_public(battle, unit.id), piece=unit.id)
    spec = rolled.spec
    turns = max(1, dice.amount_of(rolled))
    clash.face(play, unit.id, target)
    play.update(unit.id, channel=Channel(use.technique, target, turns, use.risky))
    aimed_at = battle.find(target)
    own_turns = battle.options.channeling == "own"
    terms = (Modifier(Reason.rolled, rolled.score), *spec.modifiers) if spec.modifiers else ()

    def told(names: tuple[str, ...]) -> Event:
        return event(
            ChargingBegan(unit.name, use.technique.name, "".join(names), turns, own_turns), rolled.faces, terms
        )

    play.log_clash(Clash(0, unit.id, use.technique, (Shot(aimed_at.id),) if aimed_at else ()), told)


def count_turn(play: Play, ended: str) -> None:
    """The turn in which the Charging began does not count."""
    for unit in play.state.units:
        if unit.channel and (unit.id == ended or play.state.options.channeling == "all"):
            turns = unit.channel.turns if unit.channel.fresh else unit.channel.turns - 1
            play.update(unit.id, channel=replace(unit.channel, turns=turns, fresh=False))


def due(battle: Battle) -> Unit | None:
    """A unit whose charged ability goes off now."""
    return next((unit for unit in battle.units if unit.channel and unit.channel.turns <= 0), None)


def release(play: Play, unit: Unit) -> None:
    channel = unit.channel
    assert channel is not None
    play.update(unit.id, channel=None)
    if reason := _why_lost(play.state, unit, channel):
        # The reason would tell where its target has gone.
        unseen = play.state.find(channel.target) and not fog_map.is_public(play.state, channel.target)
        play.log_about(unit.id, Fizzled(unit.name, channel.ability.name, "" if unseen else reason))
        return
    aimed = clash.aimed(play.state, Use(unit, channel.ability, risky=channel.risky, charged=True), channel.target)
    aimed = sighting.expose(play, aimed)
    who = play[aimed.user].name
    play.log_clash(aimed, lambda targets: event(Released(who, channel.ability.name, targets)))
    clash.begin(play, aimed, channel.target)


def _why_lost(battle: Battle, unit: Unit, channel: Channel) -> Words:
    target = battle.find(channel.target)
    if target and not target.standing and channel.ability.affects != "fallen":
        return BadTarget.already_down(target.name)
    return targeting.why_out_of_reach(battle, unit, channel.ability, targeting.aimed_tile(battle, channel.target))
