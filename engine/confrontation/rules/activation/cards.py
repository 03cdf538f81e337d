"""The Activation phase, turn by turn: playing cards, reserving them, refusing and passing."""

from itertools import combinations

from engine.api import Choice, Decision, Late, Words, listed, require, without_exposed
from engine.confrontation.messages.questions import Question, Reply
from engine.confrontation.messages.refusals import RefusedAction, RefusedCards
from engine.confrontation.model import events
from engine.confrontation.model.armies import Army
from engine.confrontation.model.commands import EndTurn
from engine.confrontation.model.figures import Figure
from engine.confrontation.model.state import Battle, Turn
from engine.confrontation.rules.abilities import authority, scout
from engine.confrontation.rules.activation import actions
from engine.confrontation.rules.morale import rout
from engine.confrontation.rules.play import Play
from engine.confrontation.rules.space import contact
from engine.confrontation.rules.vision import unseen

TOP = "top"


def has_cards(army: Army) -> bool:
    return bool(army.pile or army.reserve)


def may_have_cards(battle: Battle, army: Army) -> bool:
    """As far as its enemy knows."""
    return battle.fog.on or has_cards(army)


def reserve_limit(battle: Battle, army: Army) -> int:
    return 2 if army.id == battle.tactician else 1


def choices(battle: Battle, army: Army, *, named: bool = False) -> tuple[Choice, ...]:
    """A card is chosen by where it lies, so that the question itself holds no secret."""
    cards = _playable_cards(battle, army, named)
    answers = [
        Choice("+".join(places), Reply.play(listed(cards[place] for place in places)))
        for size in range(1, len(cards) + 1)
        for places in combinations(cards, size)
    ]
    if army.pile and army.reserved < reserve_limit(battle, army) and _worth_waiting(battle, army):
        answers.append(Choice("reserve", Reply.reserve(cards[TOP]), Reply.reserve_hint))
    if may_have_cards(battle, battle.other(army.id)):
        if army.refusals and not battle.compelled:
            answers.append(Choice("refuse", Reply.refuse(army.refusals), Reply.refuse_hint))
        if figure := authority.holder(battle, army.id):
            answers.append(Choice("pass", Reply.pass_turn, Reply.pass_hint(figure.name)))
    return tuple(answers)


def at_hand(army: Army) -> dict[str, str]:
    """The cards that it could play, by where they lie."""
    return ({TOP: army.pile[0]} if army.pile else {}) | {str(place): card for place, card in enumerate(army.reserve)}


def _playable_cards(battle: Battle, army: Army, named: bool) -> dict[str, Words]:
    """What each is called, by where it lies."""
    places = {TOP: (army.pile[0], Reply.top_card)} if army.pile else {}
    for index, card in enumerate(army.reserve):
        places[str(index)] = (card, Reply.reserved_card(index + 1))
    return {place: battle.card(card).name if named and card else unnamed for place, (card, unnamed) in places.items()}


def questions(battle: Battle) -> list[Decision]:
    army, other = battle.army(battle.lead), battle.other(battle.lead)
    if battle.refusing:
        return [authority.question(battle, other.id, Question.cancel(army.name), Reply.cancel_refusal)]
    if battle.turn or not has_cards(army):
        return []
    answers = choices(battle, army)
    return [Decision("cards", army.id, "", Question.cards, answers, answers[0].id)]


def decide_cards(play: Play, decision: Decision, choice: str) -> None:
    take_turn(play, play.state.army(decision.seat), choice)


def take_turn(play: Play, army: Army, choice: str) -> None:
    if choice == "reserve":
        play.update_army(army.id, pile=army.pile[1:], reserve=(*army.reserve, army.pile[0]), reserved=army.reserved + 1)
        play.log(events.CardReserved(army.name))
        _note_turn(play, army, [])
        pass_lead(play)
    elif choice == "refuse":
        play.update_army(army.id, refusals=army.refusals - 1)
        play.log(events.RefusalSpent(army.name))
        _note_turn(play, army, [])
        play.set(refusing=True)
    elif choice == "pass":
        authority.use(play, army.id, "pass")
    else:
        _play_cards(play, army, choice.split("+"))


def decide_cancel(play: Play, decision: Decision, choice: str) -> None:
    if play.state.contested:
        _settle_counter(play, decision.seat, overruled=choice == "yes")
        return
    play.set(refusing=False)
    if choice == "yes":
        authority.use(play, decision.seat, "cancel")
    else:
        pass_lead(play)


