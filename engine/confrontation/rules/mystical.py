"""The Mystical phase: Temporary Faith, and the recovery of mana."""

from math import ceil
from typing import get_args

from engine.confrontation.model.magic import MagicRank, PriestRank
from engine.confrontation.model.state import Battle, Figure, Trial
from engine.confrontation.rules import contact, gems, miracles, orders, rolls, stats
from engine.confrontation.rules.play import Play
from engine.confrontation.rules.rolls import Terms
from engine.core.dice.modifiers import Modifier
from engine.core.game.events import Event
from engine.core.game.orders import ASK
from engine.core.words import counted

MAGIC_RANKS: tuple[MagicRank, ...] = get_args(MagicRank)
FAITHFUL_BASE: dict[PriestRank, int] = {"devout": 2, "zealot": 3, "dean": 4, "avatar": 5}
WAR_MONK_BASE: dict[PriestRank, int] = {"devout": 1, "zealot": 2, "dean": 3}
BELIEVERS_A_POINT: dict[PriestRank, int] = {"devout": 3, "zealot": 2, "dean": 1, "avatar": 1}
ROUT_PENALTY = Modifier("in rout", -2)
_LAST_MANA_ROW = 8


def believers(battle: Battle, priest: Figure) -> list[Figure]:
    aura = miracles.faith_of(priest).aura
    return [f for f in battle.fighters(priest.army) if f.id != priest.id and contact.within(priest, f, aura)]


def faith_terms(battle: Battle, priest: Figure) -> Terms:
    faith, flock = miracles.faith_of(priest), len(believers(battle, priest))
    monk = WAR_MONK_BASE.get(faith.rank, battle.options.avatar_monk_faith)
    each = BELIEVERS_A_POINT[faith.rank]
    return (
        Modifier(faith.rank.title(), monk if faith.war_monk else FAITHFUL_BASE[faith.rank]),
        Modifier(f"for {counted(flock, 'believer')} ÷ {each}", ceil(flock / each)),
        *([ROUT_PENALTY] if priest.routed else []),
        *miracles.distracted(battle, priest),
    )


def mana(total: int | None, rank: MagicRank) -> int:
    """The table rises by a gem for each 3 of the total, and by a gem for each rank. A failure gives none."""
    if total is None:
        return 0
    return 1 + MAGIC_RANKS.index(rank) + max(0, min(_LAST_MANA_ROW, ceil(total / 3)))


def muster(play: Play) -> None:
    """Before the first round."""
    play.enter("muster")
    for figure in play.state.standing():
        endow(play, figure)


def endow(play: Play, figure: Figure) -> None:
    """What a magician or a priest starts with."""
    play.update(figure.id, endowed=True)
    if figure.profile.faith:
        _renew_faith(play, figure)
    if figure.profile.magic:
        play.update(figure.id, gems_owed=figure.profile.magic.power)


def endow_latecomers(play: Play) -> None:
    """Those whom the GM has added or revealed. They take the suggested gems, so that nobody's turn waits."""
    for figure in play.state.standing() if play.state.stage != "deploy" else ():
        if (figure.profile.magic or figure.profile.faith) and not figure.endowed:
            endow(play, figure)
            if play[figure.id].gems_owed:
                gems.take(play, gems.suggested(play[figure.id]))


def begin(play: Play) -> None:
    play.enter("mana", lead="")
    for figure in play.state.standing():
        if figure.profile.faith:
            _renew_faith(play, figure)
    for figure in play.state.standing():
        if figure.profile.magic:
            rolls.open_trial(play, figure.army, figure.id, "mana", stats.terms(play.state, figure, "power"))


def advance(play: Play) -> bool:
    """Takes a step toward every magician having its gems, and says whether one could be taken."""
    if play.state.open:
        for trial in rolls.close(play):
            _recover(play, trial)
        return True
    for figure in owed(play.state):
        forced = len(set(gems.magic_of(figure).elements)) == 1 or play.state.round >= play.state.rounds
        if forced or orders.given(play.state, figure.army, "gems") != ASK:
            gems.take(play, gems.suggested(figure))
            return True
    return False


def owed(battle: Battle) -> list[Figure]:
    return [figure for figure in battle.standing() if figure.gems_owed]


def _renew_faith(play: Play, priest: Figure) -> None:
    terms = faith_terms(play.state, priest)
    play.update(priest.id, faith=max(0, rolls.bonus(terms)))
    play.confide(
        Event("faith", "faith", {"who": priest.name, "faith": play[priest.id].faith}, modifiers=terms), None, priest.id
    )


def _recover(play: Play, trial: Trial) -> None:
    figure = play[trial.figure]
    rank = gems.magic_of(figure).rank
    terms = [Modifier(f"on the {rank.title()} column", mana(trial.total, rank))]
    terms += [ROUT_PENALTY] if figure.routed else []
    terms += [Modifier("in combat", -1)] if contact.opponents(play.state, figure) else []
    recovered = max(0, rolls.bonus(terms))
    kept = max(0, min(recovered, gems.capacity(figure) - len(figure.gems)))
    play.update(figure.id, gems_owed=kept)
    workings = [[term.reason, term.amount] for term in terms]
    # The total would tell how many gems a magician with hidden numbers has.
    rolls.report("mana", "mana", play, trial, tells_total=False, gems=recovered, kept=kept, second_sum=workings)
