"""A soak repeats its checks over many seeds or steps: a few in `./check`, and all in `./check --long`."""

import os

LONG = bool(os.environ.get("FRAYTABLE_LONG_TESTS"))


def sized(*, short, long):
    return long if LONG else short
