"""Finding the figures that are in hiding."""

from engine.api import why_not
from engine.confrontation.model.figures import Deed, Figure
from engine.confrontation.model.state import Battle
from engine.confrontation.rules import targeting
from engine.confrontation.rules.abilities import scout
from engine.confrontation.rules.activation import actions
from engine.confrontation.rules.play import Play
from engine.confrontation.rules.space import contact


def review(play: Play) -> None:
    """After each command. Figures on one card act in any order, so one's activation ends when it can do no more."""
    battle = play.state
    for figure in scout.in_hiding(battle):
        has_shown_itself = figure.has_acted or "charge" in figure.deeds or "engage" in figure.deeds
        is_sensed = any(targeting.senses(battle, enemy, figure) for enemy in battle.enemies(figure))
        if has_shown_itself or is_sensed or contact.opponents(battle, figure):
            scout.reveal(play, figure.id)
    if scout.in_hiding(play.state):
        scout.reveal_near(play, [figure for figure in actions.active(battle) if _has_finished(battle, figure)])


def _has_finished(battle: Battle, figure: Figure) -> bool:
    profile = figure.profile
    means: dict[Deed, object] = {"fire": profile.weapon, "cast": profile.magic, "call": profile.faith}
    may_act = any(has and not why_not(actions.check_action, battle, figure, deed) for deed, has in means.items())
    return figure.has_moved and not (may_act or battle.rite or actions.is_in_mid_move(battle, figure))
