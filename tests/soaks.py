"""A soak repeats its checks over many seeds or steps: a few in `./check`, and all in `./check --long`."""

import os

LONG = bool(os.environ.get("FRAYTABLE_LONG_TESTS"))


def sized(*, short, long):
    return long if LONG else short


class Sampler:
    """Picks the steps of one game that get its costly checks.

    A long run picks them all. A short one picks each step with a new kind of event, and every 25th step.
    """

    def __init__(self):
        self._kinds, self._steps = set(), 0

    def picks(self, step):
        new = {event.kind for event in step.events} - self._kinds
        self._kinds |= new
        self._steps += 1
        return LONG or bool(new) or self._steps % 25 == 0
