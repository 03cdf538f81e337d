"""The conformance checks, and the bots, on small scenarios under fog."""

from random import Random

import pytest

from engine.api import why_not
from engine.confrontation.game import GAME
from engine.confrontation.model.changes import Remove
from engine.core.dice.sources import SeededDice
from engine.core.game.viewer import PUBLIC, Viewer
from engine.core.random_play import varied
from engine.core.simulation import bot_command
from engine.testing import check_step
from tests.engine.confrontation import fogged
from tests.engine.confrontation.fogged import MAGICIAN, OFFICER, troop
from tests.engine.confrontation.kit import BOW

PARTY = (troop("Ann", 10, 15, MAGICIAN | BOW), troop("Bo", 10, 25, OFFICER))
LURKING = (fogged.RATS, troop("Wolf", 50, 5, hidden=True), troop("Hag", 80, 15, MAGICIAN, group="Lair"))
SCENARIOS = {"exploring": fogged.scenario(PARTY, LURKING), "duel": fogged.duel(reds=PARTY)}


def played(scenario, seed=0, random_moves=0.0):
    """Each state with the step that follows it. The bots play, each from its own seat's view."""
    rules, rng, dice = GAME.rules, Random(seed), SeededDice(b"fog %d" % seed)
    state = rules.start(scenario, scenario.options, dice).state
    for _ in range(1000):
        if (status := rules.status(rules.view(state, PUBLIC))).over:
            return
        seat = Viewer((rng.choice(status.waiting).seat,))
        command = bot_command(GAME, state, seat.seats[0], rng)
        if rng.random() < random_moves:
            view = rules.view(state, seat)
            tried = varied(rng.choice([offer for offer in rules.offers(view) if "stop" not in offer.key]), rng)
            command = command if why_not(rules.check, view, tried) else tried
        step = rules.play(state, seat, command, dice)
        yield state, step
        state = step.state
    raise AssertionError("the battle did not end")


@pytest.mark.parametrize("name", SCENARIOS)
def test_the_bots_open_doors_find_the_enemy_and_finish_and_nothing_unseen_reaches_a_seat(name):
    kinds, rng = set(), Random(1)
    for n, (before, step) in enumerate(played(SCENARIOS[name], random_moves=0.1)):
        kinds.update(event.kind for event in step.events)
        if n % 12 == 1 or (before.round <= 1 and before.stage in ("deploy", "order")):
            check_step(GAME, before, step, rng)
    assert {"door", "fog_sighted", "damage", "outcome"} <= kinds


def test_after_a_fight_the_bot_looks_behind_the_wall_beside_it_and_goes_on_to_the_next_group():
    game = fogged.Fogged().go("Ann", 28, 15).door("Ann", fogged.FIRST_DOOR)
    for figure in game.state.figures:
        if figure.name.startswith(("Ann", "Rat")):
            game.do(Remove(figure.id))
    for _ in range(20):
        if not game.state.is_halted:
            game.do(bot_command(GAME, game.state, "red", Random(0)), by=fogged.RED)
    assert game.state.fog.sighted == ("Lair",)
