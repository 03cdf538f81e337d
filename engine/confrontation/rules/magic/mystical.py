"""The Mystical phase: Temporary Faith, and the recovery of mana."""

from math import ceil
from typing import get_args

from msgspec.structs import replace

from engine.api import ASK, Modifier, RollSpec, event, standing_order, total_of
from engine.confrontation.messages import names
from engine.confrontation.messages.rolls import Purpose, Reason
from engine.confrontation.model import events
from engine.confrontation.model.figures import Figure
from engine.confrontation.model.hooks import Permission, Roll, Value
from engine.confrontation.model.magic import MagicRank, PriestRank
from engine.confrontation.model.state import Battle
from engine.confrontation.model.trials import Trial
from engine.confrontation.rules import orders, rolls, stats, traits
from engine.confrontation.rules.magic import gems, miracles
from engine.confrontation.rules.play import Play
from engine.confrontation.rules.space import contact
from engine.confrontation.rules.stats import Modifiers


def aura(battle: Battle, priest: Figure) -> float:
    return traits.of(battle, priest).value(Value.AURA, float(miracles.faith_of(priest).aura))


MAGIC_RANKS: tuple[MagicRank, ...] = get_args(MagicRank)
FAITHFUL_BASE: dict[PriestRank, int] = {"devout": 2, "zealot": 3, "dean": 4, "avatar": 5}
WAR_MONK_BASE: dict[PriestRank, int] = {"devout": 1, "zealot": 2, "dean": 3}
BELIEVERS_A_POINT: dict[PriestRank, int] = {"devout": 3, "zealot": 2, "dean": 1, "avatar": 1}
_LAST_MANA_ROW = 8


def believers(battle: Battle, priest: Figure) -> list[Figure]:
    held = traits.of(battle, priest)
    counts = {False: not held.forbids(Permission.COUNT_FRIENDS), True: bool(held.grants(Permission.COUNT_ENEMIES))}
    counted = (other for other in _in_aura(battle, priest) if counts[other.army != priest.army])
    return [other for other in counted if _believes(battle, other, priest)]


def faith_terms(battle: Battle, priest: Figure) -> Modifiers:
    faith, count, held = miracles.faith_of(priest), len(believers(battle, priest)), traits.of(battle, priest)
    as_monk = WAR_MONK_BASE.get(faith.rank, battle.options.avatar_monk_faith)
    base = as_monk if held.grants(Permission.FIGHT_AS_WARRIOR) else FAITHFUL_BASE[faith.rank]
    each = BELIEVERS_A_POINT[faith.rank]
    terms = [
        Modifier(names.PRIEST_RANKS[faith.rank], base),
        Modifier(Reason.believers(count, each), ceil(count / each)),
    ]
    if not held.forbids(Permission.COUNT_FRIENDS):
        friends = (other for other in _in_aura(battle, priest) if other.army == priest.army)
        terms += [term for friend in friends for term in traits.of(battle, friend).modifiers(Value.FAITH_GIVEN)]
    if kept := min(priest.faith, held.value(Value.FAITH_KEPT, 0)):
        terms.append(Modifier(held.modifiers(Value.FAITH_KEPT)[0].reason, kept))
    return (*terms, *held.modifiers(Value.FAITH, total_of(terms)), *miracles.in_combat_penalty(battle, priest))


def mana_test(battle: Battle, magician: Figure) -> RollSpec:
    return rolls.describe_test(battle, magician, Purpose.mana, (Roll.MANA,), stats.terms(battle, magician, "power"))


def mana(total: int | None, rank: MagicRank) -> int:
    """The table rises by a gem for each 3 of the total, and by a gem for each rank. A failure gives none."""
    if total is None:
        return 0
    return 1 + MAGIC_RANKS.index(rank) + max(0, min(_LAST_MANA_ROW, ceil(total / 3)))


