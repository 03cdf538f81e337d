"""Why a house rule cannot be used: it would do nothing, could not be played, or would loop."""

import re
from collections.abc import Iterator

from engine.core.house.books import HouseBook, TableTraits
from engine.core.house.data import MAX_AMOUNT, MAX_FACTS, MAX_RULES, HouseRule, rule_id
from engine.core.house.vocabulary import ANY_NUMBER
from engine.core.house.wording import Wording
from engine.core.messages import Words, _, joined, sentences
from engine.core.rules.trait_data import (
    RATING,
    AnyEffect,
    ChoiceEffect,
    EventEffect,
    PermissionEffect,
    ValueEffect,
    subject_of,
)
from engine.core.words import folded

_CHOICE_NAME = re.compile("[a-z][a-z0-9_]{0,39}")


def faults(table: TableTraits) -> Iterator[Words]:
    """Of all of a table's house rules, each with the name of its rule."""
    if len(table.rules) > MAX_RULES:
        yield _("A table has at most {limit} house rules.", limit=MAX_RULES)
        return
    if len({(rule.book, rule.id) for rule in table.rules}) < len(table.rules):
        yield _("Two house rules have the same id.")
    for rule in table.rules:
        for problem in problems(table, rule):
            yield _("{rule}: {problem}", rule=table.name(rule), problem=problem)


def problems(table: TableTraits, rule: HouseRule) -> Iterator[Words]:
    """Of one of the table's rules."""
    yield from heading_problems(table, rule)
    for number, effect in enumerate(rule.effects, start=1):
        if problem := effect_problem(table, rule, effect):
            yield _("Effect {n}. {problem}", n=number, problem=problem)


def heading_problems(table: TableTraits, rule: HouseRule) -> Iterator[Words]:
    book = table.catalogue.book(rule.book)
    if not table.is_new(rule):
        if rule.name or rule.kind or rule.x:
            yield _("A built-in rule keeps its name, its kind and its X.")
        return
    if not rule.name.strip():
        yield _("Give it a name.")
    elif _is_taken(table, rule):
        yield _("There is already a rule called “{name}”. Change that one, or pick another name.", name=rule.name)
    if rule.kind not in book.kinds:
        yield _("A new rule cannot be of that kind.")
    if rule.x and not book.takes_x:
        yield _("A rule of this sort is not written with an X.")


def effect_problem(table: TableTraits, rule: HouseRule, effect: AnyEffect) -> Words:
    book, wording = table.catalogue.book(rule.book), table.wording(rule)
    found = (
        *_subject_problems(book, wording, effect),
        *_fact_problems(wording, effect),
        *_amount_problems(wording, effect),
    )
    if found:
        return found[0]
    return _given_problem(table, rule, effect) or _loop(table, effect) if isinstance(effect, EventEffect) else ""


def facts_for(wording: Wording, effect: AnyEffect) -> list[str]:
    """Those that an effect's `when` and `unless` may name."""
    words = wording.vocabulary
    given = (fact for fact in words.facts if words.is_given(fact, subject_of(effect)))
    return [*([RATING] if wording.trait.worded else []), *given, *numbers_for(wording, effect)]


def numbers_for(wording: Wording, effect: AnyEffect) -> list[str]:
    """The facts that its amount may be, or be multiplied by."""
    words = wording.vocabulary
    chosen = () if isinstance(effect, ChoiceEffect) else (choice.name for choice in wording.trait.choices)
    return [*dict.fromkeys(chosen), *(fact for fact in words.numbers if words.is_given(fact, subject_of(effect)))]


def _is_taken(table: TableTraits, rule: HouseRule) -> bool:
    """A log names a trait by its id alone, whatever its book."""
    built = (trait for book in table.catalogue.books.values() for trait in book.built_in.values())
    others = (other for other in table.rules if other is not rule and table.is_new(other))
    taken = [*((each.id, each.name) for each in built), *((each.id, each.name) for each in others)]
    own_id, own_name = rule.id or rule_id(rule.name), folded(rule.name)
    return any(trait_id == own_id or folded(name) == own_name for trait_id, name in taken)


