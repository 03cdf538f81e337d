from collections import Counter

from hypothesis import given, settings
from hypothesis import strategies as st

from engine.confrontation.model import commands
from engine.confrontation.rules.combat import frays
from tests.engine.confrontation.kit import Game, blue, red
from tests.engine.scripted import refused

CONTACTS = st.sets(st.tuples(st.sampled_from("abcdefgh"), st.sampled_from("STUVWXYZ")), max_size=30).map(sorted)


def square():
    """Each of the four touches both enemies."""
    return Game(red("a", 50, 50), blue("b", 52.5, 50), red("c", 52.5, 52.5), blue("d", 50, 52.5)).combat_phase()


def split(*pairs, army="red"):
    return commands.Split(army=army, pairs=pairs)


@settings(derandomize=True, max_examples=400, deadline=None)
@given(CONTACTS, st.sampled_from([0, 1]))
def test_the_proposed_split_is_valid_for_any_contacts(contacts, favoured):
    kept = frays.propose(contacts, favoured)
    opponents = Counter(figure for pair in kept for figure in pair)
    assert set(kept) <= set(contacts)
    assert set(opponents) == {figure for pair in contacts for figure in pair}
    # A combat is one against several exactly when no two opponents both have another.
    assert all(1 in (opponents[a], opponents[b]) for a, b in kept)
    assert sorted(figure for group in frays.groups(kept) for figure in group) == sorted(opponents)


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.dictionaries(st.tuples(st.integers(0, 4), st.integers(0, 4)), st.sampled_from([red, blue]), max_size=25))
def test_the_proposal_is_accepted_for_any_crowd_of_bases(crowd):
    figures = [make(f"f{x}-{y}", 50 + 2.5 * x, 50 + 2.5 * y) for (x, y), make in crowd.items()]
    battle = Game(*figures).set(stage="split").state
    frays.check_split(battle, frays.proposal(battle))
    neighbours = [(p, q) for p in crowd for q in crowd if abs(p[0] - q[0]) + abs(p[1] - q[1]) == 1]
    assert len(frays.contacts(battle)) == sum((crowd[p], crowd[q]) == (red, blue) for p, q in neighbours)


def test_the_tactician_splits_and_the_players_take_turns_to_pick_a_combat():
    game = Game(*square().state.figures[:4], red("e", 20, 20), blue("f", 22.5, 20)).combat_phase()
    assert game.waiting == [("red", "split the frays")]
    game.do(split("a+d", "b+c", "e+f"))
    assert game.last("split")["combats"] == ["a against d", "c against b", "e against f"]
    assert game.asked == [("fray", "red")]
    game.answer(game.choices[2], 5, 2).place("blue").place("red")
    assert (game.last("combat")["title"], game.asked) == ("e against f", [("fray", "blue")])


def test_an_illegal_split_is_refused_with_the_rule():
    with refused("is 2 against 2. A combat is one against one or several"):
        square().do(split("a+b", "c+b", "c+d"))
    with refused("c touches an enemy, and must be in a combat"):
        square().do(split("a+b", "a+d"))
    with refused("Opponents must touch, and a and c do not"):
        square().do(split("a+c", "b+d"))
    with refused("winner of the Tactical roll splits"):
        square().do(split("a+b", "c+d", army="blue"))


def test_nobody_is_asked_when_there_is_only_one_split():
    game = Game(red("a", 50, 50), blue("b", 52.5, 50), blue("d", 47.5, 50)).combat_phase(5, 2)
    assert game.last("combat")["title"] == "a against b and d"
