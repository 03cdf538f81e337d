"""Plays the turns that were given ahead, for as long as the rules still allow them."""

from msgspec.structs import replace

from engine.api import ASK, Audience, Facts, PlanFollowed, PlanLapsed, Viewer, Words, event, why_not
from engine.confrontation.messages.post import RefusedAhead
from engine.confrontation.model import commands
from engine.confrontation.model.plans import Plannable, PlannedTurn
from engine.confrontation.model.state import Battle
from engine.confrontation.rules import dispatch, orders
from engine.confrontation.rules.activation import cards
from engine.confrontation.rules.play import Play
from engine.confrontation.rules.post import idling, wording
from engine.confrontation.rules.view import view_of
from engine.confrontation.rules.vision import maps


def repair(play: Play) -> None:
    """Plans last for one Activation phase, and one that has begun lasts for its turn."""
    battle = play.state
    if not battle.plans:
        return
    are_valid = battle.by_post and battle.stage in ("order", "tactical", "lead", "activation")
    in_play = battle.turn.cards if battle.turn else None
    play.set(plans=tuple(turn for turn in battle.plans if are_valid and (not turn.begun or turn.cards == in_play)))


def due(battle: Battle) -> PlannedTurn | None:
    """The planned turn that is now to begin or to go on."""
    turn = next((turn for turn in battle.plans if turn.army == battle.lead), None)
    return turn if turn and not battle.refusing and (turn.begun or not battle.turn) else None


def advance(play: Play, turn: PlannedTurn) -> None:
    if not turn.begun:
        _begin(play, turn)
    elif turn.actions:
        _act(play, turn)
    else:
        _put(play, turn, None)
        if turn.ended:
            cards.end_turn(play, commands.EndTurn(army=turn.army))


def _begin(play: Play, turn: PlannedTurn) -> None:
    army = play.state.army(turn.army)
    places = [place for place, card in cards.at_hand(army).items() if card in turn.cards]
    choice = "+".join(places) if turn.choice == "play" else turn.choice
    if len(places) < len(turn.cards):
        play.set(plans=tuple(other for other in play.state.plans if other.army != army.id))
        _tell(play, army.id, PlanLapsed(wording.of_turn(play.state, turn), RefusedAhead.cards_changed))
    elif all(each.id != choice for each in cards.choices(play.state, army)):
        # There is no enemy card left to wait for.
        _put(play, turn, None)
    else:
        _put(play, turn, replace(turn, begun=True) if turn.choice == "play" else None)
        _tell(play, army.id, PlanFollowed(wording.of_turn(play.state, turn)))
        cards.take_turn(play, army, choice)


def _act(play: Play, turn: PlannedTurn) -> None:
    command, rest = turn.actions[0].command, replace(turn, actions=turn.actions[1:])
    _put(play, turn, rest)
    known = _known(play, turn)
    figure = known.find(command.figure)
    if figure is None or not figure.standing:
        return
    if isinstance(command, commands.Assault) and why_not(dispatch.check, known, command):
        # The side and the way were picked for where the target stood then.
        command = replace(command, to="", via=())
    if why := why_not(dispatch.check, known, command):
        _give_up(play, rest, command, why)
        return
    play.plans_on = known if maps.is_used(play.state) else None
    dispatch.carry_out(play, command)
    play.plans_on = None
    if play[figure.id].record.broken_off:
        _give_up(play, rest, command, RefusedAhead.stopped(figure.name))


def _give_up(play: Play, turn: PlannedTurn, command: Plannable, why: Words) -> None:
    """Its other actions go too. If it could do something else, its player is called once the others have acted."""
    known = _known(play, turn)
    figure = known.figure(command.figure)
    _tell(play, turn.army, PlanLapsed(wording.of_action(known, figure, command), why))
    calls = not idling.is_idle(play.state, known, figure)
    if calls and orders.given(play.state, turn.army, "thwarted") != ASK:
        orders.note_use(play, turn.army, "thwarted")
        calls = False
    left = tuple(action for action in turn.actions if action.command.figure != figure.id)
    _put(play, turn, replace(turn, actions=left, ended=turn.ended and not calls))


def _known(play: Play, turn: PlannedTurn) -> Battle:
    return view_of(play.state, Viewer((turn.army,))).battle


def _put(play: Play, old: PlannedTurn, new: PlannedTurn | None) -> None:
    plans, place = play.state.plans, play.state.plans.index(old)
    play.set(plans=(*plans[:place], *((new,) if new else ()), *plans[place + 1 :]))


def _tell(play: Play, army_id: str, facts: Facts) -> None:
    """A GM reads it only of an army whose plans the GM may know."""
    play.log(event(facts).kept_for(Audience((army_id,), gm=not play.state.army(army_id).sealed)))
