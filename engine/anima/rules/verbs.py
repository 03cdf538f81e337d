"""What each verb of a trait or a power does."""

from engine.anima.model import events
from engine.anima.model.hooks import Verb
from engine.anima.rules import conditions, eidolons, gates, overarching, pools, swarms, vortex, wounds
from engine.anima.rules.play import Play, Trigger
from engine.api import OMITTED, Outcome

_GAINS: dict[str, pools.Pool] = {Verb.GAIN_ACTION: "action", Verb.GAIN_STRIKE: "strike", Verb.GAIN_CHARGE: "charge"}
_LOSSES: dict[str, pools.Pool] = {Verb.LOSE_ACTION: "action", Verb.LOSE_STRIKE: "strike", Verb.LOSE_CHARGE: "charge"}


class PlayWithVerbs(Play):
    def perform(self, outcome: Outcome, trigger: Trigger) -> None:
        verb, _, condition = outcome.do.partition(".")
        if verb in _GAINS:
            _gain(self, outcome, trigger, _GAINS[verb])
        elif verb in _LOSSES:
            _lose(self, outcome, trigger.subject, _LOSSES[verb])
        elif verb == Verb.INFLICT:
            conditions.inflict(self, trigger.subject, condition)
        elif verb == Verb.LIFT:
            conditions.lift(self, trigger.subject, condition)
        elif verb == Verb.CLEAR:
            overarching.end(self, condition)
        else:
            _perform_other(self, outcome, trigger)


def _perform_other(play: Play, outcome: Outcome, trigger: Trigger) -> None:
    subject, amount = trigger.subject, outcome.amount
    match outcome.do:
        case Verb.POISON:
            _poison(play, outcome, subject)
        case Verb.REFRESH:
            regained = pools.gain(play, subject, "action", amount)
            play.log_numbers(subject, events.Refreshed(play[subject].name, regained))
        case Verb.DRAIN:
            _drain(play, trigger.holder, subject, amount)
        case Verb.WOUND:
            wounds.wound(play, subject, amount, trigger.holder)
        case Verb.HEAL:
            wounds.heal(play, subject, amount)
        case Verb.COMBO:
            play.update(subject, combo=play[subject].combo + amount)
            play.log_numbers(subject, events.ComboSetUp(play[subject].name, amount))
        case Verb.DARKEN | Verb.BRIGHTEN:
            conditions.set_darkness(play, outcome.do == Verb.DARKEN)
        case Verb.KEEP_CHARGE:
            play.update(subject, glorious=True)
        case Verb.SUMMON:
            eidolons.call(play, subject)
        case Verb.BANISH:
            eidolons.send_away(play, subject)
        case _ if play.state.phase == "play" and play[subject].standing:
            _perform_in_conflict(play, outcome, subject)


def _perform_in_conflict(play: Play, outcome: Outcome, subject: str) -> None:
    match outcome.do:
        case Verb.FALL:
            wounds.fell(play, subject, outcome.held)
        case Verb.GATE:
            gates.open_for(play, outcome.amount)
        case Verb.VORTEX:
            vortex.switch(play, subject, on=True)
        case Verb.SPAWN:
            swarms.spawn(play, subject, outcome.amount)


def _gain(play: Play, outcome: Outcome, trigger: Trigger, pool: pools.Pool) -> None:
    fighter, trait_id = play[trigger.subject], outcome.held.trait.id
    if outcome.amount <= 0:
        return
    kept = pools.gain(play, fighter.id, pool, outcome.amount)
    if trait_id == fighter.sheet.passion:
        # Once a pick has paid, it cannot be moved to someone else.
        play.update(fighter.id, may_pick=False)
    named_pool = OMITTED if pool == "charge" else pool
    gained = events.TraitGave(fighter.name, trait_id, trigger.moment, kept, outcome.amount - kept, named_pool)
    play.log_numbers(fighter.id, gained, trait_id)


def _lose(play: Play, outcome: Outcome, who: str, pool: pools.Pool) -> None:
    dice = min(outcome.amount, pools.held(play[who], pool))
    if dice > 0:
        play.log_numbers(who, events.TraitTook(play[who].name, pool, dice), outcome.held.trait.id)
        pools.spend(play, who, pool, dice)


def _poison(play: Play, outcome: Outcome, who: str) -> None:
    """Unlike other losses, it is told to everyone."""
    # Overarching poison outlasts the pool. Silence about a hidden character's would tell that it is empty.
    if not (play[who].action or play[who].hidden):
        return
    dice = OMITTED if outcome.amount == 1 else outcome.amount
    play.log_about(who, events.PoisonTook(play[who].name, dice), outcome.held.trait.id)
    pools.spend(play, who, "action", outcome.amount)


def _drain(play: Play, user: str, victim: str, dice: int) -> None:
    taken = pools.spend(play, victim, "action", dice)
    pools.gain(play, user, "action", taken)
    names = play[victim].name, play[user].name
    play.log_numbers(victim, events.Drained(*names, taken), cover=events.Drained(*names))
