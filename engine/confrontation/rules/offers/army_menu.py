"""What a player is offered for their army as a whole."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from engine.api import Choice, Command, Msg, Offer, Param, Words, answer_offers, joined, listed, remembered
from engine.confrontation.messages import names
from engine.confrontation.messages.abilities import Offered
from engine.confrontation.messages.fog import Exploring
from engine.confrontation.messages.offers import ArmyOffer, Hint, Prompt
from engine.confrontation.messages.preparation import Preparing
from engine.confrontation.model import commands
from engine.confrontation.model.armies import Army
from engine.confrontation.model.figures import Figure
from engine.confrontation.model.hooks import Moment
from engine.confrontation.model.state import Battle
from engine.confrontation.rules import ambush, deployment, orders, strategy, suggestions
from engine.confrontation.rules.activation import actions, cards
from engine.confrontation.rules.combat import combat_dice, frays, pursuit
from engine.confrontation.rules.magic import gems, mystical
from engine.confrontation.rules.offers import ability_menu, plan_menu
from engine.confrontation.rules.offers.figure_menu import AimedCommand, FigureMenu
from engine.confrontation.rules.post import rehearsal
from engine.confrontation.rules.preparation import infiltration
from engine.confrontation.rules.view import View, is_planner

# By the first of these that any active figure can do.
_HOW_TO_ACT: dict[type[Command], Msg] = {
    commands.Cast: Prompt.cast,
    commands.Call: Prompt.call,
    commands.Fire: Prompt.fire,
    commands.Move: Prompt.move,
    commands.Disengage: Prompt.disengage,
    commands.UseDoor: Prompt.door,
}
_WHOLE_TURNS = (commands.Deploy, commands.EndInfiltration, commands.OrderCards, commands.StopExploring)


def menu_for(view: View, *, buttons_only: bool = False) -> list[Offer]:
    battle = view.battle
    armies = [army for army in battle.armies if view.viewer.controls(army.id) and battle.stage != "over"]
    menu = [offer for army in armies for offer in _offers(battle, army, buttons_only)]
    for army in armies:
        if battle.by_post and is_planner(view.viewer, army):
            menu += plan_menu.offers(battle, army.id, buttons_only)
    return menu


def offer(view: View, key: str) -> Offer | None:
    button = next((offer for offer in menu_for(view, buttons_only=True) if offer.key == key), None)
    if button and isinstance(button.command, AimedCommand):
        battle = rehearsal.of(view.battle, button.seat) if button.ahead else view.battle
        in_full = _menu_of(battle, button.piece).in_full(button.command)
        return replace(in_full, hint=button.hint, ahead=button.ahead)
    return button or _from_a_sheet(view, key)


def _menu_of(battle: Battle, figure_id: str, buttons_only: bool = False) -> FigureMenu:
    """For a figure that may be hidden."""
    revealed = ambush.as_if_revealed(battle, figure_id)
    return FigureMenu(revealed, revealed.figure(figure_id), buttons_only)


def _from_a_sheet(view: View, key: str) -> Offer | None:
    """A figure's sheet offers its abilities at moments when the menu does not."""
    figure = view.battle.find(key.partition(".")[0])
    offers = ability_menu.of_figure(view.battle, figure) if figure and view.viewer.controls(figure.army) else ()
    return next((offer for offer in offers if offer.key == key), None)


def defaults(view: View) -> list[Offer]:
    """For the small questions. Deploying, ordering the cards and playing them are a player's turn, and have none."""
    asked = (
        each for each in menu_for(view, buttons_only=True) if each.question and each.order not in ("cards", "turn")
    )
    small = [each for each in asked if not isinstance(each.command, _WHOLE_TURNS)]
    first_by_seat = {each.seat: each for each in reversed(small)}
    return list(first_by_seat.values())


@remembered
def _offers(battle: Battle, army: Army, buttons_only: bool) -> tuple[Offer, ...]:
    waiting = [*(_questions(battle, army) if battle.decisions else _tasks(battle, army, buttons_only))]
    if waiting:
        waiting += in_the_prompt(battle, army)
    if battle.fray and battle.fray.stage != "pursuit" and army.id not in battle.fray.handed_over:
        command = commands.HandOver(army=army.id, stamp=battle.stamp)
        return (*waiting, Offer(f"{army.id}.hand-over", ArmyOffer.hand_over, command, army.id, in_prompt=True))
    return tuple(waiting)


