"""What is so of a figure just now, and what its abilities are, as its badges and its sheet word them."""

from collections.abc import Iterator

from msgspec.structs import replace

from engine.api import Data, Words, _, joined, n_, sentences
from engine.confrontation.data.trait_books import STATUS, Books
from engine.confrontation.data.words import for_reader
from engine.confrontation.messages.abilities import Did
from engine.confrontation.model.basics import Ability
from engine.confrontation.model.figures import Figure
from engine.confrontation.model.hooks import Fact
from engine.confrontation.model.state import Battle, Lasting
from engine.confrontation.rules import choices, descriptions, stats, traits
from engine.confrontation.rules.holding import holdings
from engine.confrontation.rules.holding.figure_traits import FigureTraits


class State(Data, frozen=True):
    # "secret", "spell", "reminder", or the kind of a condition. It picks the badge's look.
    kind: str
    name: Words
    meaning: Words


class AbilityLine(Data, frozen=True):
    # Empty for one that has no rule.
    id: str
    name: Words
    meaning: Words
    note: Words = ""


_NO_RULE = State("reminder", "", _("The table has no rule for this. Apply it by hand."))
_HIDDEN = State("secret", _("Hidden"), _("The players know nothing of it, and it takes no part."))
_NUMBERS_HIDDEN = State("secret", _("Numbers hidden"), _("The other side cannot see them."))


def states(battle: Battle, figure: Figure) -> tuple[State, ...]:
    return states_under(figure, traits.of(battle, figure), battle.lasting_on(figure), traits.books(battle))


def states_under(figure: Figure, held: FigureTraits, lasting: tuple[Lasting, ...], books: Books) -> tuple[State, ...]:
    found = [_HIDDEN] if figure.fate == "hidden" else []
    if figure.veiled and not figure.blank:
        found.append(_NUMBERS_HIDDEN)
    for condition in held.conditions.held:
        if condition.trait.kind != STATUS:
            meaning = books.conditions.text(condition.trait.id, condition.rating)
            found.append(State(condition.trait.kind, condition.name, meaning))
    unruled = (each for each in holdings.written(figure) if each.name not in books.abilities)
    reminders = (replace(_NO_RULE, name=each.label) for each in unruled)
    return (*found, *_chosen(figure, held, books), *map(_lasting, lasting), *reminders)


def abilities(battle: Battle, figure: Figure) -> list[AbilityLine]:
    """Those that it has in writing, and then those that its status or its other abilities give it."""
    books = traits.books(battle)
    book, written = books.abilities, list(dict.fromkeys(holdings.written(figure)))
    every = holdings.abilities(books, figure, usable_only=False).held
    improved = {held.trait.id: held for held in every if dict(held.facts).get(Fact.IMPROVED)}
    implied = [
        Ability(held.trait.id, held.rating) for held in every if all(held.trait.id != each.name for each in written)
    ]

    def line(ability: Ability, note: Words) -> AbilityLine:
        if ability.name not in book:
            return AbilityLine("", traits.title(battle, ability), _NO_RULE.meaning)
        rating = holdings.holding(book[ability.name], ability).rating
        if held := improved.get(ability.name):
            rating = held.rating
        x = for_reader(ability.word) or (rating if book[ability.name].rated else _("its kind"))
        meaning = book.text(ability.name, x)
        if held and any(Fact.IMPROVED in effect.when for effect in held.trait.effects):
            meaning = _("{rule} Having it both printed and unprinted makes it better by 1.", rule=meaning)
        return AbilityLine(ability.name, traits.title(battle, ability), meaning, note)

    return [*(line(each, "") for each in written), *(line(each, _("unprinted")) for each in implied)]


def _chosen(figure: Figure, held: FigureTraits, books: Books) -> Iterator[State]:
    """What is in force for this combat or round because its player chose it, and the counters that it holds."""
    for each in held.abilities.held:
        texts = books.abilities.texts[each.trait.id]
        made = [one for one in figure.usage.chosen if one.ability == each.trait.id and one.until != "standing"]
        labels = [choices.repeated(texts.get(one.name, each.name), one.times) for one in made if one.times]
        if each.trait.id in figure.usage.counters and each.trait.id not in figure.usage.spent:
            labels.append(Did.takes_counter)
        if labels:
            yield State("boon", each.name, sentences(*labels))


def _lasting(lasting: Lasting) -> State:
    time_left = n_("{n} round", "{n} rounds", lasting.rounds) if lasting.rounds else _("kept up")
    name = joined(" · ", (stats.lasting_name(lasting), time_left))
    return State("spell", name, descriptions.effects(lasting.effects) or lasting.text)
