"""A small scenario under fog: three rooms in a row, each 30 cm square.

+---------+---------+---------+
|  Ann    D  rats   D  ogre   |     D: a door, from 12.5 to 17.5 cm down
|  Bo     |         S         |     S: a secret door, from 22.5 to 27.5
+---------+---------+---------+
"""

import msgspec

from engine.confrontation.game import GAME
from engine.confrontation.model import commands
from engine.confrontation.model.content import Scenario
from engine.confrontation.model.state import Turn
from engine.core.dice.sources import SeededDice
from engine.core.game.viewer import Viewer
from tests.engine.confrontation.kit import BOW, TROOPER, Game, box

RED, BLUE = Viewer(("red",)), Viewer(("blue",))
FIRST_DOOR, SECOND_DOOR, SECRET_DOOR = "30,15", "60,15", "60,25"


def troop(name, x, y, profile=(), **more):
    return {"name": "", "profile": {"id": name.lower(), "name": name, **TROOPER, **dict(profile)}, "at": (x, y), **more}


def wall(x, top, bottom, **more):
    return {"a": (x, top), "b": (x, bottom), **more}


def rooms(**first_door):
    first = [wall(30, 0, 12.5), wall(30, 12.5, 17.5, door=True, **first_door), wall(30, 17.5, 30)]
    second = [wall(60, 0, 12.5), wall(60, 12.5, 17.5, door=True), wall(60, 17.5, 22.5)]
    return [*first, *second, wall(60, 22.5, 27.5, door=True, secret=True), wall(60, 27.5, 30)]


HERO = {"character": True}
BOLT = {"id": "bolt", "name": "Bolt", "cost": ["fire"], "difficulty": 4, "range": 60, "target": "friend"}
MAGICIAN = HERO | {"magic": {"rank": "initiate", "power": 3, "elements": ["fire", "air"], "spells": [BOLT]}}
OFFICER = HERO | {"abilities": [{"name": "authority"}]}
PARTY = (troop("Ann", 10, 15, HERO | BOW), troop("Bo", 10, 25, HERO))
RATS, OGRE = troop("Rat", 45, 15, count=2, group="Rats"), troop("Ogre", 80, 15, HERO, group="Lair")


def scenario(reds=PARTY, blues=(RATS, OGRE), walls=None, terrain=(), **fog):
    armies = [
        {"id": "red", "name": "Red", "troops": reds, "zone": box(0, 0, 28, 30)},
        {"id": "blue", "name": "Blue", "troops": blues, "zone": box(62, 0, 90, 30)},
    ]
    ground = {"width": 90, "depth": 30, "walls": rooms() if walls is None else walls, "terrain": terrain}
    raw = {"id": "cellars", "title": "Cellars", "blurb": "", "armies": armies, "ground": ground}
    return msgspec.convert({**raw, "fog": {"mode": "sight", "explores": True, **fog}}, Scenario)


def duel(**more):
    """With no groups and no exploring."""
    return scenario(**{"blues": (troop("Rat", 75, 15, count=2), troop("Ogre", 85, 25, HERO)), **more}, explores=False)


class Fogged(Game):
    """Both armies have deployed. Figures are found by the start of their names."""

    def __init__(self, played=None, *faces):
        super().__init__()
        played = played or scenario()
        self.state = GAME.rules.start(played, played.options, SeededDice(b"fog")).state
        for army in ("red", "blue"):
            if any(figure.army == army and figure.fate == "placing" for figure in self.state.figures):
                self.do(commands.Deploy(army=army), *(faces if army == "blue" else ()))

    def __getitem__(self, name):
        return next(figure for figure in self.state.figures if figure.name.startswith(name))

    def seen(self, viewer=RED):
        return GAME.rules.view(self.state, viewer)

    def names(self, viewer=RED):
        return sorted(figure.profile.name for figure in self.seen(viewer).battle.figures)

    def go(self, name, x, y, pace="walk", by=RED):
        return self.do(commands.Move(figure=self[name].id, to=f"{x},{y}", pace=pace), by=by)

    def door(self, name, at, by=RED):
        return self.do(commands.UseDoor(figure=self[name].id, at=at), by=by)

    def acting(self, name):
        """In a fight, it is this figure's turn, and each army has a card to come."""
        figure = self[name]
        last = {each.army: each.card for each in self.state.figures if each.card != figure.card}
        self.piles([last.get("red", figure.card)], [last.get("blue", figure.card)])
        return self.set(lead=figure.army, turn=Turn((figure.card,)), decisions=(), tactician="red", open=())
