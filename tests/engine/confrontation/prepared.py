"""Battles that start at deployment, on a table of 120 by 60 with a zone 25 deep at each end."""

import msgspec

from engine.confrontation.game import GAME
from engine.confrontation.model import commands
from engine.confrontation.model.content import Scenario
from engine.core.dice.sources import ScriptedDice
from tests.engine.confrontation.kit import BOW, TROOPER, Game, box


def troop(name, *abilities, at=None, count=1, serves="", **more):
    written = [{"name": each} if isinstance(each, str) else {"name": each[0], "value": each[1]} for each in abilities]
    profile = {"id": name, "name": name, **TROOPER, "abilities": written, **more}
    return {"name": "", "profile": profile, "count": count, "at": at, "serves": serves}


def gun(name="gun", kind="light", zone=False, **more):
    weapon = {"name": "shot", "strength": 9, "ranges": [30, 60, 100], "artillery": kind, "zone": zone}
    return troop(name, **{"weapon": weapon, "structure": 6, "size": "large", "cost": 40} | more)


def scenario(red, blue, **more):
    armies = [
        {"id": name, "name": name.title(), "troops": troops, "zone": box(left, 0, left + 25, 60)}
        for name, troops, left in (("red", red, 0), ("blue", blue, 95))
    ]
    return msgspec.convert({"id": "prepared", "title": "Prepared", "blurb": "", "armies": armies, **more}, Scenario)


def with_everything(**more):
    red = [
        gun("mortar", "heavy", zone=True, move=0, at=(12, 30)),
        troop("loader", "minelayer", count=2, serves="mortar", aim=3),
        troop("ranger", "scout", "harassment", count=2, at=(20, 10), **BOW),
        troop("captain", ("sapper", 2), character=True, at=(15, 48), **BOW),
    ]
    blue = [
        gun("ballista", at=(108, 30)),
        troop("winder", count=2, serves="ballista", aim=3),
        troop("stalker", "scout", ("infiltration", 10), count=2, at=(100, 12)),
        troop("seer", "consciousness", "assault-fire", ("infiltration", 15), count=2, at=(100, 48), **BOW),
    ]
    return scenario(red, blue, **more)


class Prepared(Game):
    def __init__(self, red, blue, **more):
        super().__init__()
        self.scenario = scenario(red, blue, **more)
        self.state = GAME.rules.start(self.scenario, self.scenario.options, ScriptedDice(())).state

    def put(self, name, x, y):
        return self.do(commands.Place(figure=name, to=f"{x},{y}"))

    def deploy(self, army, *faces):
        return self.do(commands.Deploy(army=army), *faces)
