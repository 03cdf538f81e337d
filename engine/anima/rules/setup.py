"""Laying out a conflict, and beginning it."""

from collections.abc import Container, Iterable, Sequence
from typing import TypeVar

from msgspec.structs import replace

from engine.anima.model.commands import Begin
from engine.anima.model.content import MAX_CHARACTERS, GoalEffect, Scenario, Sheet, Side
from engine.anima.model.options import Options
from engine.anima.model.state import FOES_SEAT, Conflict, Fighter, Play
from engine.anima.rules import passions, rolls, turns
from engine.anima.rules.pools import POOLS, fitting
from engine.core.errors import Late, require
from engine.core.game.changes import Substitute
from engine.core.game.events import Event, note
from engine.core.game.steps import Step
from engine.core.game.viewer import inherited
from engine.core.rules.naming import NAMES
from engine.core.words import numbered

T = TypeVar("T", Sheet, GoalEffect)


def enlist(sheet: Sheet, side: Side, options: Options) -> list[Fighter]:
    """A fresh character, followed by its eidolons."""
    seat, hidden = (sheet.id, False) if side == "party" else (FOES_SEAT, sheet.hidden)
    character = Fighter(sheet.id, replace(sheet, eidolons=()), side, seat, hidden=hidden)
    eidolons = [
        Fighter(f"{sheet.id}_{bonded.id}", bonded, side, seat, summoner=sheet.id, place="away", hidden=hidden)
        for bonded in sheet.eidolons
    ]
    return [_fresh(fighter, options) for fighter in (character, *eidolons)]


def _fresh(fighter: Fighter, options: Options) -> Fighter:
    sheet = fighter.sheet
    action = (sheet.action_cap or options.action_cap) if sheet.action is None else sheet.action
    wanted = {"action": action, "strike": sheet.strike, "charge": sheet.charge}
    return replace(
        fighter,
        **{pool: fitting(options, fighter, pool, wanted[pool]) for pool in POOLS},
        marked_traits=tuple(range(len(sheet.traits))),
        focus=sheet.loves,
        may_pick=sheet.passion in ("fear", "love"),
    )


def lay_out(scenario: Scenario, options: Options, party: list[Fighter] | None = None) -> Conflict:
    if party is None:
        party = [fighter for sheet in scenario.party for fighter in enlist(sheet, "party", options)]
    fighters = list(party)
    for sheet in scenario.foes:
        taken = [fighter.id for fighter in fighters]
        fighters += enlist(
            replace(sheet, id=numbered(sheet.id, taken)) if sheet.id in taken else sheet, "foes", options
        )
    return Conflict(
        scenario.title,
        scenario.blurb,
        options,
        tuple(fighters),
        scenario.goals,
        scenario.round_limit,
        scenario.darkness,
    )


def following(finished: Conflict, scenario: Scenario, same_party: bool = True) -> Conflict:
    require(finished.phase != "play", "End this conflict before starting the next.")
    require(not finished.decisions, "Some players have yet to take their benefit from the character scene.")
    require(
        finished.standing("party") or not same_party,
        "The whole party is defeated. Call a character scene first, so they can heal.",
    )
    party = [_carried_over(fighter) for fighter in finished.fighters if fighter.side == "party"]
    conflict = lay_out(scenario, finished.options, party if same_party else None)
    # Adversaries may return under the same id, and a command kept from the last conflict must not fit them.
    stamp = max(fighter.stamp for fighter in finished.fighters) + 1
    fighters = tuple(replace(f, stamp=stamp) if f.side == "foes" or not same_party else f for f in conflict.fighters)
    orders = tuple(order for order in finished.orders if order.seat in (fighter.seat for fighter in fighters))
    return replace(conflict, fighters=fighters, orders=orders, serial=finished.serial)


def _carried_over(fighter: Fighter) -> Fighter:
    return replace(
        fighter,
        focus=fighter.focus if fighter.sheet.passion == "love" else "",
        may_pick=fighter.sheet.passion in ("fear", "love"),
        entered=False,
        may_describe=False,
        undescribed=(),
        benefits=0,
        seasoned=True,
        stamp=fighter.stamp + 1,
    )


def with_waiting(conflict: Conflict, previous: Conflict, seats: Sequence[str]) -> Step[Conflict]:
    """The characters of these seats wait on the bench with their eidolons. Whoever they loved has been replaced."""
    names, waiting = {fighter.name for fighter in conflict.fighters}, []
    for old in (f for f in previous.fighters if f.side == "party" and f.seat in seats):
        names.add(name := NAMES.free(old.name, names))
        kept = _with_pools(conflict.options, _carried_over(old), old)
        place = "away" if old.summoner else "bench"
        waiting.append(replace(kept, sheet=replace(old.sheet, name=name), place=place, focus=""))
    orders = (*conflict.orders, *(order for order in previous.orders if order.seat in seats))
    events = tuple(note("waiting", "turns", who=fighter.name) for fighter in waiting if not fighter.summoner)
    return Step(replace(conflict, fighters=(*conflict.fighters, *waiting), orders=orders), events)


