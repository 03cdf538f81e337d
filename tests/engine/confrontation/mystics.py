"""Magicians and priests for the tests."""

from engine.confrontation.model import commands
from tests.engine.confrontation.kit import Game, blue, red

BOLT = {"id": "it", "name": "Bolt", "difficulty": 8, "range": 30, "effects": [{"does": "damage", "amount": 5}]}
ALL = ["air", "earth", "water", "fire", "light", "darkness"]


def magician(power=4, rank="adept", elements=ALL, **spell):
    return {
        "magic": {"power": power, "rank": rank, "elements": elements, "spells": [{**BOLT, "cost": ["fire"], **spell}]}
    }


def priest(rank="zealot", war_monk=False, **miracle):
    aspects = {"creation": 2, "alteration": 1, "destruction": 1}
    return {
        "faith": {
            "rank": rank,
            "aura": 10,
            "war_monk": war_monk,
            **aspects,
            "miracles": [{**BOLT, "fervour": 2, **miracle}],
        }
    }


def cast(target="b", **more):
    return commands.Cast(figure="a", spell="it", target=target, **more)


def call(target="b", **more):
    return commands.Call(figure="a", miracle="it", target=target, **more)


def casting(*others, gems=("fire",) * 3, caster=(), **spell):
    return Game(red("a", 50, 50, gems=gems, **magician(**spell), **dict(caster)), blue("b", 70, 50), *others).turn("a")


def calling(*others, faith=4, caller=(), **miracle):
    return Game(
        red("a", 50, 50, held_faith=faith, **priest(**miracle), **dict(caller)), blue("b", 70, 50), *others
    ).turn("a")
