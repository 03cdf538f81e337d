"""Random tables. Each is rolled with one die, which has a face for each point of its rows' weights."""

from bisect import bisect_left
from itertools import accumulate

from engine.api import GM_ONLY, Audience, Refusal, event, read_dice, require, roll_dice
from engine.open.messages.refusals import Refused
from engine.open.model import events
from engine.open.model.cards import MAX_TABLE_WEIGHT, MAX_TABLES, RandomTable
from engine.open.model.commands import cards as commands
from engine.open.rules.play import Play, same_name, tidy


def save(play: Play, change: commands.SaveTable) -> None:
    tables, new = play.state.tables, RandomTable(tidy(change.name), change.rows, change.shared)
    old = _named(play, change.replaces) if change.replaces else None
    require(all(each is old or not same_name(each.name, new.name) for each in tables), Refused.table_taken(new.name))
    require(old or len(tables) < MAX_TABLES, Refused.too_many_tables(MAX_TABLES))
    require(sides_of(new) <= MAX_TABLE_WEIGHT, Refused.too_heavy(MAX_TABLE_WEIGHT))
    play.set(tables=tuple(new if each is old else each for each in tables) if old else (*tables, new))
    _tell(play, new, on=True)


def remove(play: Play, change: commands.RemoveTable) -> None:
    old = _named(play, change.table)
    play.set(tables=tuple(each for each in play.state.tables if each is not old))
    _tell(play, old, on=False)


def roll(play: Play, command: commands.RollTable) -> None:
    table = _named(play, command.table)
    rolled = roll_dice(read_dice(f"d{sides_of(table)}"), play.dice, play.seat, secret=command.secret)
    row = table.rows[bisect_left(list(accumulate(row.weight for row in table.rows)), rolled.total)]
    logged = event(events.TableRolled(play.name_of(play.seat), table.name, rolled, row.text))
    play.log(logged.kept_for(Audience(() if play.by_gm else (play.seat,)) if command.secret else None))


def sides_of(table: RandomTable) -> int:
    return sum(row.weight for row in table.rows)


def _tell(play: Play, table: RandomTable, *, on: bool) -> None:
    play.log(event(events.TableSet(table.name, on)).kept_for(None if table.shared else GM_ONLY))


def _named(play: Play, name: str) -> RandomTable:
    for table in play.state.tables:
        if same_name(table.name, name) and (table.shared or play.by_gm):
            return table
    raise Refusal(Refused.no_such_table)
