"""The Strategic phase: rallying, ordering the cards, Refusals and the Tactical roll."""

from functools import lru_cache

from msgspec.structs import replace

from engine.api import Choice, Decision, Late, RollSpec, require
from engine.confrontation.messages.questions import Question, Reply
from engine.confrontation.messages.refusals import RefusedCards
from engine.confrontation.messages.rolls import Purpose
from engine.confrontation.model import events
from engine.confrontation.model.armies import Army, Card
from engine.confrontation.model.commands import OrderCards
from engine.confrontation.model.content import MAX_FIGURES
from engine.confrontation.model.figures import Figure
from engine.confrontation.model.hooks import Permission, Roll
from engine.confrontation.model.state import Battle
from engine.confrontation.model.trials import PLAIN_TEST
from engine.confrontation.rules import rolls, traits
from engine.confrontation.rules.abilities import counters
from engine.confrontation.rules.magic import gems
from engine.confrontation.rules.morale import leadership, rout
from engine.confrontation.rules.play import Play
from engine.confrontation.rules.vision import unseen

# What rolling one more die, and keeping the best, is worth in points of DIS.
_WORTH_OF_A_DIE = 1.1


# Asked of every figure for the suggested order, and again for the list of those who could roll.
@lru_cache(maxsize=MAX_FIGURES)
def tactical_test(battle: Battle, figure: Figure) -> RollSpec:
    return leadership.describe_test(battle, figure, "discipline", Purpose.tactical, Roll.TACTICAL)


def start_round(play: Play) -> None:
    play.enter("rally", round=play.state.round + 1, tactician="", lead="", taken_back=(), spent_authority=())
    play.log(events.RoundBegan(play.state.round, play.state.rounds))


def rally(play: Play) -> None:
    """Once any Rallying Cry has been given. The cards are ordered next."""
    for figure in play.state.standing():
        if rout.may_rally(play.state, figure):
            rout.rally(play, figure.id)
    play.set(stage="order")
    for army in play.state.armies:
        counters.share_out(play, army.id)
        play.update_army(army.id, ordered=False, pile=(), reserve=(), reserved=0, refusals=0, commander="")
        play.update_army(army.id, had_hidden_turn=False, moving_unseen=False)
        if len(_in_the_fight(play.state, army.id)) <= 1 and not _owed_gems(play.state, army.id):
            order_cards(play, suggested_order(play.state, army.id))


def _in_the_fight(battle: Battle, army_id: str) -> list[Figure]:
    return [figure for figure in battle.fighters(army_id) if not battle.is_waiting(figure)]


def _owed_gems(battle: Battle, army_id: str) -> list[Figure]:
    """Under fog and by post, gems are picked while the cards are ordered."""
    return [figure for figure in battle.standing(army_id) if figure.gems_owed]


def live_cards(battle: Battle, army_id: str) -> list[Card]:
    held = {figure.card for figure in battle.standing(army_id) if not battle.is_waiting(figure)}
    return [card for card in battle.cards if card.id in held]


def commanders(battle: Battle, army_id: str) -> list[Figure]:
    """Who may make the Tactical roll, the likeliest to win it first."""

    def worth(figure: Figure) -> float:
        spec = tactical_test(battle, figure)
        return spec.bonus + _WORTH_OF_A_DIE * (spec.count - 1)

    able = (figure for figure in _in_the_fight(battle, army_id) if traits.may(battle, figure, Permission.COMMAND))
    return sorted(able, key=worth, reverse=True)


def suggested_order(battle: Battle, army_id: str) -> OrderCards:
    """Those nearest to the enemy go first, before they can be charged."""

    def gap(card: Card) -> float:
        return min(
            (other.gap(enemy) for other in battle.on_card(card.id) for enemy in battle.enemies(other)), default=0
        )

    cards = tuple(card.id for card in sorted(live_cards(battle, army_id), key=gap))
    commander = next((figure.id for figure in commanders(battle, army_id)), "")
    return OrderCards(army=army_id, cards=cards, commander=commander, stamp=battle.stamp)


def check_order(battle: Battle, command: OrderCards) -> None:
    if battle.stage != "order" or battle.army(command.army).ordered:
        raise Late(RefusedCards.already_ordered)
    held = [card.id for card in live_cards(battle, command.army)]
    require(sorted(command.cards) == sorted(held), RefusedCards.wrong_pile(len(held)))
    if command.commander:
        figure = battle.figure(command.commander)
        require(figure in battle.fighters(command.army), RefusedCards.foreign_commander)
        traits.check_may(battle, figure, Permission.COMMAND)


def order_cards(play: Play, command: OrderCards) -> None:
    for figure in _owed_gems(play.state, command.army):
        gems.take(play, gems.suggested(figure))
    play.update_army(command.army, ordered=True, pile=command.cards, commander=command.commander)
    play.log(events.CardsOrdered(play.state.army(command.army).name, len(command.cards)))


def give_refusals(play: Play) -> None:
    for army in play.state.armies:
        if (refusals := _enemy_cards(play.state, army) - len(army.pile)) > 0:
            play.update_army(army.id, refusals=refusals)
            play.log(events.RefusalsGiven(army.name, refusals))
    play.enter("tactical")


def _enemy_cards(battle: Battle, army: Army) -> int:
    """Under fog, only those with a figure in sight count."""
    pile, out_of_sight = battle.other(army.id).pile, unseen.by_army(battle, army.id)
    if not battle.fog.on:
        return len(pile)
    return len({figure.card for figure in battle.on_card(*pile) if figure.id not in out_of_sight})


def tactical_roll(play: Play) -> None:
    if not play.state.open:
        for army in play.state.armies:
            _roll_for(play, army)
    elif winner := rolls.settle_opposed(play, events.TacticalRolled):
        play.enter("lead", tactician=winner.army)
        play.log(events.TacticalRollWon(play.state.army(winner.army).name))


def lead_question(battle: Battle) -> Decision:
    choices = (Choice(battle.tactician, Reply.we_start), Choice(battle.other(battle.tactician).id, Reply.they_start))
    return Decision("lead", battle.tactician, "", Question.lead, choices, battle.tactician)


def decide_lead(play: Play, _decision: Decision, choice: str) -> None:
    play.enter("activation", lead=choice)


def _roll_for(play: Play, army: Army) -> None:
    battle = play.state
    able = commanders(battle, army.id)
    if not able:
        rolls.open_trial(play, army.id, "", replace(PLAIN_TEST, purpose=Purpose.tactical))
        return
    figure = next((figure for figure in able if figure.id == army.commander), able[0])
    lenders = leadership.lenders(battle, figure, "discipline")
    rolls.open_trial(play, army.id, figure.id, tactical_test(battle, figure), lenders)
