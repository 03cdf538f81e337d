"""The ways that a battle ends."""

from collections import Counter

from msgspec.structs import replace

from engine.api import Words
from engine.tactics.messages.status import Ending
from engine.tactics.model.events import BattleEnded, Withdrew
from engine.tactics.model.state import Battle, Clan, Outcome, Unit
from engine.tactics.rules import hiding
from engine.tactics.rules.party import aftermath
from engine.tactics.rules.play import Play

# By the outcome's reason.
_VICTORIES = {"knockout": Ending.knockout, "leader": Ending.leader, "hold": Ending.hold, "gm": Ending.ruling}
_DRAWS = {
    "knockout": Ending.draw,
    "leader": Ending.draw_leaderless,
    "rounds": Ending.draw_at_limit,
    "search": Ending.draw_by_search,
    "gm": Ending.draw_by_ruling,
}


def teams(battle: Battle) -> list[int]:
    return sorted({clan.team for clan in battle.clans if not clan.benched})


def members(battle: Battle, team: int | None) -> list[Clan]:
    return [clan for clan in battle.clans if clan.team == team and not clan.benched]


def team_name(battle: Battle, team: int | None) -> Words:
    """Nothing, if no clan is in that team."""
    name: Words = ""
    for clan in members(battle, team):
        name = Ending.allies(name, clan.name) if name else clan.name
    return name


def by_knockout(battle: Battle) -> Outcome | None:
    """A team that has only hidden units left is not beaten."""
    standing = {battle.clan(unit.clan).team for unit in (*battle.standing(), *hiding.hidden_on_field(battle))}
    left = standing - _leaderless_teams(battle)
    if len(left) > 1:
        return None
    return Outcome(next(iter(left), None), "knockout" if left == standing else "leader")


def _leaderless_teams(battle: Battle) -> set[int]:
    return {battle.clan(unit.clan).team for unit in battle.fielded() if unit.sheet.leader and not unit.standing}


def leaderless_units(battle: Battle) -> list[Unit]:
    """With three teams or more, one that loses its leader leaves the others to fight on."""
    beaten = _leaderless_teams(battle)
    return [unit for unit in battle.standing() if battle.clan(unit.clan).team in beaten]


def withdraw(play: Play, units: list[Unit]) -> None:
    for unit in units:
        play.log_about(unit.id, Withdrew(unit.name))
        play.update(unit.id, hp=0, conditions=(), channel=None)


def at_end_of_round(battle: Battle) -> Outcome | None:
    if battle.hold and battle.round >= battle.hold.round:
        holders = Counter(battle.clan(unit.clan).team for unit in battle.standing() if unit.tile in battle.hold.tiles)
        leading = [team for team, units in holders.items() if units == max(holders.values())]
        if len(leading) == 1:
            return Outcome(leading[0], "hold")
    return Outcome(None, "rounds") if battle.round >= battle.round_limit else None


def conclude(play: Play, outcome: Outcome) -> None:
    units = tuple(replace(unit, channel=None) for unit in play.state.units)
    play.set(phase="over", outcome=outcome, units=units, turn=None, clash=None, triggers=(), bids=(), order=())
    if play.state.fog.exploring:
        play.set(fog=replace(play.state.fog, exploring=False, paused=False, sighted=()))
    play.log(BattleEnded(result(play.state)))
    aftermath.settle(play)


def result(battle: Battle) -> Words:
    if battle.outcome is None:
        return ""
    if winners := team_name(battle, battle.outcome.team):
        return _VICTORIES.get(battle.outcome.reason, Ending.knockout)(winners)
    return _DRAWS.get(battle.outcome.reason, Ending.draw)
