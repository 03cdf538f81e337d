"""The score of a series."""

from msgspec.structs import replace

from engine.api import Msg, Step, event, require
from engine.confrontation.messages.series import Standing
from engine.confrontation.model.series import Fought, Series, SeriesSet, SetSeries
from engine.confrontation.model.state import Battle


def fought(battle: Battle) -> tuple[Fought, ...]:
    """With the present battle, once it is over."""
    series, ending = battle.series, battle.outcome
    if ending is None or series.follows_battle:
        return series.fought
    scores = tuple(zip((army.id for army in battle.armies), ending.scores, strict=True))
    return (*series.fought, Fought(battle.title, ending.winner, scores, bool(battle.objectives)))


def wins(battle: Battle) -> dict[str, int]:
    """By seat."""
    winners = [each.winner for each in fought(battle)]
    return {army.id: winners.count(army.id) for army in battle.armies}


def is_decided(battle: Battle) -> bool:
    """Its battles have been fought, or too few are left to catch up."""
    length, (low, high) = battle.series.length, sorted(wins(battle).values())
    left = length - len(fought(battle))
    return bool(length) and (left <= 0 or high - low > left)


def standing(battle: Battle) -> Msg:
    won = wins(battle)
    low, high = sorted(won.values())
    if low == high:
        return Standing.drawn(high, low) if is_decided(battle) else Standing.level(high, low)
    leader = battle.army(max(won, key=won.__getitem__)).name
    return Standing.wins(leader, high, low) if is_decided(battle) else Standing.leads(leader, high, low)


def carried(battle: Battle) -> Series:
    """As the next battle has it. After a series that is decided, another of the same length begins."""
    shown = as_shown(battle)
    if is_decided(shown):
        return Series((), battle.series.length, decided=fought(shown))
    return Series(fought(battle), battle.series.length)


def as_shown(battle: Battle) -> Battle:
    """A decided series stands until the next battle begins, since that may be laid out in private."""
    series = battle.series
    if not series.decided or battle.round or battle.outcome:
        return battle
    return replace(battle, series=Series(series.decided, series.length))


def change(battle: Battle, command: SetSeries) -> Step[Battle]:
    if command.afresh:
        series = Series((), command.length, follows_battle=battle.outcome is not None)
    else:
        count = len(fought(battle))
        require(not 0 < command.length < count, Standing.too_short(count))
        series = replace(battle.series, length=command.length, decided=())
    return Step(replace(battle, series=series), (event(SeriesSet(command.length, command.afresh)),))
