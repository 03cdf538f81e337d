"""How Grid Tactics' classes and its sample campaign fare when the computer plays both sides.

python -m e2e.bench.clans classes [--games 150] [--tiers 1 5 10] [--seed 0]
python -m e2e.bench.clans campaign [--games 40] [--seed 0]

docs/tactics-campaign.md gives the method and the figures.
"""

import argparse
from collections import Counter
from contextlib import suppress
from random import Random

from engine.core.dice.sources import SeededDice
from engine.core.errors import Refusal
from engine.core.game.viewer import GM, Viewer
from engine.core.simulation import Totals, bot_command
from engine.tactics.data.classes import CLASSES
from engine.tactics.game import GAME
from engine.tactics.model import party_commands as c
from engine.tactics.model.changes import End
from engine.tactics.model.content import Roster, Scenario
from engine.tactics.model.grid import Grid
from engine.tactics.model.numbers import Numbers
from engine.tactics.model.options import Options
from engine.tactics.rules import status

CAMPAIGN, SEAT, UNITS = GAME.campaign, "party-1", 5
# How many of its abilities a unit knows, picked at random, at Tier 1 and above it.
KNOWN_AT_FIRST, KNOWN_LATER = 2, 4
# The same from either end.
ARENA = Scenario(
    "arena",
    "Arena",
    "",
    Grid(
        ("0011221000", "0011211000", "0001111000", "0001111000", "0001121100", "0001221100"),
        ("..........", "...~......", ".....#....", "....#.....", "......~...", ".........."),
    ),
    (
        Roster("west", "West", 1, zone=tuple((x, y) for x in (1, 0) for y in range(6)), facing="east", places=UNITS),
        Roster(
            "east", "East", 2, zone=tuple((x, 5 - y) for x in (8, 9) for y in range(6)), facing="west", places=UNITS
        ),
    ),
)


class Run:
    """One campaign, with seeded dice."""

    def __init__(self, seed, **numbers):
        self.rng, self.dice, self.used = Random(seed), SeededDice(seed.encode()), Counter()
        self.state = CAMPAIGN.found(Options(), self.dice).state
        self.do(c.SetNumbers(Numbers(rewards="at_once", **numbers)))

    def do(self, command):
        self.state = CAMPAIGN.play(self.state, GM, command, self.dice).state

    def attempt(self, command):
        with suppress(Refusal):
            self.do(command)

    def fight(self, scenario):
        """The team that wins, or None."""
        self.state = CAMPAIGN.field(self.state, scenario, self.dice).state
        while waiting := status.status(self.state).waiting:
            seat = waiting[0].seat
            command = bot_command(GAME, self.state, seat, self.rng)
            self.used[getattr(command, "ability", "")] += 1
            self.state = GAME.rules.play(self.state, Viewer((seat,)), command, self.dice).state
        return self.state.outcome.team

    def found_at_random(self, tier):
        roles = tuple(self.rng.choices(list(CLASSES), k=UNITS))
        self.do(c.FoundClan(roles=roles))
        record = self.state.party.records[-1]
        self.do(c.SetClan(record.id, tier=tier))
        for member in record.members:
            taught = [ability.id for ability in CLASSES[member.role].abilities]
            self.do(c.Design(record.id, member.id, member.role, tuple(self.rng.sample(taught, len(member.learned)))))
        return Counter(roles)

    def grow_plainly(self):
        """It rises, heals, learns its abilities in order, and has a sixth unit and a Tonic each when it can."""
        self.attempt(c.RaiseTier(SEAT))
        for member in self.state.party.record(SEAT).members:
            self.attempt(c.Heal(SEAT, member.id))
            for ability in CLASSES[member.role].abilities:
                self.attempt(c.Learn(SEAT, member.id, ability.id))
        record = self.state.party.record(SEAT)
        if len(record.members) == UNITS and record.wins == 4:
            self.attempt(c.Hire(SEAT, "Cutpurse"))
        for member in record.members:
            if not member.items:
                self.attempt(c.Buy(SEAT, "tonic", member.id))


def share(wins, games):
    low, high = Totals((), games, wins=Counter(won=wins)).interval("won")
    return f"{wins / games:4.0%} ({low:.0%} to {high:.0%}, of {games})"


def classes(games, tiers, seed):
    """For each class: of the games in which one side had more of it, the share that this side won."""
    wins, decided, used = Counter(), Counter(), Counter()
    for tier in tiers:
        for game in range(games):
            run = Run(f"{seed}-{tier}-{game}", starting_abilities=KNOWN_AT_FIRST if tier == 1 else KNOWN_LATER)
            west, east = run.found_at_random(tier), run.found_at_random(tier)
            winner = run.fight(ARENA)
            used += run.used
            for role in (role for role in CLASSES if winner and west[role] != east[role]):
                for key in ((role, tier), (role, "all")):
                    decided[key] += 1
                    wins[key] += (west[role] > east[role]) == (winner == 1)
    for role in CLASSES:
        shares = (f"{tier}: {share(wins[role, tier], decided[role, tier])}" for tier in (*tiers, "all"))
        print(f"{role:9}", *shares, sep="   ")
    for role, sheet in CLASSES.items():
        print(f"{role:9} uses:", ", ".join(f"{ability.name} {used[ability.id]}" for ability in sheet.abilities))


def campaign(games, seed):
    """Each battle is fought once by the ready-made clan. After a loss it goes on as if it had won."""
    battles = [scene.fight for scene in CAMPAIGN.samples["salt-road"].scenes]
    wins = Counter()
    for game in range(games):
        run = Run(f"{seed}-{game}")
        run.do(c.FoundClan())
        for battle in battles:
            if run.fight(battle) == 1:
                wins[battle.id] += 1
            else:
                run.state = CAMPAIGN.field(run.state, battle, run.dice).state
                run.state = GAME.gm.override(run.state, End(team=1), run.dice).state
            run.grow_plainly()
    for battle in battles:
        print(f"{battle.title:16}", share(wins[battle.id], games))


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("what", choices=("classes", "campaign"))
    parser.add_argument("--games", type=int, help="at each Tier, or runs through the campaign")
    parser.add_argument("--tiers", type=int, nargs="+", default=[1, 5, 10])
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    if arguments.what == "classes":
        classes(arguments.games or 150, arguments.tiers, arguments.seed)
    else:
        campaign(arguments.games or 40, arguments.seed)


if __name__ == "__main__":
    main()
