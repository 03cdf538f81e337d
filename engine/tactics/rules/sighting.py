"""Keeps the fog up to date: what has come into view, who has given itself away, and whose turn went unseen."""

from msgspec.structs import replace

from engine.api import (
    COUNTED_IDS,
    Audience,
    Labels,
    Look,
    Relabelling,
    UnseenTurn,
    event,
    look,
    new_id,
    with_exposed,
    with_memory,
)
from engine.tactics.model.state import Battle, Clash, PendingReaction, Unit
from engine.tactics.rules import fog_map, naming, unseen_clans
from engine.tactics.rules.play import Play


def look_around(play: Play) -> dict[str, str]:
    """Returns the new id of each unit that was renumbered on coming into view."""
    if not (play.state.fog.on or play.state.fog.waiting):
        return {}
    if play.state.phase == "deploy":
        _show_zones(play)
    new_ids = _meet(play) if play.state.fog.on else {}
    found = look(fog_map.map_state(play.state))
    adopt(play, found)
    unseen_clans.meet(play)
    turn = play.state.turn
    if turn and fog_map.team_of(play.state, play[turn.unit].clan) in found.learned:
        play.commit_turn()
    return new_ids


def adopt(play: Play, found: Look) -> None:
    if found.fog is not play.state.fog:
        play.set(fog=found.fog)
    for happened in found.events:
        play.log(happened)


def _show_zones(play: Play) -> None:
    """Players know the ground that they deploy on."""
    battle, state = play.state, fog_map.map_state(play.state)
    fog = battle.fog
    for team in state.players:
        zone = state.layout.lattice.mask(tile for seat in team.seats for tile in battle.clan(seat).zone)
        if fog.setting.mode == "sight":
            memory = fog.memory(team.id)
            fog = with_memory(fog, replace(memory, ground=memory.ground | zone))
        elif len(state.players) == 1:
            fog = replace(fog, uncovered=fog.uncovered | zone)
    play.set(fog=fog)


def _meet(play: Play) -> dict[str, str]:
    """Namesakes are numbered in the order in which they are first seen, or Rat 3 would tell of two more."""
    new_ids = {unit.id: unit.id for unit in play.state.units}
    while newcomer := _first_unmet(play.state):
        battle = play.state
        met = [naming.label(unit) for unit in battle.units if unit.id in battle.met]
        unmet = [naming.label(unit) for unit in (*battle.units, *battle.lurkers) if unit.id not in battle.met]
        changes = Labels(met, unmet, COUNTED_IDS).revealing(newcomer.id)
        naming.relabel(play, changes)
        _follow_ids(play, changes)
        play.set(met=(*battle.met, new_id(changes, newcomer.id)))
        new_ids = {old: new_id(changes, new) for old, new in new_ids.items()}
    return new_ids


def _first_unmet(battle: Battle) -> Unit | None:
    unmet = frozenset().union(*fog_map.seen_by_players(battle).values()).difference(battle.met)
    return next((unit for unit in battle.units if unit.id in unmet), None)


def _follow_ids(play: Play, changes: Relabelling) -> None:
    if not changes:
        return
    battle, ids = play.state, {old: new.id for old, new in changes.items()}

    def now(unit_id: str) -> str:
        return ids.get(unit_id, unit_id)

    for unit in battle.units:
        if unit.channel:
            play.update(unit.id, channel=replace(unit.channel, target=now(unit.channel.target)))
    play.set(
        turn=battle.turn and replace(battle.turn, unit=now(battle.turn.unit)),
        clash=battle.clash and _with_ids(battle.clash, ids),
        last_clash=battle.last_clash and _with_ids(battle.last_clash, ids),
        triggers=tuple(PendingReaction(now(each.unit), now(each.attacker)) for each in battle.triggers),
        taken_back=tuple(map(now, battle.taken_back)),
        fog=replace(battle.fog, exposed=tuple((now(unit), team) for unit, team in battle.fog.exposed)),
    )


def _with_ids(clash: Clash, ids: dict[str, str]) -> Clash:
    shots = tuple(replace(shot, target=ids.get(shot.target, shot.target)) for shot in clash.shots)
    attack = clash.provoked_by and _with_ids(clash.provoked_by, ids)
    return replace(clash, user=ids.get(clash.user, clash.user), shots=shots, provoked_by=attack)


def expose(play: Play, clash: Clash) -> Clash:
    """Its targets' teams see an attacker, and their groups stop waiting. The result has the units' present ids."""
    battle, fog = play.state, play.state.fog
    if not (fog.on and clash.technique.harmful):
        return clash
    user = play[clash.user]
    for target in (play[shot.target] for shot in clash.shots):
        if battle.hostile(user, target):
            fog = with_exposed(fog, user.id, fog_map.team_of(battle, target.clan))
            fog = replace(fog, waiting=tuple(group for group in fog.waiting if group != target.sheet.group))
    play.set(fog=fog)
    return _with_ids(clash, look_around(play))


def as_aimed(battle: Battle, clash: Clash) -> Clash:
    """Without the victims that its user's player cannot see. Swagger is neither spent nor earned on those."""
    if not battle.fog.on:
        return clash
    clan = battle.unit(clash.user).clan
    return replace(clash, shots=tuple(shot for shot in clash.shots if fog_map.may_know(battle, clan, shot.target)))


def report_turn(play: Play, unit_id: str) -> None:
    """A run of unseen turns gets one line, so that the lines do not count the enemy."""
    battle = play.state
    if not battle.fog.on:
        return
    sights = fog_map.seen_by_players(battle)
    unaware = [team for team, seen in sights.items() if unit_id not in seen]
    untold = [team for team in unaware if team.id not in battle.told_of_unseen]
    play.set(told_of_unseen=tuple(team.id for team in unaware))
    if untold:
        seats = tuple(seat for team in untold for seat in team.seats)
        play.log(event(UnseenTurn()).kept_for(None if len(untold) == len(sights) else Audience(seats)))
