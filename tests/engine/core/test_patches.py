from hypothesis import given, settings
from hypothesis import strategies as st

from engine.core.data import Data
from engine.core.game.events import OMITTED, Omittable
from engine.core.patches import difference, patched
from tests.engine.playthrough import stored


class Node(Data, frozen=True):
    value: int | None
    children: tuple = ()
    extra: Omittable[int] = OMITTED


trees = st.recursive(
    st.builds(Node, st.none() | st.integers(0, 2)),
    lambda nodes: st.builds(Node, st.integers(0, 2), st.lists(nodes, max_size=3).map(tuple)),
)


@settings(derandomize=True, database=None, deadline=None)
@given(trees, trees)
def test_a_patch_turns_the_old_state_into_the_new(old, new):
    assert patched(stored(old), stored(difference(old, new))) == stored(new)


def test_a_patch_holds_only_what_changed():
    kept = Node(1, (Node(2),))
    assert difference(Node(0, (kept, Node(3))), Node(0, (kept, Node(4)))) == [(("children", 1, "value"), 4)]


pages = st.lists(st.integers(0, 6), max_size=12).map(lambda ns: [{"id": n % 5, "text": str(n) * 700} for n in ns])


@settings(derandomize=True, database=None, deadline=None)
@given(pages, pages)
def test_splices_turn_one_long_list_into_another(old, new):
    assert patched(stored({"pages": old}), stored(difference({"pages": old}, {"pages": new}))) == {"pages": new}


def test_a_long_list_is_spliced_where_it_changed():
    old = [str(n) * 1000 for n in range(9)]
    assert difference(old, [*old[:2], *old[3:], "new"]) == [((), 9, 0, ["new"]), ((), 2, 1, [])]


def test_a_field_that_comes_to_be_left_out_is_taken_away():
    old, new = Node(1, (Node(2, extra=3),)), Node(1, (Node(2),))
    assert patched(stored(old), stored(difference(old, new))) == stored(new)