def _subject_problems(book: HouseBook, wording: Wording, effect: AnyEffect) -> Iterator[Words]:
    words = wording.vocabulary
    match effect:
        case ValueEffect():
            roll, dot, part = effect.of.partition(".")
            is_known = (roll in words.rolls and part in words.parts) if dot else roll in words.values
            is_known = is_known and not effect.reason
        case PermissionEffect():
            is_known = effect.to in words.permissions and not effect.per
        case EventEffect():
            is_known = effect.do in words.verbs_on.get(effect.on, ())
        case ChoiceEffect():
            is_a_fact = effect.name in words.facts or effect.name in words.numbers
            has_name = bool(_CHOICE_NAME.fullmatch(effect.name)) and not is_a_fact
            is_known = effect.do in words.verbs_at.get(effect.at, ()) and has_name and 0 <= effect.most <= MAX_AMOUNT
    if not is_known:
        yield _("This game has no such effect.")
    elif not book.asks(wording.trait.kind, effect):
        yield _("It would do nothing in a rule of this kind.")
    elif isinstance(effect, ChoiceEffect):
        namesakes = (other for other in wording.trait.choices if other.name == effect.name)
        if any(other.do != effect.do for other in namesakes):
            yield _("Two effects that are parts of one choice must do the same thing.")


def _fact_problems(wording: Wording, effect: AnyEffect) -> Iterator[Words]:
    if max(len(effect.when), len(effect.unless)) > MAX_FACTS:
        yield _("It can have at most {limit} of each of “if” and “unless”.", limit=MAX_FACTS)
    known = facts_for(wording, effect)
    for fact in (*effect.when, *effect.unless):
        if fact not in known:
            yield _("At that moment, the rules cannot tell whether {fact}.", fact=wording.fact(fact[:80]))
    if set(effect.when) & set(effect.unless):
        yield _("It would never apply, since it has the same fact under “if” and “unless”.")


def _amount_problems(wording: Wording, effect: AnyEffect) -> Iterator[Words]:
    if isinstance(effect, PermissionEffect):
        return
    known, amount = numbers_for(wording, effect), effect.amount
    if effect.per and effect.per not in known:
        yield _("At that moment, the rules do not know {number}.", number=wording.number(effect.per[:80]))
    if not isinstance(amount, str):
        low, high = ANY_NUMBER if isinstance(effect, ValueEffect) else wording.vocabulary.bounds_of_verb(effect.do)
        if not low <= amount <= high:
            yield _("The amount must be from {low} to {high}.", low=low, high=high)
        elif not isinstance(effect, ValueEffect) and amount != int(amount):
            yield _("The amount must be a whole number.")
    elif not amount:
        yield _("Type the amount.")
    elif amount.removeprefix("-") == RATING:
        if not wording.trait.rated:
            yield _("It uses X, so the rule must be written with a number.")
    elif amount.removeprefix("-") not in known:
        yield _("At that moment, the rules do not know {number}.", number=wording.number(amount[:80].lstrip("-")))


def _given_problem(table: TableTraits, rule: HouseRule, effect: EventEffect) -> Words:
    book_id = table.vocabulary.gives.get(effect.do)
    if book_id is None:
        return _("This game has no such effect.") if effect.trait else ""
    if (book_id, effect.trait) == (rule.book, rule.id):
        return _("It would loop, since it gives itself.")
    is_known = effect.trait in table.wording(rule).givable(effect.do)
    return "" if is_known else _("It gives a rule that this table does not have.")


def _loop(table: TableTraits, effect: EventEffect) -> Words:
    """Any piece may come to have any trait, so all of the table's traits are followed."""
    words = table.vocabulary
    # For each event that this effect can lead to, the events on the way.
    reached: dict[str, tuple[str, ...]] = {event: (event,) for event in words.sets_off.get(effect.do, ())}
    following = _events_following(table) if reached else {}
    queue = list(reached)
    for event in queue:
        for further in following.get(event, ()):
            if further not in reached:
                reached[further] = (*reached[event], further)
                queue.append(further)
    if effect.on not in reached:
        return ""
    chain = joined(" → ", (words.events[event] for event in (effect.on, *reached[effect.on])))
    return sentences(_("it would loop, since it can set itself off again: {chain}", chain=chain))


def _events_following(table: TableTraits) -> dict[str, list[str]]:
    built = (
        trait.effects
        for book in table.catalogue.books.values()
        for trait in book.built_in.values()
        if not table.find(book.id, trait.id)
    )
    following: dict[str, list[str]] = {}
    for effects in (*built, *(rule.effects for rule in table.rules)):
        for effect in effects:
            if isinstance(effect, EventEffect):
                following.setdefault(effect.on, []).extend(table.vocabulary.sets_off.get(effect.do, ()))
    return following
