"""The wound table, and what its results do."""

from collections import Counter
from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache
from itertools import product
from typing import get_args

from engine.confrontation.model.state import Battle, Blow, Figure, Result
from engine.confrontation.rules import stats
from engine.confrontation.rules.play import Play
from engine.confrontation.rules.rolls import Terms, bonus
from engine.core.dice.modifiers import Modifier
from engine.core.game.events import Event, note
from engine.core.words import signed

RESULTS: tuple[Result, ...] = get_args(Result)
# A wound's level, which is also the Structure points that it takes.
LEVELS: dict[Result, int] = {"none": 0, "stun": 0, "light": 1, "serious": 2, "critical": 3, "killed": 4}
COLUMNS = ("legs", "arms", "belly", "chest", "head")
ROWS = ("<0", *(f"{low}–{low + 1}" for low in range(0, 18, 2)), "18+")
TABLE: tuple[tuple[Result, ...], ...] = (
    ("none",     "stun",     "stun",     "light",    "light"),
    ("stun",     "stun",     "light",    "light",    "serious"),
    ("stun",     "light",    "light",    "serious",  "critical"),
    ("light",    "light",    "serious",  "serious",  "critical"),
    ("light",    "serious",  "serious",  "critical", "killed"),
    ("light",    "serious",  "critical", "critical", "killed"),
    ("serious",  "serious",  "critical", "killed",   "killed"),
    ("serious",  "critical", "critical", "killed",   "killed"),
    ("serious",  "critical", "killed",   "killed",   "killed"),
    ("critical", "critical", "killed",   "killed",   "killed"),
    ("critical", "killed",   "killed",   "killed",   "killed"),
)  # fmt: skip


def cell(faces: tuple[int, ...], total: int) -> tuple[int, int]:
    return max(0, min(len(TABLE) - 1, total // 2 + 1)), min(min(faces), len(COLUMNS)) - 1


def read(faces: tuple[int, ...], plus: int, keen: bool = False) -> Result:
    """A Keen figure's Exceptional Wound is one step worse."""
    if faces == (6, 6):
        return "killed"
    row, column = cell(faces, max(faces) + plus)
    return RESULTS[min(RESULTS.index(TABLE[row][column]) + (keen and faces[0] == faces[1]), len(RESULTS) - 1)]


@lru_cache(maxsize=256)
def spread(plus: int, keen: bool = False) -> Mapping[Result, Fraction]:
    ways = Counter(read(faces, plus, keen) for faces in product(range(1, 7), repeat=2))
    return {result: Fraction(ways[result], 36) for result in RESULTS if ways[result]}


def terms(battle: Battle, strength: Terms, target: Figure, in_melee: Figure | None = None) -> Terms:
    """All that is added to the higher die."""
    if battle.options.wnd == "attacker's penalty":
        wnd = stats.wound_penalty(in_melee) if in_melee else ()
    else:
        wnd = tuple(Modifier(f"target’s {term.reason}", -term.amount) for term in stats.wound_penalty(target))
    return (*strength, Modifier("RES", -stats.value(battle, target, "resilience")), *wnd)


def melee_terms(battle: Battle, attacker: Figure, target: Figure) -> Terms:
    return terms(battle, stats.own(battle, attacker, "strength"), target, attacker)


def worsened(battle: Battle, target: Figure, result: Result) -> int:
    """Its wound level afterwards, where 4 is dead."""
    level = LEVELS[result]
    if battle.options.stacking == "add levels" or not level:
        return min(4, target.wound + level)
    return level if level > target.wound else target.wound + 1


def is_fatal(battle: Battle, target: Figure, result: Result) -> bool:
    return LEVELS[result] >= target.structure if target.profile.structure else worsened(battle, target, result) > 3


def outcome(battle: Battle, target: Figure, result: Result) -> str:
    """What a result leaves the target with, given the wounds that it already has."""
    if is_fatal(battle, target, result):
        return "Killed"
    if target.profile.structure:
        return signed(-LEVELS[result]) if LEVELS[result] else "None"
    return stats.WOUNDS[worsened(battle, target, result)] if LEVELS[result] else result.title()


def roll(play: Play, target_id: str, added: Terms, by: Figure | None = None, cause: str = "") -> None:
    """`by` is the figure whose weapon strikes, and so whose abilities count."""
    target, striker = play[target_id], by.id if by else ""
    audience = play.insiders(target_id, striker)
    roller = by.army if by else play.state.other(target.army).id
    faces = play.dice.roll(2, 6, roller=roller, purpose="Damage", secret=audience is not None)
    result, total = read(faces, bonus(added), bool(by and by.has("keen"))), max(faces) + bonus(added)
    facts = {"who": target.name, "result": result, "total": total, "cause": cause, "double": faces[0] == faces[1]}
    facts["where"] = COLUMNS[cell(faces, total)[1]]
    if target.profile.structure:
        facts["points"] = LEVELS[result]
    told = Event("damage", "damage", facts, faces, (Modifier("higher die", max(faces)), *added))
    cover = Event("damage", "damage", facts | {"total": None, "where": "", "double": False})
    play.log(told.kept_for(audience, cover))
    play.show(Blow(target_id, faces, total, result, outcome(play.state, target, result), striker))
    _inflict(play, target, result)
    if by and by.has("poison") and LEVELS[result]:
        poison(play, target_id, by.rating("poison"))


def poison(play: Play, figure_id: str, strength: int) -> None:
    figure = play[figure_id]
    if figure.standing and not figure.profile.structure and strength > figure.poison:
        play.update(figure_id, poison=strength)
        play.tell("poisoned", "poison", figure_id)


def heal(play: Play, figure_id: str, levels: int) -> None:
    if play[figure_id].wound and levels > 0:
        play.update(figure_id, wound=max(0, play[figure_id].wound - levels))
        play.tell("healed", "wounds", figure_id, wound=stats.WOUNDS[play[figure_id].wound])


def kill(play: Play, figure_id: str) -> None:
    figure = play[figure_id]
    fate = "fallen" if figure.has("rise") and not figure.risen else "killed"
    play.update(figure_id, fate=fate, structure=0, routed=False, stunned=False, reeling=False, poison=0)
    play.tell("killed", "wounds", figure_id, destroyed=bool(figure.profile.structure))


def _inflict(play: Play, target: Figure, result: Result) -> None:
    if is_fatal(play.state, target, result):
        kill(play, target.id)
    elif target.profile.structure:
        if lost := LEVELS[result]:
            play.update(target.id, structure=target.structure - lost)
            told = note("structure", "structure", who=target.name, lost=lost, left=play[target.id].structure)
            play.confide(told, None, target.id)
    elif result == "stun":
        play.update(target.id, stunned=True)
    elif (level := worsened(play.state, target, result)) != target.wound:
        play.update(target.id, wound=level)
        if level != LEVELS[result]:
            play.tell("worsened", "wounds", target.id, wound=stats.WOUNDS[level])
