"""The end of a conflict."""

from engine.anima.model import events
from engine.anima.model.hooks import Verb
from engine.anima.model.options import Options
from engine.anima.model.state import Conflict, Fighter, Outcome, TableRules
from engine.anima.rules import numbers
from engine.anima.rules.play import Play
from engine.anima.rules.traits import lasting_traits_of
from engine.api import OMITTED, EventEffect


def outcome(conflict: Conflict) -> Outcome | None:
    if conflict.outcome:
        return conflict.outcome
    party, foes = conflict.standing("party"), conflict.standing("foes")
    if party and foes:
        return None
    if party or foes:
        return Outcome("party" if party else "foes", "defeat")
    # Whoever struck the winning blow has fallen too, as from exhaustion. That does not undo the win.
    return Outcome(conflict.side, "defeat")


def conclude(play: Play, result: Outcome) -> None:
    options = play.state.options
    play.set(phase="over", outcome=result, turn=None, darkness=False, gate_until=0, overarching=(), proposals=())
    play.log(events.Ended(result.winner, result.reason, play.state.among_pcs or OMITTED))
    play.log(events.Cleared(options.keep_tokens, options.halving))
    for fighter in play.state.fighters:
        if not fighter.entered and play.state.party.member(fighter.id).sidelined:
            continue
        if fighter.glorious and (keeper := _trait_keeping_charge(play.state.table_rules, fighter)):
            play.log_numbers(fighter.id, events.ChargeKept(fighter.name, fighter.charge), keeper)
        _clear(play, fighter)
        if fighter.conditions:
            numbers.keep_in_bounds(play, fighter.id)


def _trait_keeping_charge(rules: TableRules, fighter: Fighter) -> str | None:
    for held in lasting_traits_of(rules, fighter).traits.held:
        if any(isinstance(effect, EventEffect) and effect.do == Verb.KEEP_CHARGE for effect in held.trait.effects):
            return held.trait.id
    return None


def _clear(play: Play, fighter: Fighter) -> None:
    options = play.state.options
    goes_home = bool(fighter.summoner) and fighter.place == "field"
    play.update(
        fighter.id,
        charge=fighter.charge if fighter.glorious else _halved(fighter.charge, options),
        strike=0,
        tokens=fighter.tokens if options.keep_tokens else 0,
        marked_skills=(),
        conditions=(),
        combo=0,
        defense_shift=0,
        disarmed=False,
        glorious=False,
        vortex=False,
        actions_used=0,
        has_struck=False,
        may_pick=False,
        turn="waiting",
        side="party" if fighter.rival else fighter.side,
        rival=False,
        place="away" if goes_home else fighter.place,
    )


def _halved(dice: int, options: Options) -> int:
    return (dice + 1) // 2 if options.halving == "up" else dice // 2
