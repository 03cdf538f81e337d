"""The Strategic phase: rallying, ordering the cards, Refusals and the Tactical roll."""

from engine.confrontation.model.commands import OrderCards
from engine.confrontation.model.state import Army, Battle, Card, Figure
from engine.confrontation.rules import leadership, rolls, rout
from engine.confrontation.rules.play import Play
from engine.core.errors import Late, require
from engine.core.game.events import note
from engine.core.game.offers import Choice
from engine.core.rules.decisions import Decision
from engine.core.words import counted


def start_round(play: Play) -> None:
    play.enter("order", round=play.state.round + 1, tactician="", lead="", taken_back=())
    play.log(note("round", round=play.state.round, of=play.state.rounds))
    for figure in play.state.standing():
        if figure.routed:
            rout.rally(play, figure.id)
    for army in play.state.armies:
        play.update_army(army.id, ordered=False, pile=(), reserve=(), reserved=0, refusals=0, commander="")
        if len(play.state.fighters(army.id)) <= 1:
            order_cards(play, suggested_order(play.state, army.id))


def live_cards(battle: Battle, army_id: str) -> list[Card]:
    held = {figure.card for figure in battle.standing(army_id)}
    return [card for card in battle.cards if card.id in held]


def commanders(battle: Battle, army_id: str) -> list[Figure]:
    """Who may make the Tactical roll, the likeliest to win it first. The better of two dice is worth about 1."""

    def worth(figure: Figure) -> float:
        return rolls.bonus(leadership.terms(battle, figure, "discipline")) + 1.1 * leadership.leads(figure)

    return sorted((figure for figure in battle.fighters(army_id) if not figure.routed), key=worth, reverse=True)


def suggested_order(battle: Battle, army_id: str) -> OrderCards:
    """Those nearest to the enemy go first, before they can be charged."""

    def gap(card: Card) -> float:
        return min((f.gap(enemy) for f in battle.on_card(card.id) for enemy in battle.enemies(f)), default=0)

    cards = tuple(card.id for card in sorted(live_cards(battle, army_id), key=gap))
    commander = next((figure.id for figure in commanders(battle, army_id)), "")
    return OrderCards(army=army_id, cards=cards, commander=commander, stamp=battle.stamp)


def check_order(battle: Battle, command: OrderCards) -> None:
    if battle.stage != "order" or battle.army(command.army).ordered:
        raise Late("The cards have already been put in order for this round.")
    held = [card.id for card in live_cards(battle, command.army)]
    require(
        sorted(command.cards) == sorted(held), f"The pile must hold each of your {counted(len(held), 'card')} once."
    )
    if command.commander:
        figure = battle.figure(command.commander)
        require(figure in battle.fighters(command.army), "The Tactical roll is made by one of your own figures.")
        require(not figure.routed, f"{figure.name} is in rout, and cannot lend its DIS to the Tactical roll.")


def order_cards(play: Play, command: OrderCards) -> None:
    play.update_army(command.army, ordered=True, pile=command.cards, commander=command.commander)
    play.tell_army("ordered", "cards", command.army, cards=len(command.cards))


def give_refusals(play: Play) -> None:
    fewer, more = sorted(play.state.armies, key=lambda army: len(army.pile))
    if refusals := len(more.pile) - len(fewer.pile):
        play.update_army(fewer.id, refusals=refusals)
        play.tell_army("refusals", "refusals", fewer.id, refusals=refusals)
    play.enter("tactical")


def tactical_roll(play: Play) -> None:
    if not play.state.open:
        for army in play.state.armies:
            _roll_for(play, army)
        return
    trials = rolls.close(play)
    for trial in trials:
        rolls.report("tactical", "tactical", play, trial)
    if winner := rolls.better(*trials):
        play.enter("lead", tactician=winner.army)
        play.tell_army("tactician", "tactical", winner.army)
    else:
        play.log(note("tied", "tests"))


def lead_question(battle: Battle) -> Decision:
    choices = (Choice(battle.tactician, "We start"), Choice(battle.other(battle.tactician).id, "They start"))
    text = "You won the Tactical roll. Who plays the first card?"
    return Decision("lead", battle.tactician, "", text, choices, battle.tactician)


def decide_lead(play: Play, _decision: Decision, choice: str) -> None:
    play.enter("activation", lead=choice)


def _roll_for(play: Play, army: Army) -> None:
    able = commanders(play.state, army.id)
    figure = next((f for f in able if f.id == army.commander), next(iter(able), None))
    if figure is None:
        rolls.open_trial(play, army.id, "", "the Tactical roll", ())
    else:
        terms = leadership.terms(play.state, figure, "discipline")
        lenders = leadership.lenders(play.state, figure, "discipline")
        rolls.open_trial(play, army.id, figure.id, "the Tactical roll", terms, 1 + leadership.leads(figure), lenders)
