"""Selenite: the verb `roll_for_the_moon`."""

from msgspec.structs import replace

from engine.api import (
    Outcome,
    RollSpec,
)
from engine.confrontation.messages.abilities import Did
from engine.confrontation.model.basics import Ability
from engine.confrontation.model.figures import Figure
from engine.confrontation.rules.abilities import boons
from engine.confrontation.rules.play import Play

_ABILITIES_ON_A_SIX = ("born-killer", "possessed")


def roll_for_the_moon(play: Play, figure: Figure, outcome: Outcome) -> None:
    battle, name, magic = play.state, outcome.held.name, figure.profile.magic
    if magic and "water" not in magic.elements:
        play.update(
            figure.id, profile=replace(figure.profile, magic=replace(magic, elements=(*magic.elements, "water")))
        )
    rolled = play.roll(RollSpec(name, keep="highest"), figure.army, secret=figure.veiled, piece=figure.id)
    total = rolled.total or 0
    play.log_ability(figure, name, Did.nothing if total <= 2 else "", rolled.faces)
    if total in (3, 4):
        boons.offer(play, figure, name, [boons.of_conditions(battle, "moon-quickness")])
    elif total == 5:
        boons.offer(play, figure, name, [boons.of_conditions(battle, "moon-courage", "moon-discipline")])
    elif total >= 6:
        boons.offer(play, figure, name, [boons.of_abilities(battle, Ability(each)) for each in _ABILITIES_ON_A_SIX])
        raised = ("moon-power", "moon-discipline") if magic else ("moon-discipline",)
        boons.offer(play, figure, name, [boons.of_conditions(battle, each) for each in raised])
