"""The turns that a player would give ahead before leaving, chosen as the bot would choose them on the spot."""

from random import Random

from engine.api import Command, why_not
from engine.confrontation.bot import card_play, choices
from engine.confrontation.model.commands import EndTurn, PlanTurn
from engine.confrontation.model.plans import Plannable
from engine.confrontation.model.state import Battle
from engine.confrontation.rules.offers import plan_menu
from engine.confrontation.rules.post import planning, rehearsal

# The further ahead a turn is planned, the less of the table its player has seen.
TURNS_AHEAD = 2


def next_command(battle: Battle, army_id: str, rng: Random) -> Command | None:
    if not rehearsal.may_plan(battle, army_id):
        return None
    ahead = rehearsal.of(battle, army_id)
    if rehearsal.draft(battle, army_id):
        offers = [offer for offer in plan_menu.offers(battle, army_id, False) if not offer.closed]
        chosen = choices.choose(ahead, offers, rng)
        is_open = isinstance(chosen, Plannable) and not why_not(planning.check_action, battle, army_id, chosen)
        return chosen if is_open else EndTurn(army=army_id)
    open_to_it = [choice.id for choice in planning.choices(battle, army_id)]
    if not open_to_it or len(rehearsal.turns_of(battle, army_id)) >= TURNS_AHEAD:
        return None
    wanted = (choice for choice in card_play.preferences(ahead, ahead.army(army_id)) if choice in open_to_it)
    return PlanTurn(army=army_id, choice=next(wanted, open_to_it[0]))
