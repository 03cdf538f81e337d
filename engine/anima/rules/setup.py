"""Laying out a conflict, and beginning it."""

from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from engine.anima.messages.refusals import Refused
from engine.anima.messages.terms import ROLLS
from engine.anima.model import events
from engine.anima.model.commands import Begin
from engine.anima.model.content import MAX_CHARACTERS, Scenario, Sheet, Side
from engine.anima.model.state import FOES_SEAT, Conflict, Fighter, TableRules
from engine.anima.rules import builds, designs, goals, moments, overarching, passions, pools, turns
from engine.anima.rules.play import Play
from engine.api import OMITTED, Late, RollSpec, numbered, require

_ROLL_OFF = RollSpec(ROLLS["roll_off"])


def new_fighters(sheet: Sheet, side: Side, rules: TableRules) -> list[Fighter]:
    """A fresh character, followed by its eidolons."""
    seat = sheet.id if side == "party" else FOES_SEAT
    hidden = side == "foes" and sheet.hidden
    character = Fighter(sheet.id, replace(sheet, eidolons=()), side, seat, hidden=hidden)
    eidolons = [
        Fighter(f"{sheet.id}_{bonded.id}", bonded, side, seat, summoner=sheet.id, place="away", hidden=hidden)
        for bonded in (_as_bonded(rules, sheet, eidolon) for eidolon in sheet.eidolons)
    ]
    return [_fresh(fighter, rules) for fighter in (character, *eidolons)]


def _as_bonded(rules: TableRules, summoner: Sheet, eidolon: Sheet) -> Sheet:
    boxes = builds.bond_boxes(rules.house_rules, summoner, eidolon)
    return replace(designs.as_played(rules.house_rules, eidolon), bond_boxes=boxes)


def _with_starting_dice(fighter: Fighter, rules: TableRules) -> Fighter:
    sheet = fighter.sheet
    action = pools.cap(rules, fighter, "action") if sheet.action is None else sheet.action
    return with_dice(rules, fighter, {"action": action or 0, "strike": sheet.strike, "charge": sheet.charge})


def _fresh(fighter: Fighter, rules: TableRules) -> Fighter:
    sheet = fighter.sheet
    return replace(
        _with_starting_dice(fighter, rules),
        marked_traits=tuple(range(len(sheet.traits))),
        focus=sheet.loves,
        may_pick=passions.has_focus(sheet.passion),
    )


def with_dice(rules: TableRules, fighter: Fighter, dice: Mapping[pools.Pool, int]) -> Fighter:
    """With as many of these dice as its pools hold."""
    return replace(fighter, **{pool: pools.within_cap(rules, fighter, pool, dice[pool]) for pool in pools.POOLS})


def with_dice_of(rules: TableRules, fighter: Fighter, source: Fighter) -> Fighter:
    return with_dice(rules, fighter, {pool: pools.held(source, pool) for pool in pools.POOLS})


def lay_out(
    scenario: Scenario, rules: TableRules, party: list[Fighter] | None = None, reserved: Iterable[str] = ()
) -> Conflict:
    """With the scenario's own party, unless another is given. No adversary takes a `reserved` id."""
    if party is None:
        party = [fighter for sheet in scenario.party for fighter in new_fighters(sheet, "party", rules)]
    # An eidolon carries only its wounds from one conflict to the next.
    fighters = [_with_starting_dice(fighter, rules) if fighter.summoner else fighter for fighter in party]
    for sheet in scenario.foes:
        taken = [*reserved, *(fighter.id for fighter in fighters)]
        free_id = numbered(sheet.id, taken) if sheet.id in taken else sheet.id
        fighters += new_fighters(replace(sheet, id=free_id), "foes", rules)
    return Conflict(
        title=scenario.title,
        blurb=scenario.blurb,
        options=rules.options,
        house_rules=rules.house_rules,
        fighters=tuple(fighters),
        goals=tuple(map(goals.in_play, scenario.goals)),
        round_limit=scenario.round_limit,
        darkness=scenario.darkness,
        overarching=tuple(dict.fromkeys(scenario.overarching)),
        starting_conditions=scenario.conditions,
    )


def check_room_for(others: Iterable[Fighter], sheet: Sheet) -> None:
    present = sum(other.place != "gone" for other in others)
    require(present + len(sheet.eidolons) < MAX_CHARACTERS, Refused.too_many_characters(MAX_CHARACTERS))


def check_not_begun(conflict: Conflict) -> None:
    if conflict.phase != "setup":
        raise Late(Refused.already_begun)


def is_ready(conflict: Conflict) -> bool:
    return conflict.phase == "setup" and bool(conflict.standing("party") and conflict.standing("foes"))


def check_may_begin(conflict: Conflict) -> None:
    check_not_begun(conflict)
    require(conflict.standing("party"), Refused.no_party)
    require(conflict.standing("foes"), Refused.no_foes)


def begin(play: Play, command: Begin) -> None:
    opener = _roll_off(play) if command.opener == "roll" else command.opener
    play.set(phase="play", opener=opener)
    play.log(events.Begun(opener, play.state.among_pcs or OMITTED))
    overarching.on_beginning(play)
    for fighter in play.state.standing():
        moments.on_entering(play, fighter.id)
    turns.start_round(play)


def _roll_off(play: Play) -> Side:
    while True:
        party = play.roll(_ROLL_OFF, "party").total or 0
        foes = play.roll(_ROLL_OFF, "foes").total or 0
        play.log(events.RolledOff(party, foes, play.state.among_pcs or OMITTED))
        if party != foes:
            return "party" if party > foes else "foes"
