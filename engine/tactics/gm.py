"""What a GM can change."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from engine.core.data import Change, Name, Reference
from engine.core.errors import Late, require
from engine.core.notes import note
from engine.tactics import conditions, swagger, victory
from engine.tactics.content import Condition, Positive
from engine.tactics.state import Outcome, Play

Shift = Annotated[int, Meta(ge=-999, le=999)]
Team = Annotated[int, Meta(ge=1, le=4)]


class BenchClan(Change, frozen=True, tag="bench"):
    clan: Reference
    benched: bool = True


class SetTeam(Change, frozen=True, tag="team"):
    clan: Reference
    team: Team


class AdjustSwagger(Change, frozen=True, tag="swagger"):
    clan: Reference
    by: Shift


class AdjustHp(Change, frozen=True, tag="hp"):
    unit: Reference
    by: Shift


class SetCondition(Change, frozen=True, tag="condition"):
    unit: Reference
    condition: Condition
    on: bool = True
    turns: Positive = 2


class Rename(Change, frozen=True, tag="rename"):
    unit: Reference
    name: Name


class Extend(Change, frozen=True, tag="extend"):
    rounds: Positive = 10


class End(Change, frozen=True, tag="end"):
    # 0 is a draw.
    team: Annotated[int, Meta(ge=0, le=4)] = 0


CHANGES: tuple[type[Change], ...] = (BenchClan, SetTeam, AdjustSwagger, AdjustHp, SetCondition, Rename, Extend, End)


def apply(play: Play, change: Change) -> None:
    battle = play.state
    if battle.phase == "over":
        raise Late("The battle is over.")
    match change:
        case BenchClan():
            _rearrange(play, change.clan, benched=change.benched)
        case SetTeam():
            _rearrange(play, change.clan, team=change.team)
        case AdjustSwagger():
            clan = battle.clan(change.clan)
            require(0 <= clan.swagger + change.by <= swagger.CAP, f"A Swagger Pool holds 0 to {swagger.CAP}.")
            swagger.gain(play, clan.id, change.by)
            play.log(
                note("gm_number", "gm", who=clan.name, number="Swagger", old=clan.swagger, new=clan.swagger + change.by)
            )
        case AdjustHp():
            _adjust_hp(play, change)
        case SetCondition():
            _set_condition(play, change)
        case Rename():
            name = " ".join(change.name.split())
            require(all(unit.name != name for unit in battle.units), f"There is already a unit called {name}.")
            play.tell("gm_rename", "gm", change.unit, name=name)
            play.update(change.unit, sheet=replace(play[change.unit].sheet, name=name))
        case Extend():
            play.set(round_limit=battle.round_limit + change.rounds)
            play.log(note("gm_extend", "victory", limit=play.state.round_limit))
        case End():
            require(not change.team or victory.team_names(battle, change.team), "There is no such team in this battle.")
            victory.conclude(play, Outcome(change.team or None, "gm"))
    # Taking a move back would also take back some of what the GM did.
    if play.state.turn and isinstance(change, AdjustHp | SetCondition):
        play.update_turn(strides=(), committed=True)


def _rearrange(play: Play, clan_id: str, **changes: object) -> None:
    require(play.state.phase == "deploy", "Clans and teams are settled once the battle has begun.")
    play.update_clan(play.state.clan(clan_id).id, **changes)
    require(len(victory.teams(play.state)) > 1, "A battle needs at least two teams.")
    clan = play.state.clan(clan_id)
    play.log(note("gm_clan", "gm", clan=clan.name, benched=clan.benched, team=clan.team))


def _adjust_hp(play: Play, change: AdjustHp) -> None:
    unit = play[change.unit]
    new = max(0, min(unit.sheet.hp, unit.hp + change.by))
    require(new != unit.hp, f"{unit.name}’s HP runs from 0 to {unit.sheet.hp}.")
    require(unit.standing or not play.state.occupant(unit.tile), f"Someone is standing where {unit.name} fell.")
    play.tell("gm_number", "gm", unit.id, number="HP", old=unit.hp, new=new)
    if new < unit.hp:
        conditions.hurt(play, unit.id, unit.hp - new)
    else:
        conditions.heal(play, unit.id, new - unit.hp)


def _set_condition(play: Play, change: SetCondition) -> None:
    require(play[change.unit].standing, f"{play[change.unit].name} is knocked out.")
    if change.on:
        conditions.give(play, change.unit, change.condition, change.turns)
    else:
        conditions.lift(play, change.unit, change.condition)
