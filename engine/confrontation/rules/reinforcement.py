"""Reinforcement: the verb `wait_to_return`. The killed figures that have it are their side's pool."""

from msgspec.structs import replace

from engine.api import (
    Outcome,
    RollSpec,
)
from engine.confrontation.messages.abilities import Did
from engine.confrontation.model.content import Profile
from engine.confrontation.model.figures import Figure
from engine.confrontation.model.hooks import Verb
from engine.confrontation.model.state import Battle
from engine.confrontation.model.usage import Record, Usage
from engine.confrontation.rules import deployment, traits
from engine.confrontation.rules.play import Play

_GONE_UP_TO, _BACK_FROM = 2, 5


def roll_for(play: Play, army_id: str) -> None:
    pool = {figure: outcome for figure in play.state.figures if (outcome := _waiting(play.state, figure, army_id))}
    if not pool:
        return
    figure = min(pool, key=lambda figure: figure.profile.cost)
    held = pool[figure].held
    rolled = play.roll(RollSpec(held.name, keep="highest"), army_id, secret=figure.veiled, piece=figure.id)
    total = rolled.total or 0
    at = deployment.place_beside_friends(play.state, replace(figure, altitude=0)) if total >= _BACK_FROM else None
    if total <= _GONE_UP_TO:
        play.spend(figure.id, held.trait.id, for_good=True)
        play.log_ability(figure, held.name, Did.gone_for_good, rolled.faces)
    elif at is None:
        play.log_ability(figure, held.name, Did.waits, rolled.faces)
    else:
        afresh = Figure(figure.id, figure.name, army_id, figure.card, _stripped(figure.profile), at, figure.facing)
        kept = {
            "veiled": figure.veiled,
            "endowed": True,
            "structure": figure.profile.structure,
            "square": figure.square,
            "gained": figure.gained,
            "usage": Usage(spent_for_good=figure.usage.spent_for_good),
        }
        play.put(replace(afresh, fate="placing", record=Record(returning=True, serves=figure.record.serves), **kept))
        play.log_ability(figure, held.name, Did.returns, rolled.faces)


def _waiting(battle: Battle, figure: Figure, army_id: str) -> Outcome | None:
    if figure.army != army_id or figure.fate != "killed" or figure.record.summoner:
        return None
    outcome = traits.of(battle, figure).doing(Verb.WAIT_TO_RETURN)
    return outcome if outcome and not figure.usage.has_spent(outcome.held.trait.id) else None


def _stripped(profile: Profile) -> Profile:
    magic, faith = profile.magic, profile.faith
    return replace(
        profile, artifacts=(), magic=magic and replace(magic, spells=()), faith=faith and replace(faith, miracles=())
    )
