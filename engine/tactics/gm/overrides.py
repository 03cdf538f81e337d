"""What a GM can change."""

from typing import Annotated, Literal, get_args

from msgspec import Meta
from msgspec.structs import replace

from engine.core.data import Change, Name, Reference
from engine.core.errors import Late, require
from engine.core.game.changes import AddPiece, Substitute
from engine.core.game.events import note
from engine.tactics.gm import roster
from engine.tactics.model.content import Condition, Positive
from engine.tactics.model.state import Outcome, Play
from engine.tactics.rules import bench, conditions, deployment, swagger, targeting, turns, victory
from engine.tactics.rules.naming import labels, relabel

Shift = Annotated[int, Meta(ge=-999, le=999)]
Stat = Literal["hp", "move", "jump", "accuracy", "evade", "shield", "mitigation"]
STAT_NAMES: dict[Stat, str] = {stat: "Full HP" if stat == "hp" else stat.title() for stat in get_args(Stat)}
MOST = 999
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


class AdjustStat(Change, frozen=True, tag="stat"):
    unit: Reference
    stat: Stat
    by: Shift


class Skip(Change, frozen=True, tag="skip"):
    unit: Reference


class SetCondition(Change, frozen=True, tag="condition"):
    unit: Reference
    condition: Condition
    on: bool = True
    turns: Positive = 2


class Rename(Change, frozen=True, tag="rename"):
    unit: Reference
    name: Name


class SwingDoors(Change, frozen=True, tag="swing"):
    # The doors beside this tile.
    to: Reference


class Extend(Change, frozen=True, tag="extend"):
    rounds: Positive = 10


class End(Change, frozen=True, tag="end"):
    # 0 is a draw.
    team: Annotated[int, Meta(ge=0, le=4)] = 0


CHANGES: tuple[type[Change], ...] = (
    BenchClan,
    SetTeam,
    AdjustSwagger,
    AdjustHp,
    AdjustStat,
    Skip,
    SetCondition,
    Rename,
    SwingDoors,
    Extend,
    End,
    *roster.CHANGES,
)


def apply(play: Play, change: Change) -> None:
    battle = play.state
    if battle.phase == "over":
        raise Late("The battle is over.")
    match change:
        case BenchClan():
            _bench(play, change)
        case SetTeam():
            _set_team(play, change)
        case AdjustSwagger():
            clan = battle.clan(change.clan)
            require(0 <= clan.swagger + change.by <= swagger.CAP, f"A Swagger Pool holds 0 to {swagger.CAP}.")
            swagger.gain(play, clan.id, change.by)
            play.log(
                note("gm_number", "gm", who=clan.name, number="Swagger", old=clan.swagger, new=clan.swagger + change.by)
            )
        case Substitute():
            deployment.substitute(play, change)
        case SwingDoors():
            _swing(play, change.to)
        case Extend():
            play.set(round_limit=battle.round_limit + change.rounds)
            play.log(note("gm_extend", "victory", limit=play.state.round_limit))
        case End():
            require(not change.team or victory.team_names(battle, change.team), "There is no such team in this battle.")
            victory.conclude(play, Outcome(change.team or None, "gm"))
        case _:
            _change_units(play, change)
            # Taking a move back would also take back some of what the GM did.
            if play.state.turn and play.state.units != battle.units and not isinstance(change, Rename):
                play.update_turn(strides=(), committed=True)


def _change_units(play: Play, change: Change) -> None:
    match change:
        case AddPiece():
            roster.add(play, change)
        case roster.UnitChange():
            roster.apply(play, change)
        case AdjustHp():
            _adjust_hp(play, change)
        case AdjustStat():
            _adjust_stat(play, change)
        case SetCondition():
            _set_condition(play, change)
        case Skip():
            _skip(play, change.unit)
        case Rename():
            name, everyone = " ".join(change.name.split()), (*play.state.units, *play.state.lurkers)
            require(all(unit.name != name for unit in everyone), f"There is already a unit called {name}.")
            play.tell("gm_rename", "gm", change.unit, name=name)
            relabel(play, labels(play.state).leaving(change.unit, keeps_id=True))
            play.update(change.unit, sheet=replace(play[change.unit].sheet, name=name))


def _swing(play: Play, place: str) -> None:
    battle, tile = play.state, targeting.aimed_tile(play.state, place)
    doors = {n for n, door in enumerate(battle.grid.doors) if tile in door.tiles}
    require(doors, "There is no door there. Click a tile beside one.")
    opened = not doors <= set(battle.open_doors)
    play.set(open_doors=tuple(sorted({*battle.open_doors, *doors} - (set() if opened else doors))))
    play.log(note("gm_door", "doors", opened=opened))
    if battle.turn:
        play.update_turn(strides=(), committed=True)


def _skip(play: Play, unit_id: str) -> None:
    battle = play.state
    if not (battle.turn.unit == unit_id if battle.turn else play[unit_id] in turns.choosable(battle)):
        raise Late(f"It is not {play[unit_id].name}’s turn.")
    play.tell("gm_skip", "gm", unit_id)
    play.set(clash=None, triggers=())
    turns.open_turn(play, unit_id)
    turns.end_turn(play)


def _adjust_stat(play: Play, change: AdjustStat) -> None:
    unit, name, least = play[change.unit], STAT_NAMES[change.stat], int(change.stat == "hp")
    old = getattr(unit.sheet, change.stat)
    require(least <= old + change.by <= MOST, f"{name} runs from {least} to {MOST}.")
    sheet = replace(unit.sheet, **{change.stat: old + change.by})
    play.update(unit.id, sheet=sheet, hp=min(unit.hp, sheet.hp))
    play.confide(note("gm_number", "gm", who=unit.name, number=name, old=old, new=old + change.by), None, unit)


def _bench(play: Play, change: BenchClan) -> None:
    clan = play.state.clan(change.clan)
    if change.benched:
        bench.take_out(play, clan)
    elif clan.benched:
        bench.bring_in(play, clan)
    _report_clan(play, clan.id)


def _set_team(play: Play, change: SetTeam) -> None:
    unsettled = play.state.phase == "deploy" or play.state.clan(change.clan).benched
    require(unsettled, "Clans and teams are settled once the battle has begun.")
    play.update_clan(change.clan, team=change.team)
    _report_clan(play, change.clan)


def _report_clan(play: Play, clan_id: str) -> None:
    require(len(victory.teams(play.state)) > 1, "A battle needs at least two teams.")
    clan = play.state.clan(clan_id)
    play.log(note("gm_clan", "gm", clan=clan.name, benched=clan.benched, team=clan.team))


def _adjust_hp(play: Play, change: AdjustHp) -> None:
    unit = play[change.unit]
    new = max(0, min(unit.sheet.hp, unit.hp + change.by))
    require(new != unit.hp, f"{unit.name}’s HP runs from 0 to {unit.sheet.hp}.")
    require(unit.standing or not play.state.occupant(unit.tile), f"Someone is standing where {unit.name} fell.")
    require(new or not play.state.lurker(unit.id), f"{unit.name} is hidden. Reveal it or remove it instead.")
    play.confide(note("gm_number", "gm", who=unit.name, number="HP", old=unit.hp, new=new), None, unit)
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
