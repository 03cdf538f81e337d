"""A battle while a command is being worked out."""

from collections.abc import Collection
from typing import Any

from msgspec.structs import replace

from engine.api import (
    GM_ONLY,
    Audience,
    Event,
    Facts,
    MapState,
    Rolled,
    RollSpec,
    StepBuilder,
    Words,
    event,
    insiders,
    with_exposed,
)
from engine.confrontation.model.events import AbilityUsed
from engine.confrontation.model.figures import Deed, Figure
from engine.confrontation.model.frays import Fray
from engine.confrontation.model.state import Battle, Stage
from engine.confrontation.model.trials import Blow, Trial
from engine.confrontation.model.usage import Condition
from engine.confrontation.rules.vision import unseen

_ROLLS_KEPT = 8


class Play(StepBuilder[Battle]):
    _rolled = _rolled_unseen = False
    # The map at the last look, so that it is not looked at again until it has changed.
    looked_at: MapState | None = None
    # Under fog, the view from which the command was given.
    plans_on: Battle | None = None
    # The standing orders that this step's log has already named.
    orders_noted: frozenset[tuple[str, ...]] = frozenset()

    @property
    def known(self) -> Battle:
        """The battle on which a move is planned."""
        return self.plans_on or self.state

    def log(self, happened: Event | Facts) -> None:
        if self.state.fog.on:
            happened = unseen.censored(self.state, event(happened) if isinstance(happened, Facts) else happened)
        super().log(happened)

    def roll(
        self,
        spec: RollSpec,
        roller: str,
        *,
        secret: bool = False,
        piece: str = "",
        against: tuple[str, ...] = (),
        needs: int | None = None,
    ) -> Rolled:
        secret = secret or self.is_unseen(piece)
        return super().roll(spec, roller, secret=secret, piece=piece, against=against, needs=needs)

    def is_unseen(self, figure_id: str) -> bool:
        """Whether fog may keep it from any player."""
        figure = self.state.find(figure_id) if self.state.fog.on else None
        return figure is not None and not unseen.is_in_the_open(self.state, figure)

    def expose(self, figure: Figure) -> None:
        """Under fog, the enemy sees it until its next turn."""
        enemy = self.state.other(figure.army).id
        if self.state.fog.on and (figure.id, enemy) not in self.state.fog.exposed:
            self.set(fog=with_exposed(self.state.fog, figure.id, enemy))

    def __getitem__(self, figure_id: str) -> Figure:
        return self.state.figure(figure_id)

    def update(self, figure_id: str, **changes: Any) -> None:
        self.set(
            figures=tuple(
                replace(figure, **changes) if figure.id == figure_id else figure for figure in self.state.figures
            )
        )

    def put(self, figure: Figure) -> None:
        self.state = self.state.with_figure(figure)

    def update_usage(self, figure_id: str, **changes: Any) -> None:
        self.update(figure_id, usage=replace(self[figure_id].usage, **changes))

    def update_record(self, figure_id: str, **changes: Any) -> None:
        self.update(figure_id, record=replace(self[figure_id].record, **changes))

    def give_condition(self, figure_id: str, condition: Condition) -> None:
        others = (other for other in self[figure_id].conditions if other.id != condition.id)
        self.update(figure_id, conditions=(*others, condition))

    def spend(self, figure_id: str, ability_id: str, *, for_good: bool = False) -> None:
        """Uses an ability up for the round, or for the battle."""
        field = "spent_for_good" if for_good else "spent"
        self.update_usage(figure_id, **{field: (*getattr(self[figure_id].usage, field), ability_id)})

    def log_ability(self, figure: Figure, ability: Words, outcome: Words = "", faces: tuple[int, ...] = ()) -> None:
        """For those who may know its abilities."""
        self.confide(figure, event(AbilityUsed(figure.name, ability, outcome), faces))

    def update_army(self, army_id: str, **changes: Any) -> None:
        self.set(armies=tuple(replace(a, **changes) if a.id == army_id else a for a in self.state.armies))

    @property
    def fray(self) -> Fray:
        assert self.state.fray is not None
        return self.state.fray

    def update_fray(self, **changes: Any) -> None:
        self.set(fray=replace(self.fray, **changes))

    def update_hand(self, figure_id: str, **changes: Any) -> None:
        self.update_fray(hands=tuple(replace(h, **changes) if h.figure == figure_id else h for h in self.fray.hands))

    def did(self, figure_id: str, deed: Deed) -> None:
        self.update(figure_id, deeds=(*self[figure_id].deeds, deed))

    def lift(self, lasting_id: int, figure_ids: Collection[str]) -> None:
        """Takes a lasting effect off these figures. On nobody, it is gone."""
        if not figure_ids:
            return
        left = []
        for lasting in self.state.lasting:
            if lasting.id != lasting_id:
                left.append(lasting)
            elif figures := tuple(figure for figure in lasting.figures if figure not in figure_ids):
                left.append(replace(lasting, figures=figures))
        self.set(lasting=tuple(left))

    def log_about(self, figure: Figure, facts: Facts) -> None:
        """Only the GM reads about a hidden figure."""
        self.log(event(facts).kept_for(GM_ONLY if figure.fate == "hidden" else None))

    def enter(self, stage: Stage, **changes: Any) -> None:
        self.set(stage=stage, **changes)
        self.restamp()

    def restamp(self) -> None:
        self.set(stamp=self.next_id())

    def confide(self, figure: Figure, told: Event) -> None:
        """Logs what was worked out from a figure's numbers, for those who may know them."""
        self.log(told.kept_for(GM_ONLY if figure.fate == "hidden" else self.insiders(figure.id)))

    def clear_dice(self, caption: Words = "") -> None:
        """Takes the dice of earlier commands off the board."""
        self.set(shown=self.state.shown if self._rolled else (), caption=caption)

    def insiders(self, *figure_ids: str) -> Audience | None:
        """Who may know what is worked out from these figures' numbers, or None for everyone."""
        return insiders(self.state.veiled_armies(*figure_ids))

    def show(self, roll: Trial | Blow) -> None:
        """Puts dice on the board, in place of those of earlier commands."""
        if self._unseen_army(roll):
            self._show_unseen(roll)
            return
        if not self._rolled:
            self._rolled = True
            self.set(shown=(), caption="", showing=self.next_id())
        self.set(shown=(*self.state.shown, roll)[-_ROLLS_KEPT:])

    def _show_unseen(self, roll: Trial | Blow) -> None:
        """It replaces only its army's other unseen dice. The enemy would notice any others go."""
        army, shown = self._unseen_army(roll), self.state.shown
        others = [each for each in shown if self._unseen_army(each) != army]
        own = [each for each in shown if self._rolled_unseen and self._unseen_army(each) == army]
        self._rolled_unseen = True
        self.set(shown=(*others, *(*own, roll)[-_ROLLS_KEPT:]), showing=self.next_id())

    def _unseen_army(self, roll: Trial | Blow) -> str:
        """That of the figure that a roll is about, if fog may keep that figure from a player."""
        figure_id = roll.target if isinstance(roll, Blow) else roll.figure
        return self[figure_id].army if self.is_unseen(figure_id) else ""
