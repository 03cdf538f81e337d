import msgspec
import pytest

from engine.core.language import Language
from engine.core.messages import (
    Messages,
    Msg,
    _,
    either,
    in_language,
    joined,
    listed,
    message,
    n_,
    named,
    plural,
    sentences,
    worded,
)


class Says(Messages, prefix="test"):
    over = _("The game is over.")
    gives = message("{who} gives {what} to {whom}.")
    holds = plural("{who} holds a die.", "{who} holds {n} dice.")


class Shouting(Language):
    def gettext(self, text):
        return {"{who} gives {what} to {whom}.": "{whom} GETS {what}", "fire": "FIRE"}.get(text, text)


ELEMENTS = named("test.element", {"fire": _("fire")})


def test_a_named_message_is_stored_by_its_id_and_worded_when_it_is_read():
    stored = msgspec.json.encode(Says.gives("Ana", ELEMENTS["fire"], "Tom"))
    assert msgspec.json.decode(stored) == {
        "msg": "test.gives",
        "args": [["who", "Ana"], ["what", {"msg": "test.element.fire"}], ["whom", "Tom"]],
    }
    loaded = msgspec.json.decode(stored, type=Msg)
    with in_language(Shouting()):
        assert str(loaded) == "Tom GETS FIRE"
    assert str(loaded) == "Ana gives fire to Tom."


@pytest.mark.parametrize(
    ("words", "text"),
    [
        (Says.over, "The game is over."),
        (Says.holds("Ana", 1), "Ana holds a die."),
        (Says.holds("Ana", 0), "Ana holds 0 dice."),
        (n_("{n} tile", "{n} tiles", 2), "2 tiles"),
        (_("{cm} cm", cm=2.0), "2 cm"),
        (_("It hits {targets}.", targets=("A", "B", "C")), "It hits A, B and C."),
        (listed([]), ""),
        (either(["A", ELEMENTS["fire"]]), "A or fire"),
        (joined("; ", ["A", "", ELEMENTS["fire"]]), "A; fire"),
        (sentences(ELEMENTS["fire"], "", "ice"), "Fire. Ice."),
    ],
)
def test_wording(words, text):
    assert str(words) == text


def test_a_users_text_is_never_read_as_a_template():
    assert str(Says.gives("{what}", "{0.__class__}", "100%s")) == "{what} gives {0.__class__} to 100%s."


def test_a_message_that_is_no_longer_known_still_shows_what_it_holds():
    assert str(Msg("gone.wins", (("who", "Ana"),))) == "gone.wins Ana"


def test_two_messages_cannot_share_an_id():
    with pytest.raises(ValueError, match=r"test\.over"):
        named("test", {"over": _("Something else.")})


def test_data_is_worded_for_json_whether_its_messages_are_typed_or_stored():
    data = {"typed": (Says.over, 3), "stored": [msgspec.to_builtins(Says.holds("Ana", 2))]}
    assert worded(data) == {"typed": ("The game is over.", 3), "stored": ["Ana holds 2 dice."]}
