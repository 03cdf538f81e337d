"""Which abilities and conditions a figure has: those on its card, those of its status, and those that it has gained."""

from collections.abc import Iterator

from engine.api import EventEffect, Holding, Trait, Traits
from engine.confrontation.data.trait_books import ACTIVE, Books
from engine.confrontation.data.words import canonical
from engine.confrontation.model.basics import Ability
from engine.confrontation.model.figures import Figure
from engine.confrontation.model.hooks import Fact, Permission, Trigger, Value, Verb
from engine.confrontation.rules.holding import facts

# By wound level.
_WOUNDS = {1: "light", 2: "serious", 3: "critical"}
# The tag of an active ability that rout does not take away.
_KEPT_IN_ROUT = "kept-in-rout"
ONE_USE = (Verb.FOR_ONE_ROLL, Verb.FOR_ONE_ATTACK)


def written(figure: Figure) -> Iterator[Ability]:
    """Those that are not a matter of its status. Any that has no rule is among them."""
    profile = figure.profile
    yield from profile.abilities
    yield from (ability for artifact in profile.artifacts for ability in artifact.abilities)
    yield from figure.gained
    if profile.faith and profile.faith.war_monk:
        yield Ability("warrior-monk")


def abilities(books: Books, figure: Figure, *, usable_only: bool = True) -> Traits:
    """An ability can give another, but that one gives no more. So no two can give each other for ever."""
    book, known = books.abilities, facts.of_figure(figure)
    own = [holding(book[each.name], each) for each in written(figure) if each.name in book]
    if usable_only and not _may_use_active(books, figure, own, known):
        return book.held(_as_used(books, figure, _passive(books, _with_given(books, figure, _passive(books, own)))))
    return book.held(_as_used(books, figure, _with_given(books, figure, own)))


def conditions(books: Books, figure: Figure, wound_rating: int) -> Traits:
    return books.conditions.held(_conditions(figure, wound_rating))


def wound_level(figure: Figure) -> int:
    """A war machine has one for each quarter of its Structure that is gone."""
    whole = figure.profile.structure
    if whole and not figure.profile.scenery and not figure.blank:
        return min(3, 4 * (whole - figure.structure) // whole)
    return figure.wound


def wound_penalty(figure: Figure, held: Traits) -> int:
    """The rating of its wound condition. Only its abilities change that."""
    level = wound_level(figure)
    return max(0, held.value(Value.WOUND_PENALTY, level, **facts.of_figure(figure))) if level else 0


def is_pure_mystic(figure: Figure, held: Traits) -> bool:
    return bool(figure.profile.magic or figure.profile.faith) and not held.grants(Permission.FIGHT_AS_WARRIOR)


def holding(trait: Trait, ability: Ability) -> Holding:
    rating = ability.value or (trait.default if isinstance(trait.default, int) else 0)
    word = ability.word or (trait.default if isinstance(trait.default, str) else "")
    return Holding(trait.id, rating if trait.rated else 0, canonical(word) if trait.worded else "")


def _may_use_active(books: Books, figure: Figure, own: list[Holding], known: dict[str, int]) -> bool:
    """Its passive abilities and its conditions decide."""
    deciding = books.abilities.held(_passive(books, own)) + conditions(books, figure, figure.wound)
    return not deciding.forbids(Permission.USE_ACTIVE_ABILITIES, **known)


def _passive(books: Books, holdings: list[Holding]) -> list[Holding]:
    traits = ((each, books.abilities[each.id]) for each in holdings)
    return [each for each, trait in traits if trait.kind != ACTIVE or _KEPT_IN_ROUT in trait.tags]


def _with_given(books: Books, figure: Figure, own: list[Holding]) -> list[Holding]:
    """One that it has of its own and is also given is `improved`."""
    held = books.abilities.held(own)
    known = facts.of_figure(figure) | {Fact.PURE_MYSTIC: is_pure_mystic(figure, held)}
    given = [
        holding(books.abilities[outcome.effect.trait], Ability("", outcome.amount))
        for outcome in (held + conditions(books, figure, figure.wound)).on(Trigger.IN_PLAY, **known)
        if isinstance(outcome.effect, EventEffect) and outcome.effect.trait in books.abilities
    ]
    given_ids = {each.id for each in given}
    improved = ((Fact.IMPROVED.value, 1),)
    return [*(each._replace(facts=improved) if each.id in given_ids else each for each in own), *given]


def _as_used(books: Books, figure: Figure, holdings: list[Holding]) -> list[Holding]:
    return [each._replace(facts=(*each.facts, *_usage(figure, books.abilities[each.id]))) for each in holdings]


def _usage(figure: Figure, trait: Trait) -> Iterator[tuple[str, int]]:
    """The facts that say what has been chosen for it."""
    usage = figure.usage
    if trait.id in usage.counters:
        yield Fact.COUNTER.value, 1
    made = {chosen.name: chosen.times for chosen in usage.chosen if chosen.ability == trait.id}
    for choice in trait.choices:
        times = made.get(choice.name, choice.default and not made)
        if times and not (choice.do in ONE_USE and trait.id in usage.spent):
            yield choice.name, int(times)


def _conditions(figure: Figure, wound_rating: int) -> Iterator[str | tuple[str, int]]:
    """The entries of `conditions.json` that its stored state stands for."""
    if (level := wound_level(figure)) in _WOUNDS:
        yield _WOUNDS[level], wound_rating
    states = {
        "rout": figure.routed,
        "stunned": figure.stunned,
        "charged": figure.reeling,
        "held": "stuck" in figure.deeds,
        "under-cover": "cover" in figure.deeds,
        "character": figure.profile.character,
        "shooter": figure.profile.weapon is not None,
    }
    yield from (condition for condition, holds in states.items() if holds)
    if figure.altitude:
        yield "aloft", figure.altitude
    if figure.poison:
        yield "poisoned", figure.poison
    yield from ((condition.id, condition.rating) for condition in figure.conditions)
