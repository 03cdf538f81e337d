"""What the party carries from one conflict into the next."""

from collections.abc import Container, Mapping, Sequence

from msgspec.structs import replace

from engine.anima.messages.refusals import Refused
from engine.anima.model import events
from engine.anima.model.content import Goal, Scenario, Sheet
from engine.anima.model.options import CAMPAIGN_OPTIONS, Options
from engine.anima.model.state import FOES_SEAT, Conflict, Fighter
from engine.anima.rules import passions, setup
from engine.anima.rules.party import carrying, places, records
from engine.api import NAMES, Step, event, inherited, numbered, require


def without_conflict(options: Options) -> Conflict:
    return Conflict("", "", options, fighters=(), goals=(), round_limit=1)


def opposition(scenario: Scenario) -> Scenario:
    """A goal that named one of the scenario's own characters is then for the whole party."""
    whole_party = dict.fromkeys((sheet.id for sheet in scenario.party), "party")
    goals = tuple(_goal_with_ids(goal, whole_party) for goal in scenario.goals)
    conditions = tuple(replace(each, whom=whole_party.get(each.whom, each.whom)) for each in scenario.conditions)
    return replace(scenario, party=(), goals=goals, conditions=conditions)


def fielding(state: Conflict, scenario: Scenario, played: Container[str]) -> Conflict:
    """Whoever has a player comes off the bench, if they may fight."""
    conflict = _laid_out(state, opposition(scenario), _carried_party(state))
    for character in records.characters(conflict):
        if character.place == "bench" and character.seat in played:
            conflict = places.with_sidelined(conflict, character.id, True)
    require(places.with_places(conflict).standing("party"), Refused.no_party)
    return conflict


def leaving(state: Conflict) -> Conflict:
    """The party alone, as it was before an unfinished conflict."""
    return party_alone(state, state.title) if state.phase == "play" else state


def party_alone(state: Conflict, title: str) -> Conflict:
    return _laid_out(state, Scenario("none", title, "", party=(), foes=()), _carried_party(state))


def returning(state: Conflict, left: Conflict) -> Conflict:
    """A conflict that was left before it began or after it ended, with the party as it is now."""
    party = replace(leaving(state), scene=None)
    ours = _carried_party(party)
    taken = {*(fighter.id for fighter in ours), *party.party.drafts}
    foes = [
        fighter for fighter in left.fighters if fighter.side == "foes" and not {fighter.id, fighter.summoner} & taken
    ]
    kept = {name: getattr(party, name) for name in ("options", "house_rules", "orders", "private_orders", "party")}
    return replace(left, fighters=(*ours, *foes), serial=max(left.serial, party.serial), decisions=(), **kept)


def following(finished: Conflict, scenario: Scenario) -> Conflict:
    """The party goes on into a sample. At a table that has no party yet, the sample's own becomes it."""
    require(finished.phase != "play", Refused.still_in_play)
    characters = records.characters(finished)
    if not characters:
        return _with_new_cast(finished, scenario)
    require(not all(character.defeated for character in characters), Refused.party_defeated)
    return _laid_out(finished, scenario, _carried_party(finished))


def adopting(finished: Conflict, scenario: Scenario, same_party: bool, played: Container[str] = ()) -> Conflict:
    """`following` for a user's own scenario, which brings its options, and whose characters take the present seats."""
    require(finished.phase != "play", Refused.still_in_play)
    options = replace(scenario.options, **{name: getattr(finished.options, name) for name in CAMPAIGN_OPTIONS})
    rules = finished.table_rules._replace(options=options)
    fighters = tuple(setup.with_dice_of(rules, fighter, fighter) for fighter in finished.fighters)
    finished = replace(finished, options=options, fighters=fighters)
    same_party = same_party or not scenario.party
    benched_last = sorted(records.characters(finished), key=lambda character: character.place == "bench")
    seated = [each.id for each in benched_last if same_party or not records.has_history(finished, each.id)]
    # With the party kept too, so that a goal for the scenario's first character is for the first player's.
    ids = inherited([sheet.id for sheet in scenario.party], seated, [sheet.id for sheet in scenario.foes], played)
    renamed = _with_ids(scenario, ids)
    return following(finished, renamed) if same_party else _with_new_cast(finished, renamed)


def _with_new_cast(finished: Conflict, scenario: Scenario) -> Conflict:
    """The scenario's characters replace ready-made ones. Those with a history here wait on the bench."""
    staying = [fighter for fighter in _carried_party(finished) if records.has_history(finished, fighter.seat)]
    waiting = [replace(each, place="away" if each.summoner else "bench", focus="") for each in staying]
    taken = {*(fighter.id for fighter in waiting), *finished.party.drafts}
    every_id = {*taken, *(sheet.id for sheet in (*scenario.party, *scenario.foes))}
    scenario = _with_ids(
        scenario, {sheet.id: numbered(sheet.id, every_id) for sheet in scenario.party if sheet.id in taken}
    )
    names = {fighter.name for fighter in waiting}
    cast = []
    for sheet in scenario.party:
        name = NAMES.free(sheet.name, names) if sheet.name in names else sheet.name
        cast += setup.new_fighters(replace(sheet, name=name), "party", finished.table_rules)
    members = tuple(replace(member, sidelined=False) for member in finished.party.members if member.seat in taken)
    party = replace(finished.party, members=members, scenes=())
    return _laid_out(replace(finished, party=party), scenario, [*cast, *waiting])


def _laid_out(previous: Conflict, scenario: Scenario, party: list[Fighter]) -> Conflict:
    conflict = setup.lay_out(scenario, previous.table_rules, party, reserved=previous.party.drafts)
    # A new character may have an old one's id, and a command kept from the last conflict must not fit it.
    stamp = max((fighter.stamp for fighter in previous.fighters), default=0) + 1
    fighters = tuple(fighter if fighter.seasoned else replace(fighter, stamp=stamp) for fighter in conflict.fighters)
    seats = {FOES_SEAT, *(fighter.seat for fighter in fighters)}
    orders = tuple(order for order in previous.orders if order.seat in seats)
    conflict = replace(conflict, private_orders=previous.private_orders)
    return replace(conflict, fighters=fighters, orders=orders, serial=previous.serial, party=previous.party)


def _carried_party(conflict: Conflict) -> list[Fighter]:
    return [_carried_over(fighter) for fighter in carrying.party_at_rest(conflict)]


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
        seasoned=True,
        stamp=fighter.stamp + 1,
    )


def _with_ids(scenario: Scenario, ids: Mapping[str, str]) -> Scenario:
    return replace(
        scenario,
        party=tuple(_sheet_with_ids(sheet, ids) for sheet in scenario.party),
        foes=tuple(_sheet_with_ids(sheet, ids) for sheet in scenario.foes),
        goals=tuple(_goal_with_ids(goal, ids) for goal in scenario.goals),
        conditions=tuple(replace(each, whom=ids.get(each.whom, each.whom)) for each in scenario.conditions),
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
    return replace(goal, effects=tuple(effects), each=tuple(dict.fromkeys(ids.get(who, who) for who in goal.each)))
