"""The order of a round: what is asked next, and what happens by itself."""

from collections.abc import Callable

from engine.api import ASK, Decision, Flow, Viewer
from engine.confrontation.model.commands import EndTurn
from engine.confrontation.model.state import Battle
from engine.confrontation.rules import (
    ambush,
    choices,
    deployment,
    maintenance,
    orders,
    rolls,
    strategy,
    suggestions,
    victory,
)
from engine.confrontation.rules.abilities import authority, boons, triggers
from engine.confrontation.rules.activation import actions, assault, cards, spotting
from engine.confrontation.rules.combat import blocks, combat_dice, declarations, exchanges, frays, outcomes, pursuit
from engine.confrontation.rules.concealment import hiding, naming
from engine.confrontation.rules.fog import looking, unasked
from engine.confrontation.rules.magic import invocations, miracles, mystical, spells
from engine.confrontation.rules.morale import rallying_cry
from engine.confrontation.rules.play import Play
from engine.confrontation.rules.post import following, idling
from engine.confrontation.rules.preparation import barricades, infiltration, minelaying
from engine.confrontation.rules.view import view_of

_IDS_A_ROUND = 100_000


def _repair(play: Play) -> None:
    """Drops whatever was waiting on a figure that has left the table, however it left."""
    if play.state.stage == "over":
        return
    following.repair(play)
    hiding.flush_out(play)
    looking.review(play)
    if play.state.stage in ("deploy", "arrive"):
        barricades.review(play)
        minelaying.review(play)
    triggers.on_entering(play)
    spotting.review(play)
    triggers.after_kills(play)
    mystical.endow_latecomers(play)
    battle = play.state
    if any(victory.is_gone(battle, army.id) for army in battle.armies):
        victory.conclude(play)
        return
    looking.end_fight_if_won(play)
    battle = play.state
    standing = {figure.id for figure in battle.standing()}
    for lasting in battle.lasting:
        play.lift(lasting.id, [figure for figure in lasting.figures if figure not in standing])
    if battle.picks:
        play.set(picks=tuple(pick for pick in battle.picks if pick.figure in standing))
    if battle.rite and not {battle.rite.figure, battle.rite.target} <= standing:
        play.set(rite=None)
    if any(trial.figure and trial.figure not in standing for trial in battle.open):
        # An opposed roll is made afresh. The others go on without it.
        opposed = battle.stage == "tactical" or (battle.fray and battle.fray.stage == "initiative")
        play.set(open=() if opposed else tuple(trial for trial in battle.open if trial.figure in standing))
    if battle.stage == "combat":
        _repair_combats(play)


def _repair_combats(play: Play) -> None:
    battle = play.state
    waiting = (frays.pruned(battle, fray) for fray in battle.frays)
    play.set(frays=tuple(fray for fray in waiting if frays.is_contested(battle, fray)))
    if not battle.fray:
        return
    play.set(fray=frays.pruned(battle, battle.fray))
    if battle.fray.strikes != play.fray.strikes:
        # Open rolls are matched to strikes by their order, which no longer holds.
        play.set(open=())
    if not frays.is_contested(battle, play.fray):
        play.update_fray(stage="pursuit", strikes=())
        play.set(open=())


def _questions(battle: Battle) -> list[Decision]:
    if battle.open:
        return rolls.questions(battle)
    if battle.rite:
        return [
            (spells.question if invocations.is_spell(battle, battle.rite) else miracles.question)(battle, battle.rite)
        ]
    if battle.contested:
        return [authority.overruling_question(battle)]
    if battle.picks:
        return boons.questions(battle)
    if battle.fray:
        ask = declarations.questions if battle.fray.stage == "declare" else exchanges.questions
        return ask(battle, battle.fray)
    match battle.stage:
        case "rally":
            return rallying_cry.questions(battle)
        case "lead":
            return [strategy.lead_question(battle)]
        case "activation":
            return [] if following.due(battle) else cards.questions(battle)
        case "combat" if battle.frays:
            return [frays.question(battle)]
        case "heal" | "upkeep":
            return maintenance.questions(battle)
    return []


def _decide_opposition(play: Play, _decision: Decision, choice: str) -> None:
    rite = play.state.rite
    assert rite is not None
    play.set(rite=None)
    (spells.resolve if invocations.is_spell(play.state, rite) else miracles.resolve)(play, rite, choice)
    choices.end(play, [rite.figure], "action")


_DECIDERS: dict[str, Callable[[Play, Decision, str], None]] = {
    "six": rolls.decide_six,
    "lead": strategy.decide_lead,
    "cards": cards.decide_cards,
    "cancel": cards.decide_cancel,
    "oppose": _decide_opposition,
    "fray": combat_dice.begin,
    "target": exchanges.decide_target,
    "block": blocks.decide,
    "declare": declarations.decide,
    "free-die": exchanges.decide_free_die,
    "trade": outcomes.decide_trade,
    "feint": outcomes.decide_feint,
    "cry": rallying_cry.decide,
    "pick": boons.decide,
    "heal": maintenance.decide_heal,
    "upkeep": maintenance.decide_upkeep,
}