def adopting(finished: Conflict, scenario: Scenario, same_party: bool, played: Container[str] = ()) -> Conflict:
    fighters = tuple(_with_pools(scenario.options, fighter, fighter) for fighter in finished.fighters)
    finished = replace(finished, options=scenario.options, fighters=fighters)
    benched_last = sorted(fighters, key=lambda fighter: fighter.place == "bench")
    seated = [fighter.id for fighter in benched_last if fighter.player_character and fighter.place != "gone"]
    # With the party kept too, so that a goal for the scenario's first character is for the first player's.
    ids = inherited([sheet.id for sheet in scenario.party], seated, [sheet.id for sheet in scenario.foes], played)
    return following(finished, _renamed(scenario, ids), same_party)


def _renamed(scenario: Scenario, ids: dict[str, str]) -> Scenario:
    def renamed(holder: T, *fields: str) -> T:
        return replace(holder, **{field: ids.get(old := getattr(holder, field), old) for field in fields})

    party, foes = (
        tuple(renamed(s, "id", "loves", "nemesis") for s in side) for side in (scenario.party, scenario.foes)
    )
    goals = tuple(replace(goal, effects=tuple(renamed(e, "whom") for e in goal.effects)) for goal in scenario.goals)
    return replace(scenario, party=party, foes=foes, goals=goals)


def _with_pools(options: Options, fighter: Fighter, source: Fighter) -> Fighter:
    """As many of the source's dice as its own pools can hold."""
    empty = replace(fighter, action=0, strike=0, charge=0)
    return replace(fighter, **{pool: fitting(options, empty, pool, getattr(source, pool)) for pool in POOLS})


def _as_worn(options: Options, fresh: Fighter, old: Fighter) -> Fighter:
    wounds = fresh.sheet.wound_boxes if old.defeated else min(old.wounds, fresh.sheet.wound_boxes - 1)
    return replace(_with_pools(options, fresh, old), wounds=wounds, defeated=old.defeated)


def substitute(play: Play, change: Substitute) -> None:
    conflict, old, sheet = play.state, play[change.seat], change.content
    check_begin(conflict)
    others = [fighter for fighter in conflict.fighters if old.id not in (fighter.id, fighter.summoner)]
    # A player's refusal counts only those whom a player can see.
    check_room_for([other for other in others if not other.offstage], sheet)
    for power in sheet.powers:
        require(not power.adversaries_only, f"{power.name} is for adversaries only.")
    require(
        not any(other.name == sheet.name and other.side == "party" and other.place != "gone" for other in others),
        f"There is already someone called {sheet.name}.",
    )
    sheet = replace(
        sheet, id=old.id, loves=old.sheet.loves if sheet.passion == "love" else "", nemesis=old.sheet.nemesis
    )
    new, *bonded = enlist(sheet, "party", conflict.options)
    new = replace(new, place=old.place, stamp=old.stamp + 1, tokens=old.tokens, conditions=old.conditions)
    # What a character carries out of an earlier conflict is not wiped by an edit.
    if old.seasoned:
        traits = tuple(n for n in new.marked_traits if n in old.marked_traits or n >= len(old.sheet.traits))
        new = replace(new, seasoned=True, marked_traits=traits)
        worn = {eidolon.name: eidolon for eidolon in conflict.eidolons(old)}
        bonded = [_as_worn(conflict.options, fresh, worn.get(fresh.name, fresh)) for fresh in bonded]
        new = _as_worn(conflict.options, new, old)
    at = [fighter.id for fighter in conflict.fighters].index(old.id)
    play.set(fighters=(*others[:at], new, *bonded, *others[at:]))


def check_room_for(others: Iterable[Fighter], sheet: Sheet) -> None:
    present = sum(other.place != "gone" for other in others)
    require(present + len(sheet.eidolons) < MAX_CHARACTERS, f"A conflict holds at most {MAX_CHARACTERS} characters.")


def check_begin(conflict: Conflict) -> None:
    if conflict.phase != "setup":
        raise Late("The conflict has already begun.")


def begin(play: Play, command: Begin) -> None:
    opener = _roll_off(play) if command.opener == "roll" else command.opener
    play.set(phase="play", opener=opener)
    play.log(note("begun", "turns", side=opener))
    for fighter in play.state.standing():
        passions.on_entering(play, fighter.id)
    turns.start_round(play)


def _roll_off(play: Play) -> Side:
    while True:
        party, foes = (play.dice.roll(1, rolls.SIDES, roller=side, purpose="roll-off")[0] for side in ("party", "foes"))
        play.log(Event("roll_off", "turns", {"party": party, "foes": foes}))
        if party != foes:
            return "party" if party > foes else "foes"
