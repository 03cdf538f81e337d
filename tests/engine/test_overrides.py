"""Whatever a GM does from the GM screen, at whatever moment, every game goes on and keeps its secrets."""

from random import Random

import msgspec
import pytest
from msgspec.structs import replace

from engine.core.dice.sources import SeededDice
from engine.core.errors import Refusal
from engine.core.game.changes import AddPiece
from engine.core.game.viewer import GM, PUBLIC, Viewer
from tests.engine.playthrough import seat_viewers, step_checker, varied
from tests.games import GAMES
from tests.soaks import sized

STEPS = 220


def meddling(ledger, rng):
    row = rng.choice([row for group in ledger.groups for row in group.rows])
    add = AddPiece(rng.choice(ledger.kinds).id, rng.choice(ledger.sides).id, rng.random() < 0.5)
    numbers = [replace(n.change, by=rng.choice([-2, -1, 1, 3])) for n in row.numbers]
    kinds = [
        [each.change for each in kind]
        for kind in (row.conditions, row.secrets, row.secrets, row.deeds, row.handovers, ledger.skips)
    ]
    return rng.choice(rng.choice([kind for kind in (*kinds, numbers, [add]) if kind]))


def meddled_game(game, scenario, seed):
    rng, dice = Random(seed), SeededDice(f"{seed}".encode())
    state = game.rules.start(scenario, game.rules.options_type(), dice).state
    for _ in range(STEPS):
        view = game.rules.view(state, GM)
        if game.rules.status(view).over:
            return
        try:
            if rng.random() < 0.25:
                step = game.gm.override(state, meddling(game.gm.screen(view), rng), dice)
            else:
                offers = game.rules.offers(view)
                command = game.bot.choose(view, offers, rng) if rng.random() < 0.7 else varied(rng.choice(offers), rng)
                step = game.rules.play(state, GM, command, dice)
        except Refusal:
            continue
        yield state, step
        state = step.state


@pytest.mark.parametrize("seed", range(sized(short=1, long=2)))
@pytest.mark.parametrize(
    ("game", "scenario"),
    [
        pytest.param(r, s, id=f"{r.id}-{s.id}")
        for r in GAMES.values()
        for s in (next(iter(r.rules.samples.values())), next(reversed(r.rules.samples.values())))
    ],
)
def test_no_override_leaves_a_game_stuck_or_lets_a_hidden_piece_show(game, scenario, seed):
    seen, check = set(), step_checker(game, seed)
    for before, step in meddled_game(game, scenario, seed):
        check(before, step)
        for state in (before, step.state):
            seen |= set(game.rules.pieces(game.rules.view(state, PUBLIC)).items())
        shown, told = (
            msgspec.json.encode(part).decode()
            for part in (game.rules.view(step.state, PUBLIC), [note.seen_by(PUBLIC) for note in step.events])
        )
        for piece, name in set(game.rules.pieces(game.rules.view(step.state, GM)).items()) - seen:
            assert f'"{piece}"' not in shown
            assert f'"who":"{name}"' not in told
        for viewer in seat_viewers(game, step.state):
            for offer in game.rules.defaults(game.rules.view(step.state, viewer)):
                game.rules.play(step.state, Viewer((offer.seat,)), offer.command, SeededDice(b""))


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_the_same_cast_can_go_on_to_every_scenario(game):
    dice, first = SeededDice(b""), next(iter(game.rules.samples.values()))
    state = game.rules.start(first, game.rules.options_type(), dice).state
    seat = game.rules.seats(game.rules.view(state, GM))[0].id

    def cast(state):
        view = game.rules.view(state, GM)
        return {game.rules.pieces(view)[piece] for piece, owner in game.rules.owners(view).items() if owner == seat}

    for scenario in game.rules.samples.values():
        following = game.campaign.follow(state, game.campaign.recast(state, scenario), dice).state
        assert (game.rules.faults(following), cast(following) >= cast(state)) == ([], True)