def may_keep_lead(battle: Battle) -> bool:
    both_go_on = has_cards(battle.army(battle.lead)) and may_have_cards(battle, battle.other(battle.lead))
    return bool(authority.holder(battle, battle.lead)) and both_go_on


def may_skip(battle: Battle, army: Army) -> bool:
    return battle.stage == "activation" and battle.lead == army.id


def skip(play: Play, army: Army) -> None:
    """Ends the turn, and if no card has been played, discards the one that would have been."""
    if not play.state.turn:
        play.update_army(army.id, **({"pile": army.pile[1:]} if army.pile else {"reserve": army.reserve[1:]}))
    play.set(turn=None, rite=None, refusing=False, contested="")
    pass_lead(play)


def check_end_turn(battle: Battle, command: EndTurn) -> None:
    if not battle.turn or battle.lead != command.army:
        raise Late(RefusedCards.not_your_turn)
    require(not battle.rite, RefusedAction.awaiting_opposition)
    if command.keep_lead:
        require(may_keep_lead(battle), RefusedCards.no_authority)


def end_turn(play: Play, command: EndTurn) -> None:
    scout.reveal_near(play, actions.active(play.state))
    play.set(turn=None)
    if command.keep_lead:
        authority.use(play, command.army, "keep")
    else:
        pass_lead(play)


def pass_lead(play: Play) -> None:
    play.set(lead=play.state.other(play.state.lead).id, compelled=False, spent_authority=())
    play.restamp()


def _settle_counter(play: Play, enemy_id: str, overruled: bool) -> None:
    bought, spender = play.state.contested, play.state.other(enemy_id).id
    play.set(contested="")
    if overruled:
        authority.use(play, enemy_id, "overrule")
    if bought == "cancel":
        # The enemy's Refusal stands if the counter that cancelled it does not.
        play.set(compelled=not overruled)
        if overruled:
            pass_lead(play)
    elif not (overruled and bought == "pass"):
        play.set(lead=spender if bought == "keep" and not overruled else enemy_id, compelled=False, spent_authority=())
        # Both players may be dragging figures during deployment, and their drags must not come late.
        if play.state.stage != "deploy":
            play.restamp()


def _worth_waiting(battle: Battle, army: Army) -> bool:
    """Reserving the last card of the round would only bring the same turn round again."""
    return may_have_cards(battle, battle.other(army.id)) or len(army.pile) > 1


def _note_turn(play: Play, army: Army, figures: list[Figure]) -> None:
    """A run of turns out of sight is told of once, since their number would be the number of cards."""
    if play.state.fog.on:
        enemy = play.state.other(army.id)
        out_of_sight = unseen.by_army(play.state, enemy.id)
        play.update_army(army.id, moving_unseen=all(figure.id in out_of_sight for figure in figures))
        play.update_army(enemy.id, moving_unseen=False)


def note_no_card_left(play: Play, army: Army) -> None:
    """Under fog, the turn that it misses reads like one that it takes out of sight."""
    if play.state.fog.on and play.state.defender in ("", army.id) and not army.moving_unseen:
        play.log(events.NoCardLeft(army.name))
        play.update_army(army.id, moving_unseen=True)


def _play_cards(play: Play, army: Army, keys: list[str]) -> None:
    cards = tuple(at_hand(army)[key] for key in keys)
    reserve = tuple(card for card in army.reserve if card not in cards)
    play.update_army(army.id, pile=army.pile[1:] if TOP in keys else army.pile, reserve=reserve)
    play.set(turn=Turn(cards), compelled=False)
    play.restamp()
    if not play.state.fog.on:
        # Under fog, that would tell that the enemy had a card to play.
        play.clear_dice()
    figures = play.state.on_card(*cards)
    for figure in figures if play.state.fog.exposed else ():
        play.set(fog=without_exposed(play.state.fog, figure.id))
    play.log(events.CardsPlayed(army.name, tuple(play.state.card(card).name for card in cards), empty=not figures))
    _note_turn(play, army, figures)
    for figure in figures:
        if rout.must_flee(play.state, figure) and not contact.opponents(play.state, figure):
            play.did(figure.id, "flee")
            rout.flee(play, figure.id)
