"""Under fog, a team learns an enemy clan's name by seeing one of its units, and knows its Swagger while it sees one."""

from collections.abc import Callable, Container, Mapping

from msgspec.structs import replace

from engine.api import GM_ONLY, Audience, Event, MapTeam, audience_of
from engine.tactics.model.state import Battle, Clan
from engine.tactics.rules import fog_map
from engine.tactics.rules.play import Play

UNKNOWN_NAME = "???"


def meet(play: Play) -> None:
    battle, enemies = play.state, fog_map.enemy_clans(play.state)
    if not any(unmet(battle, team) for team in fog_map.teams(battle.clans)):
        return
    sights = fog_map.seen_by_players(battle).items()
    met = {(team.id, unit.clan) for team, seen in sights for unit in battle.units if unit.id in seen}
    if new := {(team, clan) for team, clan in met if clan in enemies}.difference(battle.met_clans):
        play.set(met_clans=(*battle.met_clans, *sorted(new)))


def unmet(battle: Battle, team: MapTeam) -> set[str]:
    """The clans whose names a team does not know. It knows the players' from the table, and all once it is over."""
    if team.gm or not battle.fog.on or battle.phase == "over":
        return set()
    return {clan for clan in fog_map.enemy_clans(battle) if (team.id, clan) not in battle.met_clans}


def nameless(clan: Clan) -> Clan:
    return replace(clan, name=UNKNOWN_NAME, emblem="", blurb="", tier=1)


def log_naming(play: Play, telling: Callable[[Mapping[str, str]], Event], for_gm: Event | None = None) -> None:
    """Each team reads what `telling` makes of the clans' names as it knows them, by id."""
    battle = play.state

    def told(unknown: Container[str]) -> Event:
        return telling({clan.id: UNKNOWN_NAME if clan.id in unknown else clan.name for clan in battle.clans})

    by_team = {team: unmet(battle, team) for team in fog_map.teams(battle.clans) if not team.gm}
    whole = for_gm or told(())
    rest = common = told(set[str]().union(*by_team.values()))
    for team, unknown in by_team.items():
        if (version := told(unknown)) != common:
            rest = version.kept_for(Audience(team.seats), rest)
    play.log(whole if whole == rest else whole.kept_for(GM_ONLY, rest))


def is_met_by_all(battle: Battle, clan_id: str) -> bool:
    return not any(clan_id in unmet(battle, team) for team in fog_map.teams(battle.clans))


def knowing_swagger(battle: Battle, clan_id: str) -> Audience | None:
    if not battle.fog.on:
        return None
    units = {unit.id for unit in battle.units_of(clan_id)}
    sights = fog_map.seen_by_players(battle).items()
    teams = [team for team, seen in sights if clan_id in team.seats or units & seen]
    return audience_of(fog_map.map_state(battle), teams)
