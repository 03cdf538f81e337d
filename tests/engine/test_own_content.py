"""Whatever the editor's checks let through can be played, in every game."""

from itertools import islice
from random import Random

import msgspec
import pytest
from msgspec import inspect

from engine.core.content.drafts import Draft, checked
from engine.core.content.schema import SCENARIO
from engine.core.dice.sources import SeededDice
from engine.core.game.changes import AddOwn, Substitute
from engine.core.game.viewer import GM
from tests.engine.playthrough import check_step, random_game, step_checker
from tests.games import WITH_CONTENT
from tests.soaks import sized

every_game = pytest.mark.parametrize("game", WITH_CONTENT.values(), ids=WITH_CONTENT)


def any_value(slot, rng):
    kind = slot.kind
    if slot.field.words and not slot.many:
        return rng.choice(list(slot.field.words))
    if isinstance(kind, inspect.LiteralType):
        return rng.choice([*kind.values, *[None] * slot.optional])
    return rng.random() < 0.5 if isinstance(kind, inspect.BoolType) else rng.choice([0, 0, 1, 2, 5, 12])


def scrambled(game, rng, changes=150):
    draft = Draft.of(game.content.forms, SCENARIO, rng.choice(list(game.rules.samples.values())))
    draft.reidentify()
    nodes = list(draft.nodes())
    for _ in range(changes):
        node = rng.choice(nodes)
        slot = rng.choice(list(node.form.slots.values()))
        if not (slot.field.form or slot.field.drawn or slot.many or slot.field.name in ("rounds", "round_limit")):
            old, node.raw[slot.field.name] = node.raw[slot.field.name], any_value(slot, rng)
            if node.typed is None or draft.problems():
                node.raw[slot.field.name] = old
    return draft.finished()


@every_game
@pytest.mark.parametrize("seed", range(sized(short=1, long=4)))
def test_a_scenario_with_odd_values_plays(game, seed):
    rng = Random(seed)
    scenario = scrambled(game, rng)
    assert scenario not in game.rules.samples.values()
    check = step_checker(game, seed)
    for before, step in islice(random_game(game, scenario, seed), 120):
        check(before, step)


@every_game
def test_the_forms_reach_every_field_of_every_sample(game):
    """So that all that a sample says can also be said in the editor."""
    for sample in game.rules.samples.values():
        draft = Draft.of(game.content.forms, SCENARIO, sample)
        assert draft.problems() == []
        for node in draft.nodes():
            for name in node.raw.keys() - node.form.slots.keys() - {"id"}:
                assert node.raw[name] == msgspec.json.decode(node.form.defaults[name]), (node.path, name)


@every_game
def test_own_content_takes_a_seat_joins_a_side_and_follows_a_game(game):
    schema, dice, rng = game.content, SeededDice(b""), Random(0)
    first, *_, last = game.rules.samples.values()
    state = game.rules.start(first, game.rules.options_type(), dice).state
    seats = [seat.id for seat in game.rules.seats(game.rules.view(state, GM)) if not seat.gm_only]
    own = msgspec.structs.replace(schema.own(game.rules.view(state, GM), seats[0]), name="Mine")
    step = game.gm.override(
        state, Substitute(seats[0], checked(schema.forms, schema.side, msgspec.to_builtins(own))), dice
    )
    check_step(game, state, step, rng)
    assert (seats[0], "Mine") in [(seat.id, seat.name) for seat in game.rules.seats(game.rules.view(step.state, GM))]

    piece = msgspec.structs.replace(schema.forms[schema.piece].blank, name="Extra")
    added = game.gm.override(
        state, AddOwn("", game.gm.screen(game.rules.view(state, GM)).sides[0].id, False, piece), dice
    )
    assert "Extra" in game.rules.pieces(game.rules.view(added.state, GM)).values()

    draft = Draft.of(schema.forms, SCENARIO, last)
    for n, node in enumerate(node for node in draft.nodes() if node.form.id == schema.side):
        node.raw["name"] = f"Renamed {n}"
    draft.reidentify()
    followed = game.campaign.adopt(game.gm.override(state, game.gm.ending, dice).state, draft.finished(), False, dice)
    check_step(game, None, followed, rng)
    assert (seats[0], "Renamed 0") in [
        (seat.id, seat.name) for seat in game.rules.seats(game.rules.view(followed.state, GM))
    ]
