"""What a player is offered for their army as a whole."""

from collections.abc import Iterator
from functools import lru_cache

from msgspec.structs import replace

from engine.confrontation.model import commands as c
from engine.confrontation.model.state import Army, Battle, Figure
from engine.confrontation.rules import (
    activation,
    cards,
    combat,
    deployment,
    frays,
    gems,
    mystical,
    orders,
    pursuit,
    strategy,
    suggestions,
)
from engine.confrontation.rules.figure_menu import FigureMenu
from engine.confrontation.rules.view import View
from engine.core.data import Command
from engine.core.game.offers import Choice, Offer, Param
from engine.core.rules.decisions import answer_offers
from engine.core.words import counted, listed

_HOW_TO_DEPLOY = "Drag your figures about in your zone. The enemy cannot see them yet."
# By the first of these that any active figure can do.
_HOW_TO_ACT: dict[type[Command], str] = {
    c.Cast: "Pick a spell below, or drag the magician to move.",
    c.Call: "Pick a miracle below, or drag the priest to move.",
    c.Fire: "Fire from where you stand, or drag a lit figure to move.",
    c.Move: "Drag a lit figure to move, or onto an enemy to charge.",
    c.Disengage: "End the turn to stay and fight, or try to disengage.",
    c.UseDoor: "There is a door within reach.",
}
_HOW_TO_PURSUE = "Pursuit: drag a survivor up to half its MOV, or into another combat."


def menu_for(view: View, *, sketched: bool = False) -> list[Offer]:
    battle = view.battle
    armies = [army for army in battle.armies if view.viewer.controls(army.id) and battle.stage != "over"]
    return [offer for army in armies for offer in _offers(battle, army, sketched)]


def offer(view: View, key: str) -> Offer | None:
    button = next((offer for offer in menu_for(view, sketched=True) if offer.key == key), None)
    if button and isinstance(button.command, c.Move | c.Assault | c.Fire | c.Cast | c.Call):
        return FigureMenu(view.battle, view.battle.figure(button.piece)).in_full(button.command)
    return button


def defaults(view: View) -> list[Offer]:
    """For the small questions. Deploying, ordering the cards and playing them are a player's turn, and have none."""
    small = (
        offer for offer in menu_for(view, sketched=True) if offer.question and offer.order not in ("cards", "turn")
    )
    offers = [offer for offer in small if not isinstance(offer.command, c.Deploy | c.OrderCards)]
    return list({offer.seat: offer for offer in reversed(offers)}.values())


# Finding paths takes a while, and the buttons are asked for again at each change to a form.
@lru_cache(maxsize=64)
def _offers(battle: Battle, army: Army, sketched: bool) -> tuple[Offer, ...]:
    waiting = _questions(battle, army) if battle.decisions else _tasks(battle, army, sketched)
    if battle.fray and battle.fray.stage != "pursuit" and army.id not in battle.fray.handed_over:
        command = c.HandOver(army=army.id, stamp=battle.stamp)
        return (*waiting, Offer(f"{army.id}.hand-over", "Fight on with my defaults", command, army.id, in_prompt=True))
    return tuple(waiting)


def _questions(battle: Battle, army: Army) -> Iterator[Offer]:
    for decision in battle.decisions:
        if decision.seat == army.id:
            named = (
                replace(decision, choices=cards.choices(battle, army, named=True))
                if decision.kind == "cards"
                else decision
            )
            yield from answer_offers(named, orders.kind_for(decision))


def _tasks(battle: Battle, army: Army, sketched: bool) -> Iterator[Offer]:
    def offer(key: str, label: str, command: c.ArmyCommand, question: str, order: str = "", hint: str = "") -> Offer:
        stamped = replace(command, stamp=battle.stamp)
        return Offer(f"{army.id}.{key}", label, stamped, army.id, question=question, order=order, hint=hint)

    for figure in mystical.owed(battle):
        yield from _gems(battle, figure) if figure.army == army.id else ()
    if battle.stage in ("deploy", "arrive") and deployment.waiting_cards(battle, army.id):
        arriving = listed(card.name for card in deployment.waiting_cards(battle, army.id)) if battle.round else ""
        text = "Reinforcements have come. Drag them into place in your zone." if arriving else _HOW_TO_DEPLOY
        yield offer("deploy", f"Deploy {arriving or f'all of {army.name}'}", c.Deploy(army=army.id), text)
        for figure in battle.figures:
            yield from (
                FigureMenu(battle, figure).deploying() if (figure.army, figure.fate) == (army.id, "placing") else ()
            )
    elif battle.stage == "order" and not army.ordered:
        command = strategy.suggested_order(battle, army.id)
        yield replace(offer("order", "Take the suggested order", command, "The order of the cards."), in_prompt=True)
    elif battle.turn and battle.lead == army.id:
        figures = sorted(
            activation.active(battle), key=lambda figure: (suggestions.is_done(battle, figure), bool(figure.deeds))
        )
        actions = [action for figure in figures for action in FigureMenu(battle, figure, sketched).activated()]
        open_ = {type(action.command) for action in actions if not action.closed}
        text = next((how for kind, how in _HOW_TO_ACT.items() if kind in open_), "They can only turn now.")
        yield offer("end", "End the turn", c.EndTurn(army=army.id), text, "turn")
        if cards.may_keep_lead(battle):
            hint = "Uses Authority, once a round, to take the next turn too."
            yield offer(
                "keep", "End it and go again (Authority)", c.EndTurn(army=army.id, keep_lead=True), text, "turn", hint
            )
        yield from actions
    elif battle.stage == "split" and battle.tactician == army.id:
        text = "Split the frays into combats. To change the split, click a link between two figures."
        accept = offer("split", "Fight them as outlined", frays.proposal(battle), text, "frays")
        pairs = tuple(Choice("+".join(pair), frays.title(battle, pair)) for pair in frays.contacts(battle))
        yield accept
        yield replace(
            accept, key=f"{army.id}.resplit", label="Change the split", confirm=True,
            params=(Param("pairs", "Who fights whom", "many", pairs),),
        )  # fmt: skip
    elif battle.fray and combat.placer(battle) == army.id:
        dice = combat.suggested_dice(battle, battle.fray, army.id)
        yield replace(offer("dice", "Place them as suggested", dice, "The combat dice."), in_prompt=True)
    elif pursuers := [figure for figure in pursuit.pursuers(battle) if figure.army == army.id]:
        yield offer("stay", "Stay put", c.StayPut(army=army.id), _HOW_TO_PURSUE, "pursuit")
        for figure in pursuers:
            yield from FigureMenu(battle, figure, sketched).pursuing()


def _gems(battle: Battle, figure: Figure) -> Iterator[Offer]:
    command, elements = (
        replace(gems.suggested(figure), stamp=battle.stamp),
        dict.fromkeys(gems.magic_of(figure).elements),
    )
    held = f", on top of {gems.in_words(figure.gems)}" if figure.gems else ""
    text = f"{figure.name} gains {counted(figure.gems_owed, 'gem')}{held}."
    needs = "; ".join(f"{spell.name}, {gems.in_words(spell.cost)}" for spell in gems.magic_of(figure).spells)
    take = Offer(
        f"{figure.id}.gems", f"Take {gems.in_words(gems.taken(command))}", command, figure.army, figure.id,
        question=text, order="gems",
    )  # fmt: skip
    params = tuple(Param(element, element.title(), "number", high=figure.gems_owed) for element in elements)
    yield take
    yield replace(
        take,
        key=f"{figure.id}.other-gems",
        label="Pick other gems",
        params=params,
        confirm=True,
        hint=f"{text} Its spells: {needs}.",
    )
