"""A battle while a command is being worked out."""

from typing import Any

from msgspec.structs import replace

from engine.api import GM_ONLY, Audience, Event, Facts, StepBuilder, event, insiders, with_own_names
from engine.tactics.model.party import NO_PARTY, Party, Record
from engine.tactics.model.state import Battle, Clash, Turn, Unit


def insiders_of(*units: Unit) -> Audience | None:
    """Who may know what is worked out from these units' numbers, or None for everyone."""
    return insiders(unit.clan for unit in units if unit.veiled)


class Play(StepBuilder[Battle]):
    def __getitem__(self, unit_id: str) -> Unit:
        """A unit as it is now, even a hidden one."""
        return self.state.find_hidden(unit_id) or self.state.unit(unit_id)

    def update(self, unit_id: str, **changes: Any) -> None:
        def updated(units: tuple[Unit, ...]) -> tuple[Unit, ...]:
            return tuple(replace(unit, **changes) if unit.id == unit_id else unit for unit in units)

        if self.state.find_hidden(unit_id):
            self.set(lurkers=updated(self.state.lurkers))
        else:
            self.set(units=updated(self.state.units))

    def update_clan(self, clan_id: str, **changes: Any) -> None:
        self.set(clans=tuple(replace(clan, **changes) if clan.id == clan_id else clan for clan in self.state.clans))

    @property
    def party(self) -> Party:
        return self.state.party or NO_PARTY

    def keep(self, record: Record) -> None:
        self.set(party=self.party.with_record(record))

    @property
    def clash(self) -> Clash:
        assert self.state.clash is not None
        return self.state.clash

    def update_clash(self, **changes: Any) -> None:
        self.set(clash=replace(self.clash, **changes))

    @property
    def turn(self) -> Turn:
        assert self.state.turn is not None
        return self.state.turn

    def update_turn(self, **changes: Any) -> None:
        self.set(turn=replace(self.turn, **changes))

    def commit_turn(self) -> None:
        """From here on, no move of the turn under way can be taken back."""
        if self.state.turn:
            self.update_turn(strides=(), committed=True)

    def log(self, happened: Event | Facts) -> None:
        super().log(with_own_names(happened, self.state.house_rules, "condition"))

    def log_about(self, unit_id: str, facts: Facts, rule: str | None = None) -> None:
        """Only the GM reads about a hidden unit."""
        audience = GM_ONLY if self.state.find_hidden(unit_id) else None
        self.log(event(facts, rule=rule).kept_for(audience))

    def log_numbers(self, unit: Unit, happened: Event, cover: Facts | None = None) -> None:
        """Logs what was worked out from a unit's numbers. Whoever may not know those reads `cover`."""
        if self.state.find_hidden(unit.id):
            self.log(happened.kept_for(GM_ONLY))
        elif unit.veiled:
            self.log(happened.kept_for(insiders_of(unit), None if cover is None else event(cover)))
        else:
            self.log(happened)
