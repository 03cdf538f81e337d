import pytest

from engine.api import Light
from webapp.files.uvtt import read_map

MAP = {"resolution": {"map_size": {"x": 10, "y": 8}, "map_origin": {"x": 20, "y": 30}}}
TORCH = {"position": {"x": 22.5, "y": 31}, "range": 4, "color": "ffFFEBBF"}


def plan_with(**more):
    return read_map(MAP | more, "Cellar")[0]


def test_lights_are_shifted_with_the_map_and_those_beyond_its_edge_are_left_out():
    beyond = TORCH | {"position": {"x": 5, "y": 31}}
    assert plan_with(lights=[TORCH, beyond]).lights == (Light((2.5, 1), 4, "#ffebbf"),)


@pytest.mark.parametrize("garbled", [None, 3, {}, TORCH | {"range": -1}, TORCH | {"position": "here"}])
def test_a_light_that_cannot_be_read_does_not_stop_the_import(garbled):
    assert plan_with(lights=[garbled, TORCH | {"color": 7}]).lights == (Light((2.5, 1), 4),)
    assert (plan_with(lights=garbled).lights, plan_with(environment=garbled).dark) == ((), False)


@pytest.mark.parametrize(("ambient", "dark"), [("ffffffff", False), ("ff20203a", True), ("dusk", False)])
def test_dim_ambient_light_makes_a_dark_map(ambient, dark):
    assert plan_with(environment={"ambient_light": ambient}).dark == dark
