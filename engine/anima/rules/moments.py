"""The moments at which traits act by themselves, and whose traits each one sets off."""

from engine.anima.model.hooks import Fact, Moment
from engine.anima.rules.play import Play, Trigger
from engine.anima.rules.traits import FactValues, traits_of


def trigger(play: Play, who: str, moment: Moment, facts: FactValues | None = None, subject: str = "") -> bool:
    """Does what this character's traits do at this moment, and says whether there was anything."""
    # A pool can also be emptied by the GM, before the conflict begins.
    if play.state.phase != "play" and moment != Moment.ACTION_POOL_EMPTY:
        return False
    outcomes = traits_of(play.state, play[who]).given(facts or {}).on(moment)
    for outcome in outcomes:
        play.perform(outcome, Trigger(moment, who, subject or who))
    return bool(outcomes)


def on_entering(play: Play, who: str) -> None:
    if not play[who].entered:
        play.update(who, entered=True)
        trigger(play, who, Moment.START)


def on_action_pool_changed(play: Play, who: str) -> None:
    if play[who].action == 0:
        trigger(play, who, Moment.ACTION_POOL_EMPTY)


def on_strike_aimed(play: Play, attacker: str, targets: tuple[str, ...]) -> None:
    for enemy in play.state.enemies(play[attacker]):
        if enemy.id in targets:
            trigger(play, enemy.id, Moment.AIMED_AT)
        if enemy.focus in targets:
            trigger(play, enemy.id, Moment.LOVED_AIMED_AT)
        if enemy.focus == attacker:
            trigger(play, enemy.id, Moment.FEARED_STRIKES)


def on_token_earned(play: Play, who: str) -> None:
    if play[who].out_of_sight:
        return
    trigger(play, who, Moment.TOKEN_EARNED)
    for enemy in play.state.enemies(play[who]):
        if enemy.focus == who:
            trigger(play, enemy.id, Moment.FEARED_TOKEN)


def on_wounds(play: Play, who: str, wounds: int, source: str) -> None:
    victim = play[who]
    facts: FactValues = {Fact.WOUNDS: wounds}
    trigger(play, who, Moment.WOUNDED, facts)
    # A strike's two targets are wounded at the same moment, so one who falls still sees the other hurt.
    felled = play.state.action.felled if play.state.action else ()
    for ally in (*play.state.allies(victim), *map(play.state.fighter, felled)):
        trigger(play, ally.id, Moment.ALLY_WOUNDED, facts)
        if ally.focus == who:
            trigger(play, ally.id, Moment.LOVED_WOUNDED, facts)
    if source and play[source].side != victim.side:
        trigger(play, source, Moment.WOUNDING, facts)


def on_defeat(play: Play, who: str) -> None:
    for ally in play.state.allies(play[who]):
        if ally.sheet.bound_to == who and play[ally.id].standing:
            trigger(play, ally.id, Moment.BOND_BROKEN)


def on_strike_wounds(play: Play, attacker: str, victim: str, wounds: int) -> None:
    trigger(play, attacker, Moment.STRIKE_WOUNDS, {Fact.WOUNDS: wounds}, subject=victim)


def on_defeat_by_strike(play: Play, attacker: str) -> None:
    was_last = not play.state.enemies(play[attacker])
    trigger(play, attacker, Moment.VICTORY, {Fact.LAST_ENEMY: was_last})


def on_failure(play: Play, who: str, charge_paid: int) -> None:
    trigger(play, who, Moment.FAILURE, {Fact.CHARGE_PAID: charge_paid})
