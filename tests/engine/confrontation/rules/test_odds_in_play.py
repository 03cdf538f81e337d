"""In battles between figures with random built-in abilities, the odds shown are what playing every throw gives."""

from collections import Counter
from fractions import Fraction
from functools import partial
from random import Random

import pytest
from msgspec.structs import replace

from engine.api import Event
from engine.confrontation.data.trait_books import BUILT_IN
from engine.confrontation.game import GAME
from engine.confrontation.model import commands
from engine.confrontation.model.basics import Ability
from engine.confrontation.rules.abilities import triggers
from engine.confrontation.rules.injury import wounds
from engine.confrontation.rules.play import Play
from engine.core.dice.sources import OutOfDice, ScriptedDice, SeededDice
from engine.core.game.viewer import GM, Viewer
from engine.core.rules.decisions import Answer
from engine.core.simulation import bot_command
from tests.soaks import sized

RULES = GAME.rules
MAX_STEPS, OF_EACH_KIND = 3000, sized(short=3, long=8)
# A 6 can be thrown again without end, so throws rarer than this are left out, and counted as doubt.
RAREST = Fraction(1, 6**4)
TESTS = {commands.Fire: "shot", commands.Disengage: "disengage", commands.Cast: "invocation"}


class Seen(Exception):
    """Stops a step as soon as the result is known, so that later dice need not be listed."""


def every_throw(state, command):
    found, scripts = Counter(), [((), Fraction(1))]
    while scripts:
        faces, chance = scripts.pop()
        try:
            RULES.play(state, GM, command, ScriptedDice(faces))
            found["asked something first"] += chance
        except Seen as seen:
            found[seen.args[0]] += chance
        except OutOfDice as die:
            if chance > RAREST:
                scripts += [((*faces, face), chance / die.sides) for face in range(1, die.sides + 1)]
            else:
                found["doubt"] += chance
    return found


def passes(state, command, kind):
    log = Play.log

    def stop_at_the_test(play, happened):
        if isinstance(happened, Event) and happened.kind == kind:
            raise Seen(happened.facts["passed"])
        log(play, happened)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Play, "log", stop_at_the_test)
        return every_throw(state, command)


def injuries(state, command):
    strike = triggers.strike

    def stop_after_the_blow(play, by, target, *rest, **named):
        before = play[target]
        strike(play, by, target, *rest, **named)
        after = play[target]
        if not after.standing or wounds.is_dying(after):
            raise Seen("Killed")
        raise Seen(("Light", "Serious", "Critical")[after.wound - 1] if after.wound > before.wound else "no worse")

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(triggers, "strike", stop_after_the_blow)
        return every_throw(state, command)


def comparisons(state, command):
    """Yields the kind of roll, the chances that were shown, and a function that plays every throw."""
    forecast = RULES.forecast(RULES.view(state, GM), command)
    if type(command) in TESTS and forecast.chances:
        kind = TESTS[type(command)]
        yield kind, {True: forecast.chances[0][1]}, partial(passes, state, command, kind)
    question = state.decisions[0] if isinstance(command, Answer) else None
    if question and question.kind == "block" and (strike := state.fray.strikes[0]).roll:
        yield "block", {True: forecast.chances[0][1]}, partial(passes, state, Answer(question.id, "1"), "block")
        target = state.figure(strike.target)
        if "0" in [choice.id for choice in question.choices] and not (
            target.profile.structure or wounds.is_dying(target)
        ):
            worse = ("Light", "Serious", "Critical", "Killed")[target.wound :]
            shown = {str(name): chance for name, chance in forecast.charts[0].outcomes}
            yield (
                "blow",
                {name: shown.get(name, 0) for name in worse},
                partial(injuries, state, Answer(question.id, "0")),
            )


def with_random_abilities(army, rng):
    def ability(trait):
        return Ability(trait.id, rng.randint(1, 6) if trait.rated else 0)

    def gifted(troop):
        abilities = tuple(map(ability, rng.sample(list(BUILT_IN.abilities.values()), 6)))
        return replace(troop, profile=replace(troop.profile, abilities=abilities))

    return replace(army, troops=tuple(map(gifted, army.troops)))


@pytest.mark.parametrize("seed", range(sized(short=3, long=24)))
def test_a_battle_never_stalls_and_its_odds_are_true(seed):
    rng, dice, compared = Random(seed), SeededDice(bytes([seed])), Counter()
    scenario = RULES.samples[("ford", "witchlight", "ash-pass")[seed % 3]]
    scenario = replace(scenario, armies=tuple(with_random_abilities(army, rng) for army in scenario.armies))
    state = RULES.start(scenario, scenario.options, dice).state

    for _ in range(MAX_STEPS):
        status = RULES.status(RULES.view(state, GM))
        if status.over:
            break
        seat = status.waiting[0].seat
        command = bot_command(GAME, state, seat, rng, at_random=rng.random() < 0.2)
        for kind, shown, play_all in comparisons(state, command):
            if compared[kind] < OF_EACH_KIND and not (thrown := play_all())["asked something first"]:
                compared[kind] += 1
                for result, chance in shown.items():
                    assert thrown[result] <= chance <= thrown[result] + thrown["doubt"], (kind, result, command)
        state = RULES.play(state, Viewer((seat,)), command, dice).state
        assert RULES.faults(state) == []

    assert state.stage == "over"
    assert compared.keys() - {"blow"}
