"""Whatever the data says, a battle is played to its end and breaks no invariant."""

import json
from random import Random

import pytest
from msgspec.structs import replace

from engine.confrontation.data.trait_books import CONDITIONS, Books, read_book
from engine.confrontation.game import GAME
from engine.confrontation.model.basics import Ability
from engine.confrontation.model.hooks import WHEN_DONE, Fact, Permission, Roll, Trigger, Value
from engine.confrontation.rules import traits
from engine.core.dice.sources import SeededDice
from engine.core.rules.trait_data import ROLL_PARTS
from tests.engine.confrontation.whole_battles import played_out


def random_effect(rng):
    when = rng.sample(list(Fact), rng.choice((0, 0, 1)))
    luck = rng.random()
    if luck < 0.15:
        return {"hook": "permission", "to": rng.choice(list(Permission)), "allow": rng.random() < 0.3, "when": when}
    if luck < 0.25:
        verb = rng.choice(list(WHEN_DONE))
        moment = rng.choice(WHEN_DONE[verb])
        where = {"hook": "event", "on": moment} if isinstance(moment, Trigger) else {"hook": "choice", "at": moment}
        return {**where, "do": verb, "amount": rng.randint(2, 6), "when": when}
    of = rng.choice(list(Value)) if luck < 0.6 else f"{rng.choice(list(Roll))}.{rng.choice(ROLL_PARTS)}"
    return {"hook": "value", "of": of, "amount": rng.randint(-3, 3), "when": when}


def with_abilities(army, ids, rng):
    def gifted(troop):
        return replace(troop, profile=replace(troop.profile, abilities=tuple(map(Ability, rng.sample(ids, 6)))))

    return replace(army, troops=tuple(map(gifted, army.troops)))


@pytest.mark.parametrize("seed", range(4))
def test_a_battle_with_random_abilities_is_played_out(seed, monkeypatch):
    rng, dice = Random(seed), SeededDice(bytes([seed]))
    entries = [
        {"id": f"random-{seed}-{n}", "name": "Random", "effects": [random_effect(rng) for _ in range(4)]}
        for n in range(30)
    ]
    book = read_book(f"test.random-{seed}", [json.dumps(entries).encode()])
    monkeypatch.setattr(traits, "BUILT_IN", Books(book, CONDITIONS))
    scenario = GAME.rules.samples["witchlight" if seed % 2 else "ford"]
    scenario = replace(scenario, armies=tuple(with_abilities(army, list(book), rng) for army in scenario.armies))

    assert played_out(scenario, rng, dice)[-1][1].state.outcome