def _advance(play: Play) -> bool:
    battle = play.state
    match battle.stage:
        case "deploy" if not (deployment.due(battle) or any(army.to_bring for army in battle.armies)):
            mystical.muster(play)
        case "muster" | "mana" | "arrive" if battle.open or mystical.awaited(battle) or mystical.owed_unasked(battle):
            return mystical.advance(play)
        case "muster" if battle.fog.exploring and not infiltration.waiting(battle):
            looking.begin_exploring(play)
        case "muster" if not infiltration.waiting(battle):
            strategy.start_round(play)
        case "rally":
            strategy.rally(play)
        case "order" if all(army.ordered for army in battle.armies):
            strategy.give_refusals(play)
        case "tactical":
            strategy.tactical_roll(play)
        case "activation":
            return _advance_activation(play)
        case "split" if _split_unasked(battle):
            _split_as_proposed(play)
        case "combat":
            return _advance_combat(play)
        case "mana":
            maintenance.begin(play)
        case "heal" | "upkeep":
            maintenance.advance(play)
        case "arrive" if not deployment.due(battle):
            _end_round(play)
        case _:
            return False
    return True


def _advance_activation(play: Play) -> bool:
    battle = play.state
    if planned := following.due(battle):
        following.advance(play, planned)
    elif battle.turn:
        return not battle.turn.ambush and _end_spent_turn(play)
    elif any(map(cards.has_cards, battle.armies)):
        cards.note_no_card_left(play, battle.army(battle.lead))
        cards.pass_lead(play)
    elif army := ambush.owed_a_turn(battle):
        ambush.begin_turn(play, army)
    else:
        for each in battle.armies:
            cards.note_no_card_left(play, each)
        if battle.fog.on:
            # The ids of the frays must not tell how much was done out of sight.
            play.set(serial=battle.round * _IDS_A_ROUND)
        play.enter("split", taken_back=())
    return True


def _as_known_to(battle: Battle, army_id: str) -> Battle:
    """What is done for an army unasked must not depend on anything that fog hides from it."""
    if not battle.fog.on:
        return battle
    return view_of(naming.without_hidden(battle) if hiding.hidden(battle) else battle, Viewer((army_id,))).battle


def _end_spent_turn(play: Play) -> bool:
    """Says whether the turn was spent."""
    battle, lead = play.state, play.state.lead
    known = _as_known_to(battle, lead)
    figures = actions.active(known)
    if cards.may_keep_lead(known) or any(suggestions.can_act(known, figure) for figure in figures):
        if orders.given(battle, lead, "turn") == ASK or not idling.are_all_idle(battle, known):
            return False
        for figure in figures if orders.is_away(battle, lead) else ():
            orders.note_use(play, lead, "turn" if suggestions.is_done(known, figure) else "engaged", figure.id)
    cards.end_turn(play, EndTurn(army=lead))
    return True


def _unasked(battle: Battle, question: Decision) -> str | None:
    army_id = question.seat
    plays_idle_cards = question.kind == "cards" and orders.given(battle, army_id, "cards") == orders.IDLE
    if plays_idle_cards and idling.has_only_idle_cards(battle, _as_known_to(battle, army_id), army_id):
        return question.default
    return unasked.answer(battle, question)


def _report(play: Play, question: Decision, choice: str) -> None:
    """Fog may have given another answer than the order would."""
    is_by_order = question.kind == "cards" or choice == orders.unasked_answer(play.state, question)
    if is_by_order and len(question.choices) > 1:
        orders.note_use(play, question.seat, orders.kind_for(question), question.piece)


def _decide(play: Play, decision: Decision, choice: str) -> None:
    _DECIDERS[decision.kind](play, decision, choice)


def _split_unasked(battle: Battle) -> bool:
    return orders.given(battle, battle.tactician, "frays") != ASK or not frays.has_choice(frays.contacts(battle))


def _split_as_proposed(play: Play) -> None:
    battle = play.state
    if battle.by_post and frays.has_choice(frays.contacts(battle)):
        orders.note_use(play, battle.tactician, "frays")
    frays.split(play, frays.proposal(battle))


def _advance_combat(play: Play) -> bool:
    if play.state.fray is None:
        mystical.begin(play)
    elif play.fray.stage == "declare":
        play.update_fray(stage="initiative", declined=())
    elif play.fray.stage == "initiative":
        combat_dice.roll_initiative(play)
    elif play.fray.stage == "place":
        return combat_dice.place_unasked(play)
    elif play.fray.stage == "pursuit":
        return _pursue_unasked(play)
    elif not exchanges.advance(play):
        pursuit.finish(play)
    return True


def _pursue_unasked(play: Play) -> bool:
    pursuers = pursuit.pursuers(play.state)
    army_id = pursuers[0].army if pursuers else ""
    given = {figure.id: orders.given(play.state, army_id, "pursuit", figure.id) for figure in pursuers}
    if ASK in given.values():
        return False
    for figure_id in given:
        orders.note_use(play, army_id, "pursuit", figure_id)
    if not (given and _pursue_safely(play, army_id, given)):
        pursuit.finish(play)
    return True


def _pursue_safely(play: Play, army_id: str, given: dict[str, str]) -> bool:
    """Says whether any figure did. `given` holds each pursuer's order."""
    known = _as_known_to(play.state, army_id)
    willing = [figure for figure in pursuit.pursuers(known) if given.get(figure.id) != orders.NEVER]
    wary = [figure_id for figure_id, order in given.items() if order == orders.WEAKER]
    command = suggestions.safe_pursuit(known, willing, wary)
    if command:
        play.plans_on = known if play.state.fog.on else None
        assault.assault(play, command)
        play.plans_on = None
    return command is not None


def _end_round(play: Play) -> None:
    maintenance.time_out(play)
    if play.state.round >= play.state.rounds:
        victory.conclude(play)
    else:
        strategy.start_round(play)


FLOW = Flow[Play](_repair, _questions, _unasked, _decide, _advance, _report)
