"""Before a conflict begins, a player may edit their character or bring another."""

from msgspec.structs import replace

from engine.anima.messages.refusals import Refused
from engine.anima.model.content import Sheet
from engine.anima.model.state import Conflict, Fighter, TableRules
from engine.anima.rules import numbers, passions, powers, setup, wounds
from engine.anima.rules.party import records
from engine.anima.rules.play import Play
from engine.api import Substitute, require


def substitute(play: Play, change: Substitute) -> None:
    require(not records.has_history(play.state, change.seat), Refused.kept_character)
    conflict, old = play.state, play[change.seat]
    others = [fighter for fighter in conflict.fighters if old.id not in (fighter.id, fighter.summoner)]
    _check(conflict, old, others, change.content)
    newcomers = _newcomers(conflict, old, change.content)
    place = conflict.fighters.index(old)
    play.set(fighters=(*others[:place], *newcomers, *others[place:]))
    numbers.keep_in_bounds(play, old.id)


def _check(conflict: Conflict, old: Fighter, others: list[Fighter], sheet: Sheet) -> None:
    setup.check_not_begun(conflict)
    # A player's refusal counts only those whom a player can see.
    setup.check_room_for([other for other in others if not other.out_of_sight], sheet)
    for power in sheet.powers:
        powers.check_may_have(old, power)
    names = [other.name for other in others if other.side == "party" and other.place != "gone"]
    require(sheet.name not in names, Refused.name_taken(sheet.name))


def _newcomers(conflict: Conflict, old: Fighter, sheet: Sheet) -> list[Fighter]:
    """The new character, followed by its eidolons."""
    loves = old.sheet.loves if passions.is_for_ally(sheet.passion) else ""
    sheet = replace(sheet, id=old.id, loves=loves, nemesis=old.sheet.nemesis)
    new, *bonded = setup.new_fighters(sheet, "party", conflict.table_rules)
    new = replace(new, place=old.place, stamp=old.stamp + 1, tokens=old.tokens, conditions=old.conditions)
    if not old.seasoned:
        return [new, *bonded]

    # What a character carries out of an earlier conflict is not wiped by an edit.
    spent = set(range(len(old.sheet.traits))) - set(old.marked_traits)
    new = replace(new, seasoned=True, marked_traits=tuple(place for place in new.marked_traits if place not in spent))
    new = replace(new, starred_traits=tuple(place for place in old.starred_traits if place in new.marked_traits))
    old_eidolons = {eidolon.name: eidolon for eidolon in conflict.eidolons(old)}
    bonded = [
        _with_wounds_and_dice_of(conflict.table_rules, fresh, old_eidolons.get(fresh.name, fresh)) for fresh in bonded
    ]
    return [_with_wounds_and_dice_of(conflict.table_rules, new, old), *bonded]


def _with_wounds_and_dice_of(rules: TableRules, fresh: Fighter, old: Fighter) -> Fighter:
    boxes = wounds.boxes(rules, fresh)
    marked = boxes if old.defeated else min(old.wounds, boxes - 1)
    return replace(setup.with_dice_of(rules, fresh, old), wounds=marked, defeated=old.defeated)
