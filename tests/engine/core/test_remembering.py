import pytest

from engine.core.language import Language
from engine.core.messages import in_language
from engine.core.remembering import Memory, remembered


@remembered
def boxed(value):
    return [value]


@remembered
def boxed_twice(value):
    return [boxed(value[0])]


def push(memory, function, *values):
    with memory.in_use():
        return [function(value) for value in values]


def test_a_result_is_shared_within_a_push_and_with_the_next():
    memory = Memory()
    first, again, other = push(memory, boxed, "a", "a", "b")
    assert (again is first, other) == (True, ["b"])
    assert push(memory, boxed, "a")[0] is first


def test_what_a_push_did_not_ask_for_is_forgotten():
    memory = Memory()
    (first,) = push(memory, boxed, "a")
    push(memory, boxed, "b")
    assert push(memory, boxed, "a")[0] is not first


def test_skipping_a_function_keeps_the_results_of_those_that_it_calls():
    memory = Memory()
    (first,) = push(memory, boxed_twice, "ab")
    push(memory, boxed_twice, "ab")
    assert push(memory, boxed_twice, "ac")[0][0] is first[0]


def test_nothing_is_shared_between_tables_or_languages_or_outside_a_push():
    memory = Memory()
    (first,) = push(memory, boxed, "a")
    assert boxed("a") is not first
    assert push(Memory(), boxed, "a")[0] is not first
    with in_language(Language()):
        assert push(memory, boxed, "a")[0] is not first


def test_an_input_that_cannot_be_hashed_is_worked_on_every_time():
    assert push(Memory(), boxed, [1], [2]) == [[[1]], [[2]]]


def test_a_function_that_could_read_more_than_its_inputs_is_refused():
    with pytest.raises(TypeError, match="top of its module"):
        remembered(lambda: None)
