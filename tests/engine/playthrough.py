"""The conformance suite's checks, at this run's size."""

from engine.core.random_play import random_game, seat_viewers, stored, varied  # noqa: F401
from engine.testing import StepChecker, check_step  # noqa: F401
from tests.soaks import LONG


def step_checker(game, seed):
    return StepChecker(game, seed, thorough=LONG).check
