"""A battle while a command is being worked out."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from engine.api import GM_ONLY, Audience, Event, Facts, StepBuilder, event, insiders, with_own_names, witnesses
from engine.tactics.model.party import NO_PARTY, Party, Record
from engine.tactics.model.state import Battle, Clash, Turn, Unit
from engine.tactics.rules.fog_map import map_state, seen_by_players, teams


def insiders_of(*units: Unit) -> Audience | None:
    """Who may know what is worked out from these units' numbers, or None for everyone."""
    return insiders(unit.clan for unit in units if unit.veiled)


def _kept_within(happened: Event, audience: Audience) -> Event:
    """It and its cover are kept for those of their readers who are also in this audience."""
    if happened.audience is None:
        return happened.kept_for(audience)
    both = Audience(tuple(seat for seat in happened.audience.seats if seat in audience.seats))
    return happened.kept_for(both, happened.cover and _kept_within(happened.cover, audience))


def _unmarked(happened: Event) -> Event:
    """Its readers are not told that it is kept from others."""
    audience = happened.audience
    if audience is None:
        return happened
    cover = happened.cover and _unmarked(happened.cover)
    return happened.kept_for(replace(audience, unmarked=True) if audience.seats else audience, cover)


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
        # The mark on a line would tell one of two rivals that the other does not see its unit.
        if isinstance(happened, Event) and self.state.fog.on and sum(not t.gm for t in teams(self.state.clans)) > 1:
            happened = _unmarked(happened)
        super().log(with_own_names(happened, self.state.house_rules, "condition"))

    def witnesses(self, *unit_ids: str) -> Audience | None:
        """Who sees all of these units, or None for everyone."""
        battle = self.state
        # A unit may yet be renumbered until the players have met it.
        if any(map(battle.find_hidden, unit_ids)) or (battle.fog.on and not set(unit_ids) <= set(battle.met)):
            return GM_ONLY
        return witnesses(map_state(battle), *unit_ids) if battle.fog.on else None

    def log_seen(self, happened: Event, *unit_ids: str) -> None:
        audience = self.witnesses(*unit_ids)
        self.log(happened if audience is None else _kept_within(happened, audience))

    def log_about(self, unit_id: str, facts: Facts, rule: str | None = None) -> None:
        """Only those who see a unit read about it."""
        self.log_seen(event(facts, rule=rule), unit_id)

    def log_clash(self, clash: Clash, telling: Callable[[tuple[str, ...]], Event | None]) -> None:
        """Those who see its user read what `telling` makes of the names of the targets that they see."""
        battle = self.state

        def told(seen: frozenset[str] | None) -> Event | None:
            targets = (shot.target for shot in clash.shots if seen is None or shot.target in seen)
            names = tuple(battle.unit(target).name for target in targets)
            return telling(names) if seen is None or clash.user in seen else None

        whole = told(None)
        sights = seen_by_players(battle) if battle.fog.on else {}
        rest = common = told(frozenset.intersection(*sights.values())) if sights else whole
        for team, seen in sights.items():
            if (version := told(seen)) and version != common:
                rest = version.kept_for(Audience(team.seats), rest)
        if whole:
            self.log(whole if whole == rest else whole.kept_for(GM_ONLY, rest))

    def log_numbers(self, unit: Unit, happened: Event, cover: Facts | None = None) -> None:
        """Logs what was worked out from a unit's numbers. Whoever may not know those reads `cover`."""
        if self.state.find_hidden(unit.id):
            self.log(happened.kept_for(GM_ONLY))
        elif unit.veiled:
            self.log_seen(happened.kept_for(insiders_of(unit), None if cover is None else event(cover)), unit.id)
        else:
            self.log_seen(happened, unit.id)
