"""Carries out a GM's change: those to the battle and its clans here, and those to units in the files beside this."""

from msgspec.structs import replace

from engine.api import (
    GM_ONLY,
    AddPiece,
    Change,
    FogChange,
    Late,
    NumberSet,
    PieceChange,
    Substitute,
    edit_fog,
    event,
    require,
    with_walls_edited,
)
from engine.tactics.gm import roster, unit_state
from engine.tactics.messages.party import BadParty
from engine.tactics.messages.refusals import BadChange, BadSetup, BadTurn
from engine.tactics.messages.terms import Term
from engine.tactics.model import changes
from engine.tactics.model.events import GmChangedClan, GmExtended, GmSwungDoor
from engine.tactics.model.state import Outcome
from engine.tactics.rules import bench, deployment, doors, fog_map, swagger, targeting, unseen_clans, victory
from engine.tactics.rules.party import commands as party_commands
from engine.tactics.rules.play import Play


def apply(play: Play, change: Change) -> None:
    battle = play.state
    if battle.phase == "over":
        raise Late(BadTurn.over)
    if isinstance(change, Substitute) and play.party.find(change.seat) and (battle.stakes or battle.phase == "none"):
        party_commands.substitute(play, change.seat, change.content)
        return
    require(battle.phase != "none", BadParty.no_battle)
    if battle.idle_moves:
        play.set(idle_moves=0)
    match change:
        case FogChange():
            _edit_fog(play, change)
        case changes.BenchClan():
            _bench(play, change)
        case changes.SetTeam():
            _set_team(play, change)
        case changes.AdjustSwagger():
            _adjust_swagger(play, change)
        case Substitute():
            deployment.substitute(play, change.seat, change.content)
        case changes.SwingDoors():
            _swing_doors(play, change)
        case changes.Extend():
            play.set(round_limit=battle.round_limit + change.rounds)
            play.log(GmExtended(play.state.round_limit))
        case changes.End():
            require(not change.team or victory.members(battle, change.team), BadChange.no_such_team)
            victory.conclude(play, Outcome(change.team or None, "gm"))
        case changes.Rename():
            roster.Roster().apply(play, change)
        case _:
            _change_units(play, change)
            # Taking a move back would also take back some of what the GM did.
            if play.state.units != battle.units:
                play.commit_turn()


def _change_units(play: Play, change: Change) -> None:
    match change:
        case AddPiece() | PieceChange():
            roster.Roster().apply(play, change)
        case changes.Put():
            roster.put(play, change)
        case changes.HandOver():
            roster.hand_over(play, change)
        case changes.AdjustHp():
            unit_state.adjust_hp(play, change)
        case changes.AdjustStat():
            unit_state.adjust_stat(play, change)
        case changes.SetCondition():
            unit_state.set_condition(play, change)
        case changes.Skip():
            unit_state.skip_turn(play, change)


def _edit_fog(play: Play, change: FogChange) -> None:
    edit = edit_fog(fog_map.map_state(play.state), change)
    play.set(fog=edit.fog)
    if edit.walls is not None:
        play.set(grid=fog_map.with_walls(play.state.grid, edit.walls), open_doors=edit.open_doors)
    for happened in edit.events:
        play.log(happened)
    play.commit_turn()


def _bench(play: Play, change: changes.BenchClan) -> None:
    clan = play.state.clan(change.clan)
    if change.benched:
        bench.take_out(play, clan)
    elif clan.benched:
        bench.bring_in(play, clan)
    _report_clan(play, clan.id)


def _set_team(play: Play, change: changes.SetTeam) -> None:
    require(play.state.phase == "deploy" or play.state.clan(change.clan).benched, BadSetup.clans_settled)
    play.update_clan(change.clan, team=change.team)
    _report_clan(play, change.clan)


def _report_clan(play: Play, clan_id: str) -> None:
    require(len(victory.teams(play.state)) > 1, BadChange.one_team)
    clan = play.state.clan(clan_id)
    unseen_clans.log_naming(play, lambda names: event(GmChangedClan(names[clan.id], clan.benched, clan.team)))


def _adjust_swagger(play: Play, change: changes.AdjustSwagger) -> None:
    clan = play.state.clan(change.clan)
    new = clan.swagger + change.by
    require(0 <= new <= swagger.CAP, BadChange.swagger_bounds(swagger.CAP))
    swagger.gain(play, clan.id, change.by)
    told = event(NumberSet(clan.name, Term.swagger, clan.swagger, new), rule="gm")
    play.log(told.kept_for(unseen_clans.knowing_swagger(play.state, clan.id)))


def _swing_doors(play: Play, change: changes.SwingDoors) -> None:
    """They all close if they were all open. Otherwise they all open, even if locked or secret."""
    battle = play.state
    beside = set(battle.grid.doors_beside(targeting.aimed_tile(battle, change.to)))
    require(beside, BadChange.no_door)
    opens = not beside <= set(battle.open_doors)
    if barred := beside & battle.grid.barred_doors:
        grid = battle.grid
        freed = (
            replace(door, locked=False, secret=False) if n in barred else door for n, door in enumerate(grid.doors)
        )
        play.set(grid=replace(grid, doors=tuple(freed)))
        walls = fog_map.map_state(play.state).layout.walls
        play.set(fog=with_walls_edited(fog_map.map_state(battle), walls))
    doors.swing(play, beside, opens)
    play.log(event(GmSwungDoor(opens)).kept_for(GM_ONLY if battle.fog.on else None))
