"""What the party carries from one conflict into the next."""

from collections.abc import Container, Mapping, Sequence

from msgspec.structs import replace

from engine.anima.messages.refusals import Refused
from engine.anima.model import events
from engine.anima.model.content import Goal, Scenario, Sheet
from engine.anima.model.state import Conflict, Fighter
from engine.anima.rules import passions, setup
from engine.api import NAMES, Step, event, inherited, require


def following(finished: Conflict, scenario: Scenario, same_party: bool = True) -> Conflict:
    require(finished.phase != "play", Refused.still_in_play)
    require(not finished.decisions, Refused.benefits_untaken)
    require(finished.standing("party") or not same_party, Refused.party_defeated)
    party = [_carried_over(fighter) for fighter in finished.fighters if fighter.side == "party"]
    conflict = setup.lay_out(scenario, finished.table_rules, party if same_party else None)

    # A new character may have an old one's id, and a command kept from the last conflict must not fit it.
    stamp = max(fighter.stamp for fighter in finished.fighters) + 1
    fighters = tuple(fighter if fighter.seasoned else replace(fighter, stamp=stamp) for fighter in conflict.fighters)
    seats = {fighter.seat for fighter in fighters}
    orders = tuple(order for order in finished.orders if order.seat in seats)
    return replace(conflict, fighters=fighters, orders=orders, serial=finished.serial)


def adopting(finished: Conflict, scenario: Scenario, same_party: bool, played: Container[str] = ()) -> Conflict:
    """`following` for a user's own scenario, which brings its options, and whose characters take the present seats."""
    rules = finished.table_rules._replace(options=scenario.options)
    fighters = tuple(setup.with_dice_of(rules, fighter, fighter) for fighter in finished.fighters)
    finished = replace(finished, options=scenario.options, fighters=fighters)
    benched_last = sorted(fighters, key=lambda fighter: fighter.place == "bench")
    seated = [fighter.id for fighter in benched_last if fighter.player_character and fighter.place != "gone"]
    # With the party kept too, so that a goal for the scenario's first character is for the first player's.
    ids = inherited([sheet.id for sheet in scenario.party], seated, [sheet.id for sheet in scenario.foes], played)
    renamed = replace(
        scenario,
        party=tuple(_sheet_with_ids(sheet, ids) for sheet in scenario.party),
        foes=tuple(_sheet_with_ids(sheet, ids) for sheet in scenario.foes),
        goals=tuple(_goal_with_ids(goal, ids) for goal in scenario.goals),
    )
    return following(finished, renamed, same_party)


def with_waiting(conflict: Conflict, previous: Conflict, seats: Sequence[str]) -> Step[Conflict]:
    """The characters of these seats wait on the bench with their eidolons. Whoever they loved has been replaced."""
    names = {fighter.name for fighter in conflict.fighters}
    waiting = []
    for old in previous.fighters:
        if old.side != "party" or old.seat not in seats:
            continue
        name = NAMES.free(old.name, names)
        names.add(name)
        kept = setup.with_dice_of(conflict.table_rules, _carried_over(old), old)
        place = "away" if old.summoner else "bench"
        waiting.append(replace(kept, sheet=replace(old.sheet, name=name), place=place, focus=""))
    orders = (*conflict.orders, *(order for order in previous.orders if order.seat in seats))
    logged = tuple(event(events.LeftWaiting(fighter.name)) for fighter in waiting if not fighter.summoner)
    return Step(replace(conflict, fighters=(*conflict.fighters, *waiting), orders=orders), logged)


def _carried_over(fighter: Fighter) -> Fighter:
    passion = fighter.sheet.passion
    return replace(
        fighter,
        focus=fighter.focus if passions.is_for_ally(passion) else "",
        may_pick=passions.has_focus(passion),
        entered=False,
        may_describe=False,
        undescribed=(),
        benefits=0,
        seasoned=True,
        stamp=fighter.stamp + 1,
    )


def _sheet_with_ids(sheet: Sheet, ids: Mapping[str, str]) -> Sheet:
    return replace(
        sheet,
        id=ids.get(sheet.id, sheet.id),
        loves=ids.get(sheet.loves, sheet.loves),
        nemesis=ids.get(sheet.nemesis, sheet.nemesis),
    )


def _goal_with_ids(goal: Goal, ids: Mapping[str, str]) -> Goal:
    effects = (replace(effect, whom=ids.get(effect.whom, effect.whom)) for effect in goal.effects)
    return replace(goal, effects=tuple(effects))
