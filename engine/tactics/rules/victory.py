"""The ways that a battle ends."""

from collections import Counter

from msgspec.structs import replace

from engine.core.game.events import note
from engine.tactics.model.state import Battle, Outcome, Play
from engine.tactics.rules import hiding


def teams(battle: Battle) -> list[int]:
    return sorted({clan.team for clan in battle.clans if not clan.benched})


def team_names(battle: Battle, team: int | None) -> list[str]:
    return [clan.name for clan in battle.clans if clan.team == team and not clan.benched]


def leaderless(battle: Battle) -> set[int]:
    return {battle.clan(unit.clan).team for unit in battle.fielded() if unit.sheet.leader and not unit.standing}


def by_knockout(battle: Battle) -> Outcome | None:
    standing = {battle.clan(unit.clan).team for unit in (*battle.standing(), *hiding.lurking(battle))}
    left = standing - leaderless(battle)
    if len(left) > 1:
        return None
    return Outcome(next(iter(left), None), "knockout" if left == standing else "leader")


def withdraw_leaderless(play: Play) -> bool:
    """With three teams or more, one that loses its leader leaves the others to fight on."""
    yielding = leaderless(play.state)
    beaten = [unit for unit in play.state.standing() if play.state.clan(unit.clan).team in yielding]
    for unit in beaten:
        play.update(unit.id, hp=0, conditions=(), channel=None)
        play.tell("withdrew", "victory", unit.id)
    return bool(beaten)


def at_end_of_round(battle: Battle) -> Outcome | None:
    if battle.hold and battle.round >= battle.hold.round:
        holders = Counter(battle.clan(u.clan).team for u in battle.standing() if u.tile in battle.hold.tiles)
        leading = [team for team, units in holders.items() if units == max(holders.values())]
        if len(leading) == 1:
            return Outcome(leading[0], "hold")
    return Outcome(None, "rounds") if battle.round >= battle.round_limit else None


def conclude(play: Play, outcome: Outcome) -> None:
    play.set(phase="over", outcome=outcome, turn=None, clash=None, triggers=(), bids=(), order=())
    play.set(units=tuple(replace(unit, channel=None) if unit.channel else unit for unit in play.state.units))
    play.log(note("ended", "victory", result=result(play.state)))


def result(battle: Battle) -> str:
    if battle.outcome is None:
        return ""
    how = {
        "knockout": "",
        "leader": ", with the enemy’s leader down",
        "hold": ", for holding the marked tiles",
        "rounds": " at the round limit",
        "gm": ", by the GM’s ruling",
    }[battle.outcome.reason]
    winners = team_names(battle, battle.outcome.team)
    return f"Victory to {' and '.join(winners)}{how}." if winners else f"A draw{how}."
