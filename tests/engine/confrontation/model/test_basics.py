"""Profiles and summoned creatures as data."""

import msgspec

from engine.confrontation.model.content import Profile
from engine.confrontation.model.magic import Creature, Spell
from tests.engine.confrontation.kit import TROOPER


def test_equal_profiles_are_encoded_alike():
    read = msgspec.convert({"id": "a", "name": "A", **TROOPER, "air_move": 0.0}, Profile)
    made = Profile(id="a", name="A", **TROOPER)
    assert msgspec.json.encode(read) == msgspec.json.encode(made)
    assert "air_move" not in msgspec.to_builtins(read)


def test_equal_spells_are_encoded_alike():
    first, second = (Spell(id="s", name="S", difficulty=6, cost=("air",), range=n, area=0 * n) for n in (20, 20.0))
    assert msgspec.json.encode(first) == msgspec.json.encode(second)


def test_a_stored_creature_keeps_its_own_usual_emblem():
    numbers = {name: value for name, value in TROOPER.items() if name != "cost"}
    assert msgspec.convert({"name": "Imp", **numbers}, Creature).emblem == "magic-portal"
