"""Random tables. Each row has as many of the totals of the table's dice as its weight."""

from bisect import bisect_left
from fractions import Fraction
from math import comb

from engine.api import GM_ONLY, Audience, Refusal, event, read_dice, read_sentence, require, roll_dice, roll_sentence
from engine.open.messages.refusals import Refused
from engine.open.model import events
from engine.open.model.cards import MAX_TABLE_WEIGHT, MAX_TABLES, RandomTable
from engine.open.model.commands import cards as commands
from engine.open.rules import table_lists
from engine.open.rules.play import Play, same_name, tidy


def save(play: Play, change: commands.SaveTable) -> None:
    tables, new = play.state.tables, RandomTable(tidy(change.name), change.rows, change.shared, change.dice)
    old = _named(play, change.replaces) if change.replaces else None
    require(all(each is old or not same_name(each.name, new.name) for each in tables), Refused.table_taken(new.name))
    require(old or len(tables) < MAX_TABLES, Refused.too_many_tables(MAX_TABLES))
    require(sum(row.weight for row in new.rows) <= MAX_TABLE_WEIGHT, Refused.too_heavy(MAX_TABLE_WEIGHT))
    require(can_be_rolled(new), Refused.uneven_dice(new.dice))
    for row in new.rows:
        read_sentence(row.text)
    play.set(tables=tuple(new if each is old else each for each in tables) if old else (*tables, new))
    _tell(play, new, on=True)


def write(play: Play, change: commands.WriteTable) -> None:
    rows, dice = table_lists.read(change.text)
    save(play, commands.SaveTable(change.name, rows, change.shared, change.replaces, dice))


def remove(play: Play, change: commands.RemoveTable) -> None:
    old = _named(play, change.table)
    play.set(tables=tuple(each for each in play.state.tables if each is not old))
    _tell(play, old, on=False)


def roll(play: Play, command: commands.RollTable) -> None:
    table = _named(play, command.table)
    rolled = roll_dice(read_dice(table.notation), play.dice, play.seat, secret=command.secret)
    row = table.rows[bisect_left([high for _low, high in table.ranges], rolled.total)]
    said = roll_sentence(row.text, play.dice, play.seat, secret=command.secret)
    logged = event(events.TableRolled(play.name_of(play.seat), table.name, rolled, said.text, said.inline, said.around))
    play.log(logged.kept_for(Audience(() if play.by_gm else (play.seat,)) if command.secret else None))


def can_be_rolled(table: RandomTable) -> bool:
    weight = sum(row.weight for row in table.rows)
    return weight <= MAX_TABLE_WEIGHT and table.ranges[-1][1] % table.dice == 0


def chances(table: RandomTable) -> list[Fraction]:
    """Of each row."""
    dice, sides = table.dice, table.sides

    def ways_up_to(total: int) -> int:
        # By inclusion and exclusion of the dice that would show more than they have sides.
        overs = range((total - dice) // sides + 1)
        return sum((-1) ** over * comb(dice, over) * comb(total - over * sides, dice) for over in overs)

    return [Fraction(ways_up_to(high) - ways_up_to(low - 1), sides**dice) for low, high in table.ranges]


def _tell(play: Play, table: RandomTable, *, on: bool) -> None:
    play.log(event(events.TableSet(table.name, on)).kept_for(None if table.shared else GM_ONLY))


def _named(play: Play, name: str) -> RandomTable:
    for table in play.state.tables:
        if same_name(table.name, name) and (table.shared or play.by_gm):
            return table
    raise Refusal(Refused.no_such_table)
