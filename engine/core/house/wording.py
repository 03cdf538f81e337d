"""Reads a trait's effects back as sentences."""

from collections.abc import Container, Mapping
from dataclasses import dataclass

from msgspec.structs import replace

from engine.core.house.vocabulary import Vocabulary
from engine.core.messages import Message, Messages, Msg, Words, _, either, joined, listed, message, named, sentences
from engine.core.rules.trait_data import (
    RATING,
    Amount,
    AnyEffect,
    ChoiceEffect,
    EventEffect,
    PermissionEffect,
    Trait,
    ValueEffect,
)


class Said(Messages, prefix="house"):
    add: Message[Words, Words] = message("add {amount} to {number}")
    take: Message[Words, Words] = message("take {amount} from {number}")
    set: Message[Words, Words] = message("set {number} to {amount}")
    times: Message[Words, Words] = message("multiply {number} by {amount}")
    at_least: Message[Words, Words] = message("raise {number} to at least {amount}")
    at_most: Message[Words, Words] = message("lower {number} to at most {amount}")
    may: Message[Words] = message("may {what}")
    may_not: Message[Words] = message("may not {what}")
    on: Message[Words, Words] = message("{when}, {what}")
    choice: Message[int, Words, Words] = message("choice {n}, made {when}: {what}")
    only_if: Message[Words, Words] = message("{effect}, if {facts}")
    unless: Message[Words, Words] = message("{effect}, unless {facts}")
    per: Message[Words, Words] = message("{amount} × {number}")
    minus: Message[Words] = message("minus {number}")
    not_zero: Message[Words] = message("{number} is not 0")
    about: Message[Words] = message("this concerns “{word}”")
    chosen: Message[int] = message("choice {n} is made")
    each_time: Message[Words, int] = message("{effect} each time that choice {n} is made")
    times_chosen: Message[int] = message("the times that choice {n} is made")
    nothing = _("the table applies nothing for it")
    yes = _("yes")
    no = _("no")
    with_number = _("written with a number")
    with_word = _("written with a word")


PARTS = named(
    "house.part",
    {
        "dice": _("the number of dice in {roll}"),
        "total": _("the total of {roll}"),
        "success_from": _("the lowest face that succeeds in {roll}"),
        "reroll_up_to": _("the highest face that is thrown again in {roll}"),
        "top_from": _("the lowest face that counts as the top face in {roll}"),
        "fails_up_to": _("the highest face that fails outright in {roll}"),
        "second_chances": _("the second chances at {roll}"),
    },
)


@dataclass(frozen=True)
class Wording:
    """For one trait. A name that has no label stands for itself."""

    vocabulary: Vocabulary
    # The name of each trait at the table, by its book and its id.
    names: Mapping[str, Mapping[str, Msg]]
    # The book and the id of each that is written with a number.
    rated: Container[tuple[str, str]]
    trait: Trait
    x: Words = RATING

    def text(self) -> Words:
        return joined(" ", map(self.sentence, self.trait.effects)) or sentences(Said.nothing)

    def sentence(self, effect: AnyEffect) -> Words:
        said = self._action(effect)
        if effect.when:
            said = Said.only_if(said, listed(map(self.fact, effect.when)))
        if effect.unless:
            said = Said.unless(said, either(map(self.fact, effect.unless)))
        return sentences(said)

    def result_of(self, choice: str) -> Words:
        """What making a choice does, for its button."""
        following = (each for each in self.trait.effects if choice in (*each.when, each.per))
        return joined("; ", (self._action(replace(each, per="") if each.per == choice else each) for each in following))

    def fact(self, name: str) -> Words:
        if name in self._choices:
            return Said.chosen(self._choices.index(name) + 1)
        if name == RATING:
            return Said.about(self.x)
        if name in self.vocabulary.numbers:
            return Said.not_zero(self.vocabulary.numbers[name])
        return self.vocabulary.facts.get(name, name)

    def number(self, amount: Amount) -> Words:
        if not isinstance(amount, str):
            return f"{amount:g}".replace("-", "−")
        if amount.startswith("-"):
            return Said.minus(self.number(amount.lstrip("-")))
        if amount in self._choices:
            return Said.times_chosen(self._choices.index(amount) + 1)
        return self.x if amount == RATING else self.vocabulary.numbers.get(amount, amount)

    def value(self, of: str) -> Words:
        roll, _dot, part = of.partition(".")
        if part in PARTS:
            return replace(PARTS[part], args=(("roll", self.vocabulary.rolls.get(roll, roll)),))
        return self.vocabulary.values.get(of, of)

    def verb(self, do: str, amount: Words, trait: Words) -> Words:
        label = self.vocabulary.verbs.get(do)
        return replace(label, args=(*label.args, ("amount", amount), ("trait", trait))) if label else do

    def givable(self, verb: str) -> dict[str, Msg]:
        """The other traits that a verb can name."""
        names = self.names.get(self.vocabulary.gives.get(verb, ""), {})
        barred = (self.trait.id, *self.vocabulary.not_given)
        return {trait_id: name for trait_id, name in names.items() if trait_id not in barred}

    def gives_rated(self, effect: EventEffect) -> bool:
        return (self.vocabulary.gives.get(effect.do), effect.trait) in self.rated

    @property
    def _choices(self) -> list[str]:
        return list(dict.fromkeys(choice.name for choice in self.trait.choices))

    def _action(self, effect: AnyEffect) -> Words:
        words = self.vocabulary
        match effect:
            case ValueEffect(how="add") if effect.per in self._choices:
                return Said.each_time(self._change(replace(effect, per="")), self._choices.index(effect.per) + 1)
            case ValueEffect():
                return self._change(effect)
            case PermissionEffect():
                return (Said.may if effect.allow else Said.may_not)(words.permissions.get(effect.to, effect.to))
            case EventEffect():
                amount = self._amount(effect.amount, effect.per)
                name = self.givable(effect.do).get(effect.trait, effect.trait)
                done = self.verb(effect.do, amount, joined("/", (name, amount if self.gives_rated(effect) else "")))
                return Said.on(words.events.get(effect.on, effect.on), done)
            case ChoiceEffect():
                done = self.verb(effect.do, self._amount(effect.amount, effect.per), "")
                return Said.choice(self._choices.index(effect.name) + 1, words.choices.get(effect.at, effect.at), done)

    def _change(self, effect: ValueEffect) -> Words:
        number, amount = self.value(effect.of), effect.amount
        if effect.how != "add":
            said: Msg = getattr(Said, effect.how)(number, self._amount(amount, effect.per))
            return said
        if not str(amount).startswith("-"):
            return Said.add(self._amount(amount, effect.per), number)
        return Said.take(self._amount(amount[1:] if isinstance(amount, str) else -amount, effect.per), number)

    def _amount(self, amount: Amount, per: str) -> Words:
        return Said.per(self.number(amount), self.number(per)) if per else self.number(amount)
