"""A game's books of traits, and those books as one table's house rules leave them."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from engine.core.errors import Malformed
from engine.core.house.data import HouseRule, HouseRules
from engine.core.house.vocabulary import Vocabulary
from engine.core.house.wording import Wording
from engine.core.messages import Msg, Words, _, written
from engine.core.rules.trait_data import RATING, AnyEffect, Trait, ValueEffect
from engine.core.rules.traits import OwnTrait, TraitBook

_MAX_TABLES_REMEMBERED = 256


class AskedNumber(NamedTuple):
    """What is asked for when a trait is given to a piece, such as for how many turns."""

    label: Words
    default: int
    low: int
    # The kinds of trait that it is not asked for.
    but_for: tuple[str, ...] = ()


@dataclass(frozen=True)
class HouseBook:
    """One sort of trait that a table may change, such as abilities or conditions."""

    id: str
    title: Words
    built_in: TraitBook
    # The kinds that a new trait may have, as named messages. With none, a table can only change the built-in ones.
    kinds: Mapping[str, Msg] = field(default_factory=dict)
    # On the button that makes a new one.
    new: Words = ""
    hint: Words = ""
    # A new trait may be written with a number or a word.
    takes_x: bool = False
    # Whether the rules ask a trait of this kind about an effect. A built-in effect that fails this cannot be changed.
    asks: Callable[[str, AnyEffect], bool] = lambda _kind, _effect: True
    given_with: AskedNumber | None = None
    # Comes before a trait's id in the `data-term` of its tips.
    term_prefix: str = ""

    def asked_for(self, rule: HouseRule) -> AskedNumber | None:
        return self.given_with if self.given_with and rule.kind not in self.given_with.but_for else None

    def as_built(self, trait_id: str) -> HouseRule:
        """The house rule that leaves a built-in trait as it is."""
        trait = self.built_in[trait_id]
        effects = (each for each in trait.effects if self.asks(trait.kind, each))
        plain = (replace(each, reason="") if isinstance(each, ValueEffect) else each for each in effects)
        return HouseRule(self.id, trait_id, effects=tuple(plain))

    def trait(self, rule: HouseRule) -> Trait:
        built = self.built_in.get(rule.id)
        if built is None:
            rated, worded = rule.x == "number", rule.x == "word"
            return Trait(rule.id, rule.name, rule.text, rule.effects, rule.kind, rated, worded)
        reasons = {each.of: each.reason for each in built.effects if isinstance(each, ValueEffect)}
        own = (
            replace(each, reason=reasons.get(each.of, "")) if isinstance(each, ValueEffect) else each
            for each in rule.effects
        )
        fixed = (each for each in built.effects if not self.asks(built.kind, each))
        return replace(built, text=rule.text, effects=(*fixed, *own))


class Catalogue:
    """All that a table of one game may change. `vocabulary` is given the name of each trait, by its book and its id."""

    def __init__(self, vocabulary: Callable[[Mapping[str, Mapping[str, Msg]]], Vocabulary], *books: HouseBook) -> None:
        self.vocabulary = vocabulary
        self.books = {book.id: book for book in books}
        self.rated = {(book.id, trait.id) for book in books for trait in book.built_in.values() if trait.rated}
        self.at = lru_cache(maxsize=_MAX_TABLES_REMEMBERED)(lambda rules: TableTraits(self, rules))

    def book(self, book_id: str) -> HouseBook:
        if book_id not in self.books:
            raise Malformed(_("This game has no such sort of house rule."))
        return self.books[book_id]


class TableTraits:
    """The traits that one table plays with. `Catalogue.at` makes it from the table's house rules."""

    def __init__(self, catalogue: Catalogue, rules: HouseRules) -> None:
        self.catalogue, self.rules = catalogue, rules
        self.names = {book.id: dict(book.built_in.names) for book in catalogue.books.values()}
        for rule in rules:
            self.names.setdefault(rule.book, {}).setdefault(rule.id, written(rule.name))
        self.vocabulary = catalogue.vocabulary(self.names)
        self._rated = {*catalogue.rated, *((rule.book, rule.id) for rule in rules if rule.x == "number")}

    @cached_property
    def books(self) -> Mapping[str, TraitBook]:
        return {
            book.id: book.built_in.amended([self._own(book, rule) for rule in self.rules if rule.book == book.id])
            for book in self.catalogue.books.values()
        }

    def find(self, book_id: str, trait_id: str) -> HouseRule | None:
        return next((rule for rule in self.rules if (rule.book, rule.id) == (book_id, trait_id)), None)

    def is_new(self, rule: HouseRule) -> bool:
        return rule.id not in self.catalogue.book(rule.book).built_in

    def name(self, rule: HouseRule) -> Msg:
        return self.names[rule.book][rule.id]

    def wording(self, rule: HouseRule, x: Words = RATING) -> Wording:
        return Wording(self.vocabulary, self.names, self._rated, self.catalogue.book(rule.book).trait(rule), x)

    def with_rule(self, rule: HouseRule) -> "TableTraits":
        """It is not remembered, since the rule may be only a draft."""
        old = self.find(rule.book, rule.id)
        rules = tuple(rule if each is old else each for each in self.rules) if old else (*self.rules, rule)
        return TableTraits(self.catalogue, rules)

    def _own(self, book: HouseBook, rule: HouseRule) -> OwnTrait:
        wording = self.wording(rule)

        def text(x: int | Words) -> Words:
            if rule.text:
                return replace(written(rule.text), args=((RATING, x),))
            return self.wording(rule, str(x) if isinstance(x, int) else x).text()

        results = {choice.name: wording.result_of(choice.name) for choice in wording.trait.choices}
        labels = {name: result for name, result in results.items() if isinstance(result, Msg)}
        return OwnTrait(wording.trait, self.name(rule), text, labels, self.vocabulary)
