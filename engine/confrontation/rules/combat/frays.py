"""Splitting the figures in contact into combats, and picking the next to fight."""

from collections import Counter
from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from engine.api import Choice, Decision, Late, Msg, Refusal, listed, require
from engine.confrontation.messages.questions import Question
from engine.confrontation.messages.refusals import RefusedCombat
from engine.confrontation.messages.status import Progress
from engine.confrontation.model import events
from engine.confrontation.model.commands import Split
from engine.confrontation.model.figures import Figure
from engine.confrontation.model.frays import Fray
from engine.confrontation.model.state import Battle
from engine.confrontation.rules.play import Play
from engine.confrontation.rules.space import contact

# Two enemies in contact, the first army's figure first.
Pair = tuple[str, str]


def contacts(battle: Battle) -> list[Pair]:
    ours, theirs = (battle.standing(army.id) for army in battle.armies)
    pairs = []
    for figure in ours:
        for enemy in contact.touched_among(battle, figure, theirs):
            if not (figure.profile.scenery and enemy.profile.scenery):
                pairs.append((figure.id, enemy.id))
    return pairs


def propose(pairs: Sequence[Pair], favoured: int = 0) -> list[Pair]:
    """Parts every two figures that each have another opponent, which leaves only one against one or several.

    Those whose figure on the favoured side (0 or 1) has most opponents go first, so that it is outnumbered least.
    """
    degree, kept = _degrees(pairs), list(pairs)
    for pair in sorted(pairs, key=lambda pair: -degree[pair[favoured]]):
        if all(degree[figure] > 1 for figure in pair):
            kept.remove(pair)
            degree.subtract(pair)
    return kept


def has_choice(pairs: Sequence[Pair]) -> bool:
    """A figure with one opponent must fight it. There is a choice if that leaves anyone over."""
    degree = _degrees(pairs)
    settled = {figure for pair in pairs if 1 in (degree[pair[0]], degree[pair[1]]) for figure in pair}
    return settled != set(degree)


def proposal(battle: Battle) -> Split:
    pairs = propose(contacts(battle), [army.id for army in battle.armies].index(battle.tactician))
    return Split(army=battle.tactician, pairs=tuple(map("+".join, pairs)), stamp=battle.stamp)


def groups(pairs: Iterable[Pair]) -> list[tuple[str, ...]]:
    """The figures that these pairs join, directly or not."""
    found: list[tuple[str, ...]] = []
    for pair in pairs:
        joined = [group for group in found if set(pair) & set(group)]
        merged = tuple(dict.fromkeys((*(figure for group in joined for figure in group), *pair)))
        found = [*(group for group in found if group not in joined), merged]
    return found


def pairs_in(battle: Battle, command: Split) -> list[Pair]:
    touching, pairs = contacts(battle), []
    for name in command.pairs:
        a, _, b = name.partition("+")
        if (a, b) not in touching and (b, a) not in touching:
            raise Refusal(RefusedCombat.apart(battle.figure(a).name, battle.figure(b).name))
        pairs.append((a, b) if (a, b) in touching else (b, a))
    return list(dict.fromkeys(pairs))


def check_split(battle: Battle, command: Split) -> None:
    if battle.stage != "split":
        raise Late(RefusedCombat.not_splitting)
    require(command.army == battle.tactician, RefusedCombat.not_the_splitter)
    pairs = pairs_in(battle, command)
    for group in groups(pairs):
        ours, theirs = sides(battle, group)
        require(
            1 in (len(ours), len(theirs)),
            RefusedCombat.several_against_several(title(battle, group), len(ours), len(theirs)),
        )
    if left_out := _degrees(contacts(battle)).keys() - _degrees(pairs).keys():
        raise Refusal(RefusedCombat.left_out(battle.figure(min(left_out)).name))


def split(play: Play, command: Split) -> None:
    frays = tuple(Fray(play.next_id(), group) for group in groups(pairs_in(play.state, command)))
    play.enter("combat", frays=frays, lead=play.state.tactician)
    if len(frays) > 1:
        play.log(events.FraysSplit(tuple(title(play.state, fray.figures) for fray in frays)))


def sides(battle: Battle, figure_ids: Iterable[str]) -> tuple[list[Figure], list[Figure]]:
    figures, first = [battle.figure(figure_id) for figure_id in figure_ids], battle.armies[0].id
    return [figure for figure in figures if figure.army == first], [
        figure for figure in figures if figure.army != first
    ]


def title(battle: Battle, figure_ids: Iterable[str]) -> Msg:
    ours, theirs = (listed(figure.name for figure in side) for side in sides(battle, figure_ids))
    return Progress.combat(ours, theirs)


def question(battle: Battle) -> Decision:
    choices = tuple(Choice(str(fray.id), title(battle, fray.figures)) for fray in battle.frays)
    return Decision("fray", battle.lead, "", Question.fray, choices, choices[0].id)


def pruned(battle: Battle, fray: Fray) -> Fray:
    """Without those who have left it. Survivors stay when the other side is gone, since they may pursue."""
    standing = [figure for figure in map(battle.find, fray.figures) if figure and figure.standing]
    engaged = [a for a in standing if any(a.army != b.army and contact.touch(battle, a, b) for b in standing)]
    wiped_out = len({figure.army for figure in standing}) < 2
    figures = tuple(figure.id for figure in (standing if wiped_out else engaged))
    return _among(fray, figures)


def without(fray: Fray, figure_id: str) -> Fray:
    return _among(fray, tuple(other for other in fray.figures if other != figure_id))


def _among(fray: Fray, figures: tuple[str, ...]) -> Fray:
    if figures == fray.figures:
        return fray
    return replace(
        fray,
        figures=figures,
        hands=tuple(hand for hand in fray.hands if hand.figure in figures),
        strikes=tuple(strike for strike in fray.strikes if {strike.attacker, strike.target} <= set(figures)),
    )


def is_contested(battle: Battle, fray: Fray) -> bool:
    return all(sides(battle, fray.figures))


def _degrees(pairs: Iterable[Pair]) -> Counter[str]:
    return Counter(figure for pair in pairs for figure in pair)
