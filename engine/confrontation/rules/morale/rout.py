"""Fleeing and rallying. `data/conditions.json` gives these, and the other effects of rout, to a routed figure."""

from math import cos, dist, radians

from engine.confrontation.messages.rolls import Purpose
from engine.confrontation.model import events
from engine.confrontation.model.figures import Figure
from engine.confrontation.model.geometry import cm, heading, onward
from engine.confrontation.model.hooks import Permission, Roll, Value
from engine.confrontation.model.state import Battle
from engine.confrontation.rules import rolls, stats, traits
from engine.confrontation.rules.concealment import hiding
from engine.confrontation.rules.morale import leadership
from engine.confrontation.rules.pathfinding import sighting, turning
from engine.confrontation.rules.pathfinding.paths import Path, Pathfinder
from engine.confrontation.rules.play import Play
from engine.confrontation.rules.space import contact
from engine.confrontation.rules.vision import known_ground, unseen

RALLY_DIFFICULTY = 8
# In multiples of MOV.
FLIGHT_PACE = 2.0
_SWERVES = (0, 15, -15, 30, -30, 45, -45, 60, -60, 80, -80)


def must_flee(battle: Battle, figure: Figure) -> bool:
    """When its card is played or it is assaulted, unless an enemy holds it, and as soon as it has disengaged."""
    return bool(traits.of(battle, figure).grants(Permission.FLEE))


def may_rally(battle: Battle, figure: Figure) -> bool:
    return figure.routed and bool(traits.of(battle, figure).grants(Permission.RALLY))


def flee(play: Play, figure_id: str, assailant: Figure | None = None) -> None:
    battle, figure = play.state, play[figure_id]
    away = heading(assailant.at, figure.at) if assailant else _to_nearest_edge(battle, figure)
    finder = Pathfinder(battle, figure)
    pace = max(0, traits.of(battle, figure).value(Value.PACE, FLIGHT_PACE, fleeing=True))
    length = pace * stats.movement(battle, figure)
    if battle.fog.on:
        wanted = _flight(Pathfinder(known_ground.as_seen_by(battle, figure.army), figure), away, length)
        path = sighting.cut_short(play, finder, finder.follow(wanted, length, off_table=True))
    else:
        path = _flight(finder, away, length)
    if path[-1] != path[0]:
        path = hiding.carry(
            play, figure, path, heading(path[0], path[-1]), finder, exactly=not finder.on_table(path[-1])
        )
    moved, lost = dist(path[0], path[-1]), not finder.on_table(path[-1])
    if lost and play[figure_id].standing:
        play.update(figure_id, fate="fled")
    play.log(events.Fled(figure.name, cm(moved) if moved else "", lost))


def rally(play: Play, figure_id: str) -> None:
    battle, figure = play.state, play[figure_id]
    if fearsome := [enemy for enemy in contact.touching(battle, figure) if stats.fear(battle, enemy, figure)]:
        play.log(events.RallyPrevented(figure.name, fearsome[0].name))
        return
    nerves: tuple[leadership.Nerve, ...] = ("courage", "discipline")
    tests = {nerve: leadership.describe_test(battle, figure, nerve, Purpose.rally, Roll.RALLY) for nerve in nerves}
    best = max(nerves, key=lambda nerve: tests[nerve].bonus)
    spec = rolls.against(tests[best], RALLY_DIFFICULTY)
    trial = rolls.attempt(play, figure, spec, leadership.lenders(battle, figure, best))
    rolls.report(play, trial, events.RallyRolled)
    if trial.passed:
        recover(play, figure_id)


def recover(play: Play, figure_id: str) -> None:
    figure = play[figure_id]
    out_of_sight = unseen.by_army(play.state, figure.army) if play.state.fog.on else frozenset()
    nearest = [enemy for enemy in contact.nearest_enemies(play.state, figure) if enemy.id not in out_of_sight]
    wanted = heading(figure.at, nearest[0].at) if nearest else figure.facing
    play.update(figure_id, routed=False, facing=turning.keeping_contact(play.state, figure, wanted))


def _to_nearest_edge(battle: Battle, figure: Figure) -> float:
    x, y = figure.at
    return min((battle.ground.width - x, 0), (battle.ground.depth - y, 90), (x, 180), (y, 270))[1]


def _flight(finder: Pathfinder, away: float, length: float) -> Path:
    """Straight, or on whichever slant takes it furthest that way. Off the table is furthest of all."""
    start = finder.mover.at
    best: tuple[float, Path] = (0, (start,))
    for swerve in _SWERVES:
        share = cos(radians(swerve))
        if best[0] >= length * share:
            break
        path = finder.follow((start, onward(start, away + swerve, length)), length, off_table=True)
        if not finder.on_table(path[-1]):
            return path
        best = max(best, (dist(start, path[-1]) * share, path), key=lambda flight: flight[0])
    return best[1]
