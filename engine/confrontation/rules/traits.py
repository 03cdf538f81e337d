"""A figure's abilities and conditions. The other rules ask these about a hook, and never about a trait by name."""

from collections.abc import Mapping
from functools import lru_cache

from msgspec.structs import replace

from engine.api import HeldTrait, Msg, Refusal, Trait, TraitBook, Traits, Words, about, joined
from engine.confrontation.data.house_rules import books_under
from engine.confrontation.data.trait_books import BUILT_IN, Books
from engine.confrontation.data.words import canonical, for_reader
from engine.confrontation.messages.refusals import Refused
from engine.confrontation.model.basics import Ability
from engine.confrontation.model.content import Profile
from engine.confrontation.model.figures import Figure
from engine.confrontation.model.hooks import Fact, Permission, Value
from engine.confrontation.model.state import Battle
from engine.confrontation.rules.holding import facts, holdings
from engine.confrontation.rules.holding.figure_traits import FigureTraits, facts_used

_MAX_REMEMBERED = 4096
# Figures that have the same traits and facts share one object, which other caches can then use as a key.
_shared = lru_cache(maxsize=_MAX_REMEMBERED)(FigureTraits)


def books(battle: Battle) -> Books:
    return books_under(battle.house_rules) if battle.house_rules else BUILT_IN


def of(battle: Battle, figure: Figure) -> FigureTraits:
    alone = _apart_from_others(books(battle), figure)
    if not alone.battle_facts_used:
        return alone
    found = ((str(fact), facts.IN_BATTLE[fact](battle, figure)) for fact in alone.battle_facts_used)
    return _shared(alone.abilities, alone.conditions, (*alone.facts, *found))


def against(battle: Battle, figure: Figure, other: Figure) -> FigureTraits:
    """For a question about another figure. It knows what that one is, and lacks the abilities which it ignores."""
    held, theirs = of(battle, figure), of(battle, other)
    if not (held.asks_about_others or Permission.BE_AFFECTED in theirs.subjects):
        return held
    return _against(held, theirs, _what_it_is(other.profile, other.name, theirs.abilities))


def of_profile(profile: Profile, in_use: Books = BUILT_IN) -> FigureTraits:
    """For a figure that is not in a battle yet."""
    return _apart_from_others(in_use, Figure("", profile.name, "", "", profile, (0, 0), 0, structure=profile.structure))


def may(battle: Battle, figure: Figure, permission: Permission) -> bool:
    """For what a figure may do unless a trait forbids it."""
    return not of(battle, figure).forbids(permission)


def ignores(battle: Battle, figure: Figure, word: str) -> HeldTrait | None:
    """The trait that makes it immune to something, such as "fear" or an element."""
    return of(battle, figure).forbids(Permission.BE_AFFECTED, **about(word))


def wound_penalty(battle: Battle, figure: Figure) -> int:
    return holdings.wound_penalty(figure, of(battle, figure).abilities)


def check_may(battle: Battle, figure: Figure, permission: Permission) -> None:
    if held := of(battle, figure).forbids(permission):
        raise Refusal(why_forbidden(battle, figure, held, permission))


def why_forbidden(battle: Battle, figure: Figure, held: HeldTrait, permission: Permission) -> Words:
    """In the trait's own words, if it has a text under the name of the permission."""
    if text := texts(battle, held).get(permission):
        return replace(text, args=(("who", figure.name),))
    return Refused.forbidden(figure.name, held.name)


def title(battle: Battle, ability: Ability) -> Words:
    return title_in(books(battle).abilities, ability)


def title_in(book: TraitBook, ability: Ability) -> Words:
    """As a card prints it, with its X."""
    if ability.name not in book:
        return joined("/", (ability.label, ability.word or (str(ability.value) if ability.value else "")))
    trait = book[ability.name]
    rating = ability.value or (trait.default if isinstance(trait.default, int) else 0)
    return joined(before_x(trait), (book.names[trait.id], str(rating) if trait.rated else for_reader(ability.word)))


def before_x(trait: Trait) -> str:
    """A slash, except in a name such as Spirit of Water."""
    return " " if trait.name.endswith(" of") else "/"


def texts(battle: Battle, held: HeldTrait) -> Mapping[str, Msg]:
    in_use = books(battle)
    book = in_use.conditions if in_use.conditions.get(held.trait.id) is held.trait else in_use.abilities
    return book.texts[held.trait.id]


@lru_cache(maxsize=_MAX_REMEMBERED)
def _apart_from_others(in_use: Books, figure: Figure) -> FigureTraits:
    abilities = holdings.abilities(in_use, figure)
    conditions = holdings.conditions(in_use, figure, holdings.wound_penalty(figure, abilities))
    both, known = abilities + conditions, facts.of_figure(figure)
    known[Fact.PURE_MYSTIC] = holdings.is_pure_mystic(figure, abilities)
    cannot_attack = bool(both.forbids(Permission.ATTACK, **known))
    is_limited = both.value(Value.MAX_IN_ATTACK, 2, **known) < 2 or both.value(Value.DEFENCE_DICE, 0, **known) > 0
    known[Fact.MUST_DEFEND] = cannot_attack or is_limited
    known[Fact.DICE_FORCED] = cannot_attack or bool(both.forbids(Permission.DEFEND, **known))
    known[Fact.ONLY_FIRES] = bool(both.forbids(Permission.DO_MORE_THAN_FIRE, **known))
    used = facts_used(both)
    return _shared(abilities, conditions, tuple((str(name), fact) for name, fact in known.items() if name in used))


@lru_cache(maxsize=_MAX_REMEMBERED)
def _against(held: FigureTraits, theirs: FigureTraits, words: frozenset[str]) -> FigureTraits:
    felt = (each for each in held.abilities.held if not theirs.forbids(Permission.BE_AFFECTED, **about(each.trait.id)))
    return FigureTraits(Traits(felt), held.conditions, (*held.facts, *about(*words).items()))


@lru_cache(maxsize=_MAX_REMEMBERED)
def _what_it_is(profile: Profile, name: str, abilities: Traits) -> frozenset[str]:
    """The words by which another figure's ability may know it. A Character is often known by its first name."""
    names = (name, profile.name, profile.name.partition(" ")[0].rstrip(","), profile.people)
    kinds = {"character": profile.character, "magician": profile.magic, "priest": profile.faith}
    mystic = profile.magic or profile.faith
    words = {*map(canonical, names), profile.rank, mystic.rank if mystic else "", *filter(kinds.get, kinds)}
    for held in abilities.held:
        words |= {held.trait.id, f"{held.trait.id}-{held.word}"}
    return frozenset(words - {""})