@remembered
def in_the_prompt(battle: Battle, army: Army) -> tuple[Offer, ...]:
    """The abilities that are shown on the figures of a combat, or beside the cards that are being ordered."""
    offers: Iterable[Offer] = ()
    if battle.fray and battle.fray.hands and battle.fray.stage != "pursuit":
        figures = combat_dice.side(battle, battle.fray, army.id)
        offers = (offer for figure in figures for offer in ability_menu.of_figure(battle, figure))
    elif battle.stage == "order":
        moments = (Moment.ROUND_BEGINS, Moment.ORDERING_CARDS)
        offers = (
            offer for each in battle.fighters(army.id) for offer in ability_menu.of_figure(battle, each, *moments)
        )
    return tuple(replace(offer, in_prompt=True) for offer in offers)


def _questions(battle: Battle, army: Army) -> Iterator[Offer]:
    for decision in battle.decisions:
        if decision.seat == army.id:
            choices = cards.choices(battle, army, named=True) if decision.kind == "cards" else decision.choices
            yield from answer_offers(replace(decision, choices=choices), orders.kind_for(decision))


def _tasks(battle: Battle, army: Army, buttons_only: bool) -> Iterator[Offer]:
    for figure in mystical.owed(battle):
        if figure.army == army.id:
            yield from _gems(battle, figure)
    if battle.stage in ("deploy", "arrive") and deployment.waiting_cards(battle, army.id):
        yield from _deploying(battle, army)
    elif (infiltrators := infiltration.waiting(battle, army.id)) and not mystical.awaited(battle):
        end = commands.EndInfiltration(army=army.id)
        yield _offer(battle, "infiltrated", Preparing.end_infiltration, end, Preparing.infiltration)
        yield from (FigureMenu(battle, figure).infiltrating() for figure in infiltrators)
    elif battle.stage == "explore":
        yield from _exploring(battle, army, buttons_only)
    elif battle.stage == "order" and not army.ordered:
        order = strategy.suggested_order(battle, army.id)
        yield replace(_offer(battle, "order", ArmyOffer.suggested_order, order, Prompt.order), in_prompt=True)
    elif battle.turn and battle.lead == army.id:
        yield from _acting(battle, army, buttons_only)
    elif battle.stage == "split" and battle.tactician == army.id:
        yield from _splitting(battle, army)
    elif battle.fray and combat_dice.placer(battle) == army.id:
        dice = combat_dice.suggested_dice(battle, battle.fray, army.id)
        yield replace(_offer(battle, "dice", ArmyOffer.suggested_dice, dice, Prompt.dice), in_prompt=True)
    elif pursuers := [figure for figure in pursuit.pursuers(battle) if figure.army == army.id]:
        yield _offer(battle, "stay", ArmyOffer.stay, commands.StayPut(army=army.id), Prompt.pursue, "pursuit")
        for figure in pursuers:
            yield from FigureMenu(battle, figure, buttons_only).pursuing()


def _offer(
    battle: Battle, key: str, label: Words, command: commands.ArmyCommand, question: Words, order: str = ""
) -> Offer:
    stamped = replace(command, stamp=battle.stamp)
    return Offer(f"{command.army}.{key}", label, stamped, command.army, question=question, order=order)


def _deploying(battle: Battle, army: Army) -> Iterator[Offer]:
    if battle.round:
        arriving = listed(card.name for card in deployment.waiting_cards(battle, army.id))
        label, prompt = ArmyOffer.deploy_cards(arriving), Prompt.reinforce
    else:
        label, prompt = ArmyOffer.deploy_all(army.name), Prompt.deploy
    yield _offer(battle, "deploy", label, commands.Deploy(army=army.id), prompt)
    if deployment.may_use_authority(battle, army.id):
        yield _offer(battle, "pass", Offered.pass_deployment, commands.PassDeployment(army=army.id), prompt)
    for figure in battle.figures:
        if figure.army == army.id and figure.fate == "placing":
            yield from FigureMenu(battle, figure).deploying()


