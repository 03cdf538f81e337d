"""A table draws secret rolls from a seed that players never get, and gives them every other roll to check."""

from enum import IntEnum
from random import Random

import pytest

from engine.core.dice.sources import SeededDice
from engine.core.errors import Refusal
from engine.core.game.changes import AddPiece
from engine.core.game.viewer import GM, PUBLIC
from tests.games import GAMES

STEPS = 250


class MarkedDice(SeededDice):
    """Notes which faces were rolled in secret. A face is an int that remembers, so it can be found in any event."""

    def roll(self, count, sides, *, roller, purpose, secret=False):
        kind = SecretFace if secret else OpenFace
        return tuple(map(kind, super().roll(count, sides, roller=roller, purpose=purpose, secret=secret)))


# Enums, since an event's facts go through JSON, which takes no other subclass of int.
FACES = {f"face_{face}": face for face in range(1, 101)}
SecretFace, OpenFace = IntEnum("SecretFace", FACES), IntEnum("OpenFace", FACES)


def faces_in(told):
    return [face for face in told.faces if isinstance(face, SecretFace | OpenFace)] if told else []


def concealing(screen, rng):
    """Hides or reveals a piece or its numbers, or gives it a condition that may make it roll."""
    row = rng.choice([row for group in screen.groups for row in group.rows])
    switches = (*row.secrets, *row.secrets[1:] * 3, *rng.sample(row.conditions, min(2, len(row.conditions))))
    if switches:
        return rng.choice(switches).change
    return AddPiece(rng.choice(screen.kinds).id, rng.choice(screen.sides).id)


def steps(game, scenario):
    rng, dice = Random(0), MarkedDice(b"secret")
    step = game.rules.start(scenario, game.rules.options_type(), dice)
    yield step, dice.rolls
    for _ in range(STEPS):
        view, dice.rolls = game.rules.view(step.state, GM), []
        if game.rules.status(view).over:
            return
        try:
            if rng.random() < 0.2:
                step = game.gm.override(step.state, concealing(game.gm.screen(view), rng), dice)
            else:
                step = game.rules.play(step.state, GM, game.bot.choose(view, game.rules.offers(view), rng), dice)
        except Refusal:
            continue
        yield step, dice.rolls


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_a_note_hides_its_dice_exactly_when_they_were_rolled_in_secret(game):
    kinds, known_before = set(), set()
    for step, rolls in steps(game, next(reversed(game.rules.samples.values()))):
        for told in step.events:
            hides = not faces_in(told.seen_by(PUBLIC))
            for face in faces_in(told):
                assert isinstance(face, SecretFace) == hides, told
                kinds.add(hides)
            # A fact is copied through JSON, which forgets the mark, so a die that is one is found by its face.
            if isinstance(die := told.facts.get("roll"), int):
                seen = told.seen_by(PUBLIC)
                hides = seen is None or "roll" not in seen.facts
                assert any(die in roll.faces and roll.secret == hides for roll in rolls), told
                kinds.add(hides)
            elif isinstance(die, dict):
                seen, faces = told.seen_by(PUBLIC), [face for _sides, face, _counted in die["thrown"]]
                hides = seen is None or "roll" not in seen.facts
                assert any(list(roll.faces) == faces and roll.secret == hides for roll in rolls), told
                kinds.add(hides)
        view = game.rules.view(step.state, PUBLIC)
        known = {*game.rules.pieces(view), *(each.id for each in (*game.rules.seats(view), *game.rules.sides(view)))}
        # A piece may leave in the step of its own roll, as an eidolon does when it ends the conflict.
        assert {roll.roller for roll in rolls if not roll.secret} <= known | known_before
        known_before = known
    assert kinds == {True, False}, "the game had both kinds of roll"
