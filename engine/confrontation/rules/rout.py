"""Fleeing and rallying. The other effects of rout are with the rules that they change."""

from math import cos, dist, radians

from engine.confrontation.model.geometry import cm, heading, onward
from engine.confrontation.model.state import Battle, Figure
from engine.confrontation.rules import contact, hiding, leadership, rolls, stats
from engine.confrontation.rules.paths import Field, Path
from engine.confrontation.rules.play import Play

RALLY_DIFFICULTY = 8
_SWERVES = (0, 15, -15, 30, -30, 45, -45, 60, -60, 80, -80)


def flee(play: Play, figure_id: str, assailant: Figure | None = None) -> None:
    battle, figure = play.state, play[figure_id]
    away = heading(assailant.at, figure.at) if assailant else _to_nearest_edge(battle, figure)
    field = Field(battle, figure)
    path = _flight(field, away, 2 * stats.movement(battle, figure))
    if path[-1] != path[0]:
        path = hiding.carry(play, figure, path, heading(path[0], path[-1]))
    moved, lost = dist(path[0], path[-1]), not field.on_table(path[-1])
    if lost:
        play.update(figure_id, fate="fled")
    play.tell("fled", "rout", figure_id, cm=cm(moved) if moved else "", lost=lost)


def rally(play: Play, figure_id: str) -> None:
    battle, figure = play.state, play[figure_id]
    if dread := [enemy for enemy in contact.touching(battle, figure) if enemy.profile.fear]:
        play.tell("cowed", "rally", figure_id, by=dread[0].name)
        return
    nerves: tuple[leadership.Nerve, ...] = ("courage", "discipline")
    best = max(nerves, key=lambda nerve: rolls.bonus(leadership.terms(battle, figure, nerve)))
    terms, lenders = leadership.terms(battle, figure, best), leadership.lenders(battle, figure, best)
    trial = rolls.attempt(play, figure, "Rally", terms, RALLY_DIFFICULTY, about=lenders)
    rolls.report("rally", "rally", play, trial)
    if trial.passed:
        recover(play, figure_id)


def recover(play: Play, figure_id: str) -> None:
    figure = play[figure_id]
    nearest = contact.nearest_enemies(play.state, figure)
    play.update(figure_id, routed=False, facing=heading(figure.at, nearest[0].at) if nearest else figure.facing)


def _to_nearest_edge(battle: Battle, figure: Figure) -> float:
    x, y = figure.at
    return min((battle.ground.width - x, 0), (battle.ground.depth - y, 90), (x, 180), (y, 270))[1]


def _flight(field: Field, away: float, length: float) -> Path:
    """Straight, or on whichever slant takes it furthest that way. Off the table is furthest of all."""
    start = field.mover.at
    best: tuple[float, Path] = (0, (start,))
    for swerve in _SWERVES:
        share = cos(radians(swerve))
        if best[0] >= length * share:
            break
        path = field.follow((start, onward(start, away + swerve, length)), length, off_table=True)
        if not field.on_table(path[-1]):
            return path
        best = max(best, (dist(start, path[-1]) * share, path), key=lambda flight: flight[0])
    return best[1]