def _acting(battle: Battle, army: Army, buttons_only: bool) -> Iterator[Offer]:
    """The figures that have the most left to do come first."""
    figures = sorted(actions.active(battle), key=lambda each: (suggestions.is_done(battle, each), bool(each.deeds)))
    offers = [each for figure in figures for each in FigureMenu(battle, figure, buttons_only).activated()]
    open_kinds = {type(each.command) for each in offers if not each.closed}
    prompt = next((how for kind, how in _HOW_TO_ACT.items() if kind in open_kinds), Prompt.turn)
    hidden = ambush.ready(battle, army.id)
    if hidden and not open_kinds - {commands.Face}:
        prompt = Prompt.ambush
    yield _offer(battle, "end", ArmyOffer.end_turn, commands.EndTurn(army=army.id), prompt, "turn")
    if cards.may_keep_lead(battle):
        again = commands.EndTurn(army=army.id, keep_lead=True)
        yield replace(_offer(battle, "keep", ArmyOffer.keep_lead, again, prompt, "turn"), hint=ArmyOffer.keep_lead_hint)
    yield from offers
    for figure in figures:
        yield from (*ability_menu.of_figure(battle, figure), *ability_menu.of_mystic(battle, figure))
    for figure in hidden:
        yield from _revealing(_menu_of(battle, figure.id, buttons_only).activated())


def _revealing(offers: Iterable[Offer]) -> Iterator[Offer]:
    return (replace(each, hint=joined(" ", (Hint.reveals, each.hint)), confirm=True) for each in offers)


def _exploring(battle: Battle, army: Army, buttons_only: bool) -> Iterator[Offer]:
    if army.id == battle.defender and battle.is_halted:
        fight, let_pass = (commands.MeetExplorers(army=army.id, fight=fight) for fight in (True, False))
        yield _offer(battle, "fight", Exploring.fight, fight, Exploring.sighted)
        yield _offer(battle, "let-pass", Exploring.let_pass, let_pass, Exploring.sighted)
    for figure in battle.fighters(army.id):
        yield from FigureMenu(battle, figure, buttons_only).exploring()
    for figure in ambush.ready(battle, army.id):
        yield from _revealing(_menu_of(battle, figure.id, buttons_only).exploring())
    if army.id != battle.defender and not (battle.is_halted or battle.fog.paused):
        stop = _offer(battle, "stop", Exploring.stop, commands.StopExploring(army=army.id), Exploring.prompt)
        yield replace(stop, confirm=True, hint=Exploring.stop_hint)


def _splitting(battle: Battle, army: Army) -> Iterator[Offer]:
    accept = _offer(battle, "split", ArmyOffer.accept_split, frays.proposal(battle), Prompt.split, "frays")
    pairs = tuple(Choice("+".join(pair), frays.title(battle, pair)) for pair in frays.contacts(battle))
    params = (Param("pairs", ArmyOffer.pairs, "many", pairs),)
    yield accept
    yield replace(accept, key=f"{army.id}.resplit", label=ArmyOffer.change_split, confirm=True, params=params)


def _gems(battle: Battle, figure: Figure) -> Iterator[Offer]:
    magic, owed = gems.magic_of(figure), figure.gems_owed
    command = replace(gems.suggested(figure), stamp=battle.stamp)
    gain = (
        Prompt.more_gems(figure.name, owed, gems.in_words(figure.gems))
        if figure.gems
        else Prompt.gems(figure.name, owed)
    )
    label = ArmyOffer.take_gems(gems.in_words(gems.taken(command)))
    take = Offer(f"{figure.id}.gems", label, command, figure.army, figure.id, question=gain, order="gems")
    yield take

    costs = joined("; ", (ArmyOffer.spell_cost(spell.name, gems.in_words(spell.cost)) for spell in magic.spells))
    params = tuple(Param(each, names.ELEMENTS[each], "number", high=owed) for each in dict.fromkeys(magic.elements))
    hint = ArmyOffer.other_gems_hint(gain, costs)
    yield replace(
        take, key=f"{figure.id}.other-gems", label=ArmyOffer.other_gems, params=params, confirm=True, hint=hint
    )
