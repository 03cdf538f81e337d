"""Sets up a battle from a drawing, and plays it with scripted dice.

A cell is an optional height, then `.` open, `~` rough, `#` impassable, or a unit and its facing (`^ > v <`).
A, B and C are of the clan "home"; X, Y and Z of "away"; P of "third"; Q of "fourth".
"""

import re

from msgspec.structs import astuple, replace

from engine.core.dice.sources import ScriptedDice
from engine.core.game.viewer import GM
from engine.core.messages import worded
from engine.core.vision.state import FogSetting
from engine.tactics.game import GAME
from engine.tactics.model import commands as c
from engine.tactics.model.content import Roster, Scenario, Sheet, Technique
from engine.tactics.model.grid import Door, Grid
from engine.tactics.model.options import Options
from engine.tactics.model.state import TimedCondition
from engine.tactics.rules import movement
from engine.tactics.rules.contract import RULES
from tests.engine.scripted import Scripted

CLANS = {"home": "ABC", "away": "XYZ", "third": "P", "fourth": "Q"}
FACINGS = {"^": "north", ">": "east", "v": "south", "<": "west"}
SWORD = Technique("sword", "Sword", melee=True, dice=2)
BOW = Technique("bow", "Bow", least=2, most=5, dice=2)
# To Hit rolls that succeed and fail against any chance from 1 to 99.
HIT, MISS = 1, 100
# Initiative rolls that put "home" first.
HOME_FIRST = (10, 1)


def spell(**fields):
    return Technique(**{"id": "spell", "name": "Spell", "most": 4, "column": "minor", **fields})


def cells(drawing):
    rows = [row.split() for row in re.split(r"\n|/", drawing) if row.strip()]
    return [[re.fullmatch(r"(\d?)([.~#A-Z]?)(.?)", cell).groups() for cell in row] for row in rows]


class Game(Scripted):
    """Units have 30 HP, Move 3, Jump 1, Accuracy 80 and a 2d6 sword, unless given fields such as `a={"jump": 2}`."""

    game = GAME

    def __init__(
        self, drawing, *, initiative=HOME_FIRST, tier=1, teams=(1, 2, 3, 4), options=None,
        walls=(), doors=(), hold=None, round_limit=30, windows=(), fog=None, gm=(), **sheets,
    ):  # fmt: skip
        super().__init__()
        rows = cells(drawing)
        heights = tuple("".join(height or "0" for height, _, _ in row) for row in rows)
        kinds = tuple("".join(what if what in ("~", "#") else "." for _, what, _ in row) for row in rows)
        placed = {what: ((x, y), face) for y, row in enumerate(rows) for x, (_, what, face) in enumerate(row) if face}
        clans = []
        for (clan, letters), team in zip(CLANS.items(), teams, strict=False):
            units = tuple(
                _sheet(name, placed[name][0], sheets.get(name.lower(), {})) for name in letters if name in placed
            )
            zone = tuple((x, y) for x in {unit.start[0] for unit in units} for y in range(len(rows)))
            clans += [Roster(clan, clan.title(), team, tier, zone, "north", units, gm=clan in gm)] if units else []
        scenario = Scenario(
            "test",
            "A test",
            "",
            Grid(heights, kinds, walls, tuple(Door(*astuple(door)) for door in doors), windows),
            tuple(clans),
            hold,
            round_limit,
            fog=fog or FogSetting(),
        )
        self.state = RULES.start(scenario, options or Options(), ScriptedDice()).state
        for name, (_, face) in placed.items():
            self.put(name.lower(), facing=FACINGS[face])
        if initiative and self.state.phase == "deploy":
            for clan in clans:
                self.do(c.Deployed(clan.id), *(initiative if clan is clans[-1] else ()))

    def __getitem__(self, unit):
        return self.state.unit(unit)

    def put(self, unit, **fields):
        """Arranges a position directly."""
        self.state = replace(
            self.state, units=tuple(replace(u, **fields) if u.id == unit else u for u in self.state.units)
        )
        return self

    def under(self, unit, *conditions, turns=2):
        return self.put(unit, conditions=tuple(TimedCondition(condition, turns) for condition in conditions))

    def pools(self, **swagger):
        clans = tuple(replace(clan, swagger=swagger.get(clan.id, clan.swagger)) for clan in self.state.clans)
        self.state = replace(self.state, clans=clans)
        return self

    @property
    def swagger(self):
        return tuple(clan.swagger for clan in self.state.clans)

    def move(self, unit, x, y):
        return self.do(c.Move(unit=unit, to=f"{x},{y}"))

    def attack(self, unit, target, *faces, **more):
        return self.do(c.Attack(unit=unit, target=target, **more), *faces)

    def cast(self, unit, target, *faces, **more):
        return self.do(c.UseAbility(unit=unit, ability="spell", target=target, **more), *faces)

    def wait(self, unit, *faces):
        return self.do(c.Wait(unit=unit, facing=self[unit].facing), *faces)

    def logged(self, kind):
        return worded(super().logged(kind))

    def forecast(self, command, by=GM):
        return worded(super().forecast(command, by))

    def chances(self):
        return [facts["chance"] for facts in self.logged("to_hit")]

    def drawn(self, tiles):
        """These tiles as `o` and the others as `.`, in rows parted by a slash."""
        grid = self.state.grid
        rows = ([(x, y) for x in range(len(row))] for y, row in enumerate(grid.heights))
        return " / ".join(" ".join("o" if tile in tiles else "." for tile in row) for row in rows)

    def reach(self, unit):
        return self.drawn(set(movement.destinations(self.state, self[unit])))


def _sheet(name, tile, fields):
    plain = {"hp": 30, "move": 3, "jump": 1, "accuracy": 80, "weapon": SWORD}
    return Sheet(name.lower(), name, "Soldier", start=tile, **{**plain, **fields})
