"""The events that traits act on, and the procedure for each of their verbs."""

from collections.abc import Callable

from engine.api import (
    EventEffect,
    Outcome,
)
from engine.confrontation.messages.abilities import Did
from engine.confrontation.model import events
from engine.confrontation.model.figures import Figure
from engine.confrontation.model.hooks import Trigger, Verb
from engine.confrontation.model.state import Battle
from engine.confrontation.model.trials import DamageResult
from engine.confrontation.model.usage import Condition
from engine.confrontation.rules import stats, traits
from engine.confrontation.rules.abilities import (
    ephemeral,
    mechanic,
    personal_enemy,
    poison,
    regeneration,
    scout,
    selenite,
    stateless,
    toxic,
)
from engine.confrontation.rules.injury import damage, wounds
from engine.confrontation.rules.injury.damage import Damage
from engine.confrontation.rules.injury.wound_table import LEVELS
from engine.confrontation.rules.play import Play

INFILTRATING = "infiltrating"


def strike(play: Play, striker: Figure, target_id: str, roll: Damage, source: damage.Source) -> DamageResult:
    """A blow or a shot lands: its damage roll, and whatever the striker's traits add to a wound."""
    following = on_wounding(play.state, striker, play[target_id], source)
    result = wounds.roll(play, target_id, roll, striker)
    if source == "melee":
        play.update_record(striker.id, has_rolled_damage=True)
    for outcome in following if LEVELS[result] else ():
        _WITH_ANOTHER[outcome.do](play, play[striker.id], play[target_id], outcome)
    return result


def on_wounding(battle: Battle, striker: Figure, target: Figure, source: damage.Source) -> list[Outcome]:
    return traits.against(battle, striker, target).on(Trigger.WOUNDS_ANOTHER, **damage.facts_of(source))


def after_charge(play: Play, charger: Figure, target: Figure) -> None:
    for outcome in traits.against(play.state, charger, target).on(Trigger.CHARGES):
        _WITH_ANOTHER[outcome.do](play, play[charger.id], play[target.id], outcome)


def after_kills(play: Play) -> None:
    """Once a killed figure has left the table, however long it fought on."""
    for victim in play.state.figures:
        if victim.record.killed_by and victim.lost:
            play.update_record(victim.id, killed_by="")
            killer = play.state.find(victim.record.killed_by)
            if killer and killer.standing:
                for outcome in traits.against(play.state, killer, victim).on(Trigger.KILLS):
                    _WITH_ANOTHER[outcome.do](play, play[killer.id], victim, outcome)


def on_entering(play: Play) -> None:
    """For each figure once: when deployment ends, or else when it comes to the table."""
    if play.state.stage == "deploy":
        return
    for figure in play.state.standing():
        for outcome in traits.of(play.state, figure).on(Trigger.BATTLE_BEGINS):
            if not play[figure.id].usage.has_spent(outcome.held.trait.id):
                play.spend(figure.id, outcome.held.trait.id, for_good=True)
                _ON_ENTERING[outcome.do](play, play[figure.id], outcome)


def in_maintenance(play: Play) -> None:
    for verb, procedure in _IN_MAINTENANCE.items():
        for figure_id in [figure.id for figure in play.state.standing()]:
            if play[figure_id].standing and (outcome := traits.of(play.state, play[figure_id]).doing(verb)):
                procedure(play, play[figure_id], outcome)


def _brave(play: Play, charger: Figure, target: Figure, outcome: Outcome) -> None:
    dread = stats.fear(play.state, target, charger)
    if charger.braved < dread <= outcome.amount:
        play.update(charger.id, braved=dread)
        play.log_ability(charger, outcome.held.name, Did.braves(dread))


def _allow_infiltration(play: Play, figure: Figure, outcome: Outcome) -> None:
    if play.state.stage == "muster" and outcome.amount > 0 and stats.movement(play.state, figure):
        play.give_condition(figure.id, Condition(INFILTRATING, outcome.amount))


def _inflict(play: Play, holder: Figure, other: Figure, outcome: Outcome) -> None:
    """The condition lasts for the round."""
    book = traits.books(play.state).conditions
    condition_id = outcome.effect.trait if isinstance(outcome.effect, EventEffect) else ""
    if other.standing and condition_id in book and not traits.ignores(play.state, other, condition_id):
        play.give_condition(other.id, Condition(condition_id, outcome.amount))
        play.log(events.AbilityUsed(holder.name, outcome.held.name, Did.inflicts(other.name, book.names[condition_id])))


_WITH_ANOTHER: dict[str, Callable[[Play, Figure, Figure, Outcome], None]] = {
    Verb.INFLICT: _inflict,
    Verb.GAIN: lambda play, holder, _other, outcome: _inflict(play, holder, holder, outcome),
    Verb.BRAVE: _brave,
    Verb.POISON: lambda play, _striker, target, outcome: poison.inflict(play, target, outcome.amount),
    Verb.ROLL_TOXIC_DAMAGE: toxic.roll_damage,
    Verb.TRIUMPH: personal_enemy.triumph,
}
Procedure = Callable[[Play, Figure, Outcome], None]
_ON_ENTERING: dict[str, Procedure] = {
    Verb.ROLL_FOR_THE_MOON: selenite.roll_for_the_moon,
    Verb.BLEND_IN: stateless.blend_in,
    Verb.HIDE: scout.hide,
    Verb.INFILTRATE: _allow_infiltration,
}
# In the order of the phase: adverse effects, passive abilities, and then active ones.
_IN_MAINTENANCE: dict[Verb, Procedure] = {
    Verb.SUFFER_POISON: poison.suffer,
    Verb.DECAY: ephemeral.decay,
    Verb.REGENERATE: regeneration.regenerate,
    Verb.REPAIR: mechanic.repair,
}
