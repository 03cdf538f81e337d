"""What each figure's loss is worth to the bot, in points.

The bot plays to win, and not for points. So a side that is ahead puts more on its own figures than on the enemy's.
So does one that is level and has time left, since it need not yet stake the battle on a few dice.
Here and in the rest of the bot, `side` is the army that the bot plays.
"""

from functools import lru_cache
from math import exp, sqrt

from engine.confrontation.bot import ladders
from engine.confrontation.model.content import MAX_FIGURES
from engine.confrontation.model.figures import Figure
from engine.confrontation.model.hooks import Verb
from engine.confrontation.model.state import Battle
from engine.confrontation.rules import traits

# A figure whose numbers are hidden, or that costs nothing, counts as this many points.
_ORDINARY = 15
# How far the score may yet swing, as shares of both armies' points: at the least, and for each round that is left.
_SWING, _SWING_A_ROUND = 0.05, 0.03
# A lead counts for at most this many swings, so that no figure is ever priceless or worthless.
_MAX_LEAD = 4
# The lead, in swings, that one more round is worth to it. It grows as the square root of the rounds left.
_PATIENCE = 1.3


def price(figure: Figure) -> float:
    return 0.1 if figure.profile.scenery else figure.profile.value or _ORDINARY


@lru_cache(maxsize=4 * MAX_FIGURES)
def of(battle: Battle, side: str, figure: Figure) -> tuple[float, float]:
    """For its being killed, and for the same share of it being lost to wounds."""
    rounds_left = battle.rounds - battle.round
    # A wound counts for less when there is little time to follow it up, or it may close again.
    lasting = min(1, 0.15 + rounds_left / 2.5) / (2 if traits.of(battle, figure).doing(Verb.REGENERATE) else 1)
    # What its wounds had cost it is scored only now.
    whole = 1 + (1 - lasting) * ladders.share_lost(battle, figure)
    stake = price(figure) if battle.objectives else _change_in_prospects(battle, side, figure)
    return stake * whole, stake * lasting


def urgency(battle: Battle, side: str) -> float:
    """From 0 to 1: the chance that it loses, as things stand."""
    return _logistic(-_lead_and_swing(battle, side)[0])


def _change_in_prospects(battle: Battle, side: str, figure: Figure) -> float:
    """The chance to win is taken as a logistic curve of the lead. This is scaled so that a small loss is its price."""
    lead, swing = _lead_and_swing(battle, side)
    own = lead if figure.army == side else -lead
    now, without = _logistic(own), _logistic(own - price(figure) / swing)
    return swing * (now - without) / (now * (1 - now))


@lru_cache(maxsize=16)
def _lead_and_swing(battle: Battle, side: str) -> tuple[float, float]:
    """The lead is in swings. It counts wounds as the start of a loss."""
    fielded = [figure for figure in battle.figures if figure.card]
    rounds_left = battle.rounds - battle.round
    swing = max(1, sum(map(price, fielded))) * (_SWING + _SWING_A_ROUND * rounds_left)
    lead = 0.0
    for figure in fielded:
        share = ladders.share_lost(battle, figure)
        lost = figure.profile.value * (share if share == 1 else share * min(1, (rounds_left + 1) / 3))
        lead += -lost if figure.army == side else lost
    return max(-_MAX_LEAD, min(_MAX_LEAD, lead / swing + _PATIENCE * sqrt(rounds_left))), swing


def _logistic(swings: float) -> float:
    return 1 / (1 + exp(-max(-30, swings)))
