"""Laying out a conflict, and beginning it."""

from msgspec.structs import replace

from engine.anima import passions, rolls, turns
from engine.anima.commands import Begin
from engine.anima.content import Scenario, Sheet, Side
from engine.anima.options import Options
from engine.anima.pools import POOLS, fitting
from engine.anima.state import FOES_SEAT, Conflict, Fighter, Play
from engine.core.errors import Late, require
from engine.core.notes import Note, note
from engine.core.words import numbered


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


def following(finished: Conflict, scenario: Scenario) -> Conflict:
    require(finished.phase != "play", "End this conflict before starting the next.")
    require(not finished.decisions, "Some players have yet to take their benefit from the character scene.")
    require(
        finished.standing("party"),
        "The whole party is defeated. Call a character scene first, so they can heal.",
    )
    party = [
        replace(
            fighter,
            focus=fighter.focus if fighter.sheet.passion == "love" else "",
            may_pick=fighter.sheet.passion in ("fear", "love"),
            entered=False,
            may_describe=False,
            benefits=0,
            stamp=fighter.stamp + 1,
        )
        for fighter in finished.fighters
        if fighter.side == "party"
    ]
    conflict = lay_out(scenario, finished.options, party)
    # Adversaries may return under the same id, and a command kept from the last conflict must not fit them.
    stamp = max(fighter.stamp for fighter in finished.fighters) + 1
    fighters = tuple(replace(f, stamp=stamp) if f.side == "foes" else f for f in conflict.fighters)
    return replace(conflict, fighters=fighters, orders=finished.orders, serial=finished.serial)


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
        play.log(Note("roll_off", "turns", {"party": party, "foes": foes}))
        if party != foes:
            return "party" if party > foes else "foes"