def muster(play: Play) -> None:
    """Before the first round."""
    play.enter("muster", spent_authority=())
    play.set(figures=tuple(replace(figure, authority_used=False) for figure in play.state.figures))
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
        if figure.profile.magic and not play.state.is_waiting(figure):
            rolls.open_trial(play, figure.army, figure.id, mana_test(play.state, figure))


def advance(play: Play) -> bool:
    """Takes a step toward every magician having its gems, and says whether one could be taken."""
    if play.state.open:
        for trial in rolls.close(play):
            _recover(play, trial)
        return True
    if figure := owed_unasked(play.state):
        if not _has_no_choice(play.state, figure):
            orders.note_use(play, figure.army, "gems")
        gems.take(play, gems.suggested(figure))
    return figure is not None


def owed_unasked(battle: Battle) -> Figure | None:
    """The next magician that takes the suggested gems. Under fog, one with upkeep to pay needs them now."""
    for figure in owed(battle):
        needs_them = _has_upkeep(battle, figure)
        # By post it can pick them while its cards are ordered, so a default is used only if they cannot wait.
        order = standing_order(battle.orders, figure.army, "gems")
        if needs_them:
            order = orders.given(battle, figure.army, "gems")
        if _has_no_choice(battle, figure) or (needs_them and battle.fog.on) or order != ASK:
            return figure
    return None


def awaited(battle: Battle) -> list[Figure]:
    """The others may pick their gems until their army's cards are ordered.

    Under fog a wait would tell of a magician, and by post it would be one more call to the table.
    """
    if battle.fog.on:
        return []
    return [figure for figure in owed(battle) if not battle.by_post or _has_upkeep(battle, figure)]


def owed(battle: Battle) -> list[Figure]:
    return [figure for figure in battle.standing() if figure.gems_owed]


def _has_no_choice(battle: Battle, magician: Figure) -> bool:
    return len(set(gems.magic_of(magician).elements)) == 1 or battle.round >= battle.rounds


def _has_upkeep(battle: Battle, magician: Figure) -> bool:
    return any(each.upkeep and each.caster == magician.id for each in battle.lasting)


def _in_aura(battle: Battle, priest: Figure) -> list[Figure]:
    reach = aura(battle, priest)
    return [other for other in battle.fighters() if other.id != priest.id and contact.within(priest, other, reach)]


def _believes(battle: Battle, figure: Figure, priest: Figure) -> bool:
    """One with no DIS never does. One whose numbers are hidden is taken to have some."""
    is_unwilling = traits.of(battle, figure).forbids(Permission.BELIEVE, enemy_priest=figure.army != priest.army)
    return bool(figure.profile.discipline or figure.blank) and not is_unwilling


def _renew_faith(play: Play, priest: Figure) -> None:
    terms = faith_terms(play.state, priest)
    faith = max(0, total_of(terms))
    play.update(priest.id, faith=faith)
    play.confide(priest, event(events.FaithRenewed(priest.name, faith), modifiers=terms))


def _recover(play: Play, trial: Trial) -> None:
    figure = play[trial.figure]
    rank = gems.magic_of(figure).rank
    from_table = mana(trial.total, rank)
    terms = [Modifier(Reason.mana_column(names.MAGIC_RANKS[rank]), from_table)]
    held = traits.of(play.state, figure)
    terms += [*held.modifiers(Value.GEMS_RECOVERED, from_table), *miracles.in_combat_penalty(play.state, figure)]
    # These come whatever the roll and its penalties.
    extra = held.modifiers(Value.EXTRA_GEMS)
    recovered = max(0, max(0, total_of(terms)) + total_of(extra))
    terms += extra
    kept = min(recovered, gems.room(play.state, figure))
    play.update(figure.id, gems_owed=kept)
    # The total would tell how many gems a magician with hidden numbers has.
    rolls.report(play, trial, events.ManaRolled, second_sum=tuple(terms), tells_total=False, gems=recovered, kept=kept)
