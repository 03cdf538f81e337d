import pytest

from engine.core.content.drafts import checked
from engine.core.errors import Malformed
from engine.tactics.game import GAME

HEX = {"id": "hex", "name": "Hex", "dice": 1, "rate": 50}


@pytest.mark.parametrize(
    ("kind", "fields", "problem"),
    [
        ("ability", {**HEX, "bane": "haste"}, "Bane: Must be poison, blind, "),
        ("ability", {**HEX, "boon": "luck"}, "Boon: Must be haste, protect, "),
        ("reaction", {"name": "Flinch", "text": "", "trigger": "poison"}, "Must be hit_in_melee, "),
    ],
)
def test_content_may_name_only_traits_of_the_right_kind(kind, fields, problem):
    with pytest.raises(Malformed, match=problem):
        checked(GAME.content.forms, kind, fields)
