"""The buttons and forms for a figure's active abilities."""

from collections.abc import Iterator

from msgspec.structs import replace

from engine.api import (
    Choice,
    Offer,
    Outcome,
    Param,
    joined,
)
from engine.confrontation.messages.abilities import Offered
from engine.confrontation.model.commands import Use
from engine.confrontation.model.figures import Figure
from engine.confrontation.model.hooks import Moment, Verb
from engine.confrontation.model.state import Battle
from engine.confrontation.rules import choices, traits, uses

_ICON = "magic-swirl"


def of_figure(battle: Battle, figure: Figure, *moments: Moment) -> Iterator[Offer]:
    """All that are open now, or with `moments`, the procedures at those."""
    if not moments:
        by_ability: dict[str, list[choices.Option]] = {}
        for option in uses.options(battle, figure):
            by_ability.setdefault(option.held.trait.id, []).append(option)
        for options in by_ability.values():
            yield from _of_ability(battle, figure, options)
    for outcome, targets in uses.procedures(battle, figure, *moments):
        yield _procedure(battle, figure, outcome, targets)


def of_mystic(battle: Battle, mystic: Figure) -> Iterator[Offer]:
    """The sacrifices of the friends that touch it."""
    for friend in battle.fighters(mystic.army) if mystic.profile.magic or mystic.profile.faith else ():
        for outcome, targets in uses.procedures(battle, friend, Moment.BESIDE_A_MYSTIC):
            if mystic in targets:
                offer = _procedure(battle, friend, outcome, [mystic])
                label = joined(": ", (offer.label, friend.name))
                yield replace(offer, key=f"{mystic.id}.{offer.key}", piece=mystic.id, label=label)


def _of_ability(battle: Battle, figure: Figure, options: list[choices.Option]) -> Iterator[Offer]:
    """An ability with one choice is a button, and one with several is a form."""
    held, open_ones = options[0].held, [option for option in options if option.left]
    if open_ones:
        first = open_ones[0]
        offer = _offer(battle, figure, "use", Use(figure=figure.id, ability=held.trait.id, choice=first.name), first)
        if len(options) > 1:
            most = max(option.left for option in open_ones)
            params = [Param("choice", Offered.which, "one", tuple(Choice(each.name, each.label) for each in open_ones))]
            params += [Param("times", Offered.how_many, "number", low=1, high=most)] if most > 1 else []
            cost = "" if first.until == "standing" else Offered.left(most)
            offer = replace(offer, label=held.name, params=tuple(params), confirm=True, cost=cost)
        yield offer
    for option in filter(uses.may_take_back, options):
        command = Use(figure=figure.id, ability=held.trait.id, choice=option.name, times=0)
        yield replace(_offer(battle, figure, "drop", command, option), label=Offered.take_back(option.title))


def _offer(battle: Battle, figure: Figure, verb: str, command: Use, option: choices.Option) -> Offer:
    key, hint = f"{figure.id}.{verb}.{command.ability}", choices.text_of(battle, option.held)
    return Offer(key, option.title, command, figure.army, figure.id, hint=hint, icon=_ICON)


def _procedure(battle: Battle, figure: Figure, outcome: Outcome, targets: list[Figure]) -> Offer:
    held, name, most_of = outcome.held, choices.name_of(outcome), uses.PROCEDURES[outcome.do].most
    command = Use(figure=figure.id, ability=held.trait.id, choice=name, target=targets[0].id)
    params = []
    if len(targets) > 1:
        label = Offered.from_whom if outcome.do == Verb.RATION else Offered.for_whom
        params.append(
            Param("target", label, "one", tuple(Choice(each.id, each.name) for each in targets), on_board=True)
        )
    if most_of and (most := most_of(figure, outcome)) > 1:
        params.append(Param("times", Offered.how_many, "number", low=1, high=most))
    title = joined(": ", (held.name, traits.texts(battle, held).get(name, "")))
    return Offer(
        f"{figure.id}.{outcome.do}.{held.trait.id}", title,
        command, figure.army, figure.id, tuple(params), choices.text_of(battle, held), _ICON,
        confirm=bool(params) or outcome.do != Verb.RATION,
    )  # fmt: skip
