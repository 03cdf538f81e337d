"""A conflict while a command is being worked out."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any

from msgspec.structs import replace

from engine.anima.model.hooks import Moment
from engine.anima.model.state import Action, Conflict, Fighter
from engine.api import (
    Audience,
    Event,
    Facts,
    OrderFollowed,
    OrderKind,
    Outcome,
    StepBuilder,
    Words,
    event,
    with_own_names,
)


@dataclass(frozen=True)
class Trigger:
    """What set a trait off."""

    moment: Moment
    # The ids of the character who has the trait, and of the one whom it acts on. They are usually the same.
    holder: str
    subject: str


class Play(StepBuilder[Conflict], ABC):
    def __getitem__(self, who: str) -> Fighter:
        return self.state.fighter(who)

    def update(self, who: str, **changes: Any) -> None:
        fighters = (replace(each, **changes) if each.id == who else each for each in self.state.fighters)
        self.set(fighters=tuple(fighters))

    @property
    def action(self) -> Action:
        assert self.state.action is not None
        return self.state.action

    def update_action(self, **changes: Any) -> None:
        self.set(action=replace(self.action, **changes))

    def log(self, happened: Event | Facts) -> None:
        super().log(with_own_names(happened, self.state.house_rules, "condition", "passion"))

    def log_about(self, who: str, facts: Facts, rule: str | None = None) -> None:
        """Logs something about a character, for everyone who can see that character."""
        fighter = self[who]
        audience = fighter.insiders if fighter.out_of_sight else None
        self.log(event(facts, rule=rule).kept_for(audience))

    def log_numbers(self, who: str, facts: Facts, rule: str | None = None, cover: Facts | None = None) -> None:
        """Logs something about a character's numbers, for those who may know them. The others read the cover."""
        audience = self[who].insiders
        for_others = event(cover, rule=rule) if cover and audience else None
        self.log(event(facts, rule=rule).kept_for(audience, for_others))

    def log_order(self, who: str, kind: OrderKind, choice: str, answer: Words = "") -> None:
        """Tells a character's player that their order has answered for it."""
        seat = self[who].seat
        audience = Audience((seat,), gm=seat not in self.state.private_orders)
        self.log(event(OrderFollowed(self[who].name, kind.label, kind.label_of(choice), answer)).kept_for(audience))

    @abstractmethod
    def perform(self, outcome: Outcome, trigger: Trigger) -> None:
        """Does what a trait says. Rules set traits off, and traits use rules, so `verbs` supplies this from above."""
