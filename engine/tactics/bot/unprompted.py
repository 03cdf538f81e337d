"""What the computer does though nobody waits for it: it springs ambushes, and heals and keeps up while exploring."""

from collections.abc import Collection, Iterator
from itertools import chain

from engine.api import Command, average, why_not
from engine.tactics.model import commands
from engine.tactics.model.grid import distance
from engine.tactics.model.state import Battle, Unit
from engine.tactics.rules import actions, ambush, clash_rolls, exploring, fog_map, hiding, movement, targeting
from engine.tactics.rules.offers import aiming, free_moves
from engine.tactics.rules.offers.unit_offers import UnitOffers
from engine.tactics.rules.unit_traits import full_hp
from engine.tactics.rules.view import View


def seats(battle: Battle) -> list[str]:
    found = [unit.clan for unit in battle.lurkers if unit.sheet.hidden and not battle.turn]
    if battle.phase == "explore":
        enemies = fog_map.enemy_clans(battle)
        found += [clan.id for clan in battle.clans if not clan.benched and clan.id not in enemies]
    return list(dict.fromkeys(found))


def move(view: View, people: Collection[str]) -> Command | None:
    battle = view.battle
    if battle.share and battle.share.paused:
        return None
    if battle.phase != "explore":
        return next(_ambushes(battle), None)
    return next(chain(_ambushes(battle), _healing(view), _following(view, people)), None)


def _ambushes(battle: Battle) -> Iterator[Command]:
    for unit in hiding.hidden_on_field(battle):
        if not why_not(ambush.check, battle, unit) and _should_spring(battle, unit):
            yield commands.Ambush(unit.id)


def _should_spring(battle: Battle, unit: Unit) -> bool:
    """When it could strike in one turn, or an explorer has just passed that near, or its side has nobody else."""
    exploring_now = battle.phase == "explore"
    if all(battle.hostile(unit, other) for other in battle.standing()):
        return not exploring_now or any(ambush.enemies_in_view(battle, unit))
    reach = movement.allowance(battle, unit) + targeting.longest_range(battle, unit, unit.sheet.weapon)
    tiles = (tile for enemy in battle.enemies(unit) for tile in (enemy.tile, *(enemy.path if exploring_now else ())))
    return any(distance(unit.tile, tile) <= reach and ambush.has_in_view(battle, unit, tile) for tile in tiles)


def _healing(view: View) -> Iterator[Command]:
    battle = view.battle
    for unit in free_moves.movers(view):
        if not aiming.needs_healing(battle, battle.clan(unit.clan).team):
            return
        for offer in UnitOffers(battle, unit).helpful_actions():
            if isinstance(offer.command, commands.Act) and not offer.closed and _is_worth_it(battle, offer.command):
                yield offer.command


def _is_worth_it(battle: Battle, command: commands.Act) -> bool:
    """What can be used up is kept for those who are down to half."""
    clash = actions.preview(battle, command)
    user, targets = battle.unit(clash.user), clash_rolls.targets(battle, clash)
    if clash.technique.does != "healing" or any(battle.hostile(user, target) for target in targets):
        return False
    if actions.uses_left(user, clash.technique) is not None:
        targets = [target for target in targets if 2 * target.hp <= full_hp(battle, target)]
    rolled = average(clash_rolls.amount_roll(battle, clash))
    return any(clash_rolls.recovery(battle, clash, target).healed(rolled) >= 1 for target in targets)


def _following(view: View, people: Collection[str]) -> Iterator[Command]:
    """A players' clan follows only people. The GM's allies never explore, and so follow the computer too."""
    battle = view.battle
    for clan in map(battle.clan, view.viewer.seats):
        allies = [other.id for other in battle.clans if other.team == clan.team and not other.gm and other != clan]
        leaders = [ally for ally in allies if ally in people] or (allies if clan.gm else [])
        command = commands.Follow(clan.id, tuple(leaders))
        if leaders and not why_not(exploring.check, battle, command):
            yield command
