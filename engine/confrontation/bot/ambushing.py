"""When the bot acts with a hidden figure: to attack, or because its army has no other figure left."""

from collections.abc import Sequence
from random import Random

from engine.api import Command, Offer, why_not
from engine.confrontation.bot import choices, positioning
from engine.confrontation.model import commands
from engine.confrontation.model.figures import Figure
from engine.confrontation.model.state import Battle
from engine.confrontation.rules import ambush, dispatch
from engine.confrontation.rules.space.ground import indexed_ground

_ATTACKS = (commands.Assault, commands.Fire, commands.Cast, commands.Call)
# Each is a search for its best attack.
_MAX_WEIGHED = 4
# In multiples of MOV.
_CHARGE = 2


def choose(battle: Battle, offers: Sequence[Offer], rng: Random) -> Command | None:
    """`offers` are those of hidden figures."""
    attacks = [offer for offer in offers if _is_at_an_enemy(battle, offer)]
    attackers = [battle.figure(piece) for piece in dict.fromkeys(offer.piece for offer in attacks)]
    for figure in sorted(attackers, key=lambda each: _gap_to_enemy(battle, each))[:_MAX_WEIGHED]:
        own = [offer for offer in attacks if offer.piece == figure.id]
        if best := choices.best_plan(ambush.as_if_revealed(battle, figure.id), own, rng):
            return best
    # Out of hiding it is at least in the fight, so an even assault is better than none.
    if assault := next((offer.command for offer in attacks if isinstance(offer.command, commands.Assault)), None):
        return assault
    walk = next((offer.command for offer in offers if isinstance(offer.command, commands.Move)), None)
    if walk and battle.turn and not battle.turn.cards:
        return positioning.march(ambush.as_if_revealed(battle, walk.figure), walk) or walk
    return None


def step_out(battle: Battle) -> Command | None:
    """While exploring, a hidden figure turns on an explorer that it could charge. The fight starts once it is seen."""
    for figure in ambush.ready(battle, battle.defender):
        reach = _CHARGE * figure.profile.move
        near = [enemy for enemy in battle.enemies(figure) if figure.gap(enemy) <= reach]
        for enemy in sorted(near, key=figure.gap):
            turn = commands.Face(figure=figure.id, toward=enemy.id)
            is_in_line = not indexed_ground(battle).walls.near(figure.at, enemy.at)
            if is_in_line and not why_not(dispatch.check, ambush.as_if_revealed(battle, figure.id), turn):
                return turn
    return None


def _is_at_an_enemy(battle: Battle, offer: Offer) -> bool:
    target = battle.find(offer.command.target) if isinstance(offer.command, _ATTACKS) else None
    return target is not None and target.army != offer.seat


def _gap_to_enemy(battle: Battle, figure: Figure) -> float:
    return min(map(figure.gap, battle.enemies(figure)), default=0)
