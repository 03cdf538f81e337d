"""The part of a game that lets a table have house rules."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable
from typing import Any, Generic, Literal, TypeVar

import msgspec
from msgspec.structs import asdict

from engine.core.captions import Caption, captions
from engine.core.data import Data
from engine.core.errors import Late, Refusal, require
from engine.core.game.rules import Rules
from engine.core.game.steps import StepBuilder
from engine.core.game.viewer import GM
from engine.core.house import checks
from engine.core.house.books import Catalogue, TableTraits
from engine.core.house.data import (
    DropHouseRule,
    GiveTrait,
    HouseChange,
    HouseRule,
    HouseRuleDropped,
    HouseRuleSet,
    OptionsSet,
    SetHouseRule,
    SetOptions,
)
from engine.core.house.wording import Said
from engine.core.messages import Words, _, joined, written
from engine.core.reading import read

Play = TypeVar("Play", bound=StepBuilder[Any])


class Reminder(Data, frozen=True):
    """A name on a piece that has no rule, with what the editor starts from."""

    book: str
    id: str
    name: str
    kind: str = ""
    x: Literal["", "number", "word"] = ""


class House(ABC, Generic[Play]):
    """For a game whose state has `options` and `house_rules`. A `state` here may also be what a view knows of one."""

    catalogue: Catalogue
    # The options that can change while a game is laid out. The others can change only once it is over.
    live_options: Collection[str] = ()

    def __init__(self, rules: Rules[Any, Any, Any, Any]) -> None:
        self.rules = rules

    @abstractmethod
    def known(self, view: Any) -> Any:
        """The state as far as this view shows it."""

    @abstractmethod
    def holds(self, state: Any, piece: str, rule: HouseRule) -> bool:
        """Whether a piece has one of the table's new traits."""

    @abstractmethod
    def give(self, play: Play, rule: HouseRule, change: GiveTrait) -> None:
        """Gives a piece a new trait that it lacks, or takes one that it has, and logs that."""

    @abstractmethod
    def reminders(self, state: Any, piece: str) -> Iterable[Reminder]:
        """The names on a piece that have no rule."""

    @abstractmethod
    def repair(self, play: Play) -> None:
        """Brings the pieces into line with rules or options that have just changed."""

    def traits(self, state: Any) -> TableTraits:
        return self.catalogue.at(state.house_rules)

    def may_change(self, option: str, is_over: bool) -> bool:
        return is_over or option in self.live_options

    def apply(self, play: Play, change: HouseChange) -> None:
        require(not self.rules.midway(play.state), _("Finish the action that is under way first."))
        match change:
            case SetHouseRule():
                self._set(play, change.rule)
            case DropHouseRule():
                self._drop(play, self._rule(play, change.book, change.rule))
            case GiveTrait():
                self._give(play, self._rule(play, change.book, change.rule), change)
            case SetOptions():
                self._set_options(play, change.options)
        self.repair(play)

    def _rule(self, play: Play, book_id: str, trait_id: str) -> HouseRule:
        if rule := self.traits(play.state).find(book_id, trait_id):
            return rule
        raise Late(_("This table has no such house rule."))

    def _set(self, play: Play, rule: HouseRule) -> None:
        before, book = self.traits(play.state), self.catalogue.book(rule.book)
        table, old = before.with_rule(rule), before.find(rule.book, rule.id)
        is_new = table.is_new(rule)
        require(rule != (old if old or is_new else book.as_built(rule.id)), _("Nothing in it has been changed."))
        for fault in (*checks.problems(table, rule), *checks.faults(table)):
            raise Refusal(fault)
        play.set(house_rules=table.rules)
        x: dict[str, Words] = {"number": Said.with_number, "word": Said.with_word}
        sort = joined(", ", (book.kinds.get(rule.kind, ""), x.get(rule.x, "")))
        effects = tuple(map(table.wording(rule).sentence, rule.effects))
        play.log(HouseRuleSet(table.name(rule), sort, not is_new, written(rule.text) if rule.text else "", effects))

    def _drop(self, play: Play, rule: HouseRule) -> None:
        table = self.traits(play.state)
        left = tuple(other for other in table.rules if other != rule)
        for fault in checks.faults(self.catalogue.at(left)):
            raise Refusal(_("Another house rule depends on it. {fault}", fault=fault))
        play.log(HouseRuleDropped(table.name(rule), restores=not table.is_new(rule)))
        play.set(house_rules=left)

    def _give(self, play: Play, rule: HouseRule, change: GiveTrait) -> None:
        table, asked = self.traits(play.state), self.catalogue.book(rule.book).asked_for(rule)
        require(table.is_new(rule), _("Only a rule that this table has made can be given in this way."))
        if self.holds(play.state, change.piece, rule) == change.on:
            raise Late(_("It already has that.") if change.on else _("It does not have that."))
        if change.on:
            require(rule.x != "word" or change.word.strip(), _("Type the word that it is written with."))
        if change.on and asked:
            require(change.number >= asked.low, _("{what} must be at least {low}.", what=asked.label, low=asked.low))
        self.give(play, rule, change)

    def _set_options(self, play: Play, wanted: dict[str, Any]) -> None:
        old, titles = play.state.options, captions(self.rules.options_type)
        new = read(msgspec.to_builtins(old) | wanted, self.rules.options_type, _("The table options"), from_text=True)
        changed = {name: (was, getattr(new, name)) for name, was in asdict(old).items() if was != getattr(new, name)}
        require(changed, _("No option has been changed."))
        is_over = self.rules.status(self.rules.view(play.state, GM)).over
        for name in changed:
            refusal = _("“{option}” cannot change until this game is over.", option=titles[name].title)
            require(self.may_change(name, is_over), refusal)
        play.set(options=new)
        lines = ((titles[name], *values) for name, values in changed.items())
        play.log(OptionsSet(tuple((each.title, _reading(each, was), _reading(each, now)) for each, was, now in lines)))


def _reading(caption: Caption, value: object) -> Words:
    if isinstance(value, bool):
        return Said.yes if value else Said.no
    return caption.values.get(value, str(value))
