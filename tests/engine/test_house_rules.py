"""What holds for the house rules of every game that has them."""

from contextlib import suppress
from importlib import import_module
from random import Random

import msgspec
import pytest
from msgspec.structs import replace

from engine.core.dice.sources import SeededDice
from engine.core.errors import Refusal
from engine.core.game.viewer import GM, PUBLIC, Viewer
from engine.core.house import checks
from engine.core.house.data import DropHouseRule, GiveTrait, HouseRule, SetHouseRule, SetOptions
from engine.core.messages import worded
from engine.core.random_play import stored, varied
from engine.core.rules.trait_data import ChoiceEffect, EventEffect, PermissionEffect, ValueEffect
from engine.core.simulation import bot_command
from engine.registry import installed_games
from tests.soaks import LONG

GAMES = [game for game in installed_games().values() if game.house]
each_game = pytest.mark.parametrize("game", GAMES, ids=lambda game: game.id)
MAX_STEPS = 6000


@each_game
def test_every_hook_name_has_a_label(game):
    """Add the missing ones to the game's data/hook_labels.py."""
    hooks = import_module(f"engine.{game.id}.model.hooks").HOOKS
    assert list(game.house.catalogue.at(()).vocabulary.unlabelled(hooks)) == []


@each_game
def test_the_editor_accepts_every_built_in_trait_as_it_is(game):
    """The game's data/house_rules.py says where each fact is given, and bounds each amount."""
    catalogue = game.house.catalogue
    rules = [book.as_built(trait) for book in catalogue.books.values() for trait in book.built_in]
    tables = (catalogue.at(()).with_rule(rule) for rule in rules)
    assert [str(fault) for table in tables for fault in checks.faults(table)] == []


def random_effect(table, rule, rng):
    words = table.vocabulary
    amount = rng.choice([-99, -3, -1, 0, 0.5, 1, 1, 2, 2, 3, 6, 99, "X", "-X", *rng.sample(list(words.numbers), 1)])
    sort = rng.choice(["value", "value", "roll", "roll", "permission", "permission", "event", "event", "choice"])
    how = rng.choice(["add", "add", "set", "times", "at_least", "at_most"])
    if sort == "value":
        effect = ValueEffect(rng.choice(list(words.values)), amount, how)
    elif sort == "roll":
        effect = ValueEffect(f"{rng.choice(list(words.rolls))}.{rng.choice(words.parts)}", amount, how)
    elif sort == "choice" and words.verbs_at:
        at = rng.choice(list(words.verbs_at))
        return ChoiceEffect(at, rng.choice(list(words.verbs_at[at])), amount, f"choice_{rng.randint(1, 2)}")
    elif sort == "event":
        on = rng.choice(list(words.verbs_on))
        do = rng.choice(list(words.verbs_on[on]))
        effect = EventEffect(on, do, amount, rng.choice(list(table.names.get(words.gives.get(do), [""]))))
    else:
        effect = PermissionEffect(rng.choice(list(words.permissions)), rng.random() < 0.5)
    wording = table.wording(rule)
    facts = [*checks.facts_for(wording, effect), *[choice.name for choice in wording.trait.choices] * 20]
    when, unless = (tuple(rng.sample(facts, 1)) if rng.random() < 0.2 else () for _ in range(2))
    per = rng.choice([*checks.numbers_for(wording, effect), ""]) if rng.random() < 0.1 else ""
    return replace(effect, when=when, unless=unless, per=per)


def random_rule(table, rng):
    """A new trait or a changed one, with only effects that the editor has no complaint about."""
    book = rng.choice(list(table.catalogue.books.values()))
    if book.kinds and (rng.random() < 0.7 or not book.built_in):
        name, x = f"own-{rng.randint(1, 9)}-{book.id}", rng.choice(["", "number", "word"]) if book.takes_x else ""
        rule = HouseRule(book.id, name, name, kind=rng.choice(list(book.kinds)), x=x)
    else:
        rule = book.as_built(rng.choice(list(book.built_in)))
        rule = replace(rule, effects=tuple(effect for effect in rule.effects if rng.random() < 0.6))
    for _ in range(rng.randint(2, 14)):
        longer = replace(rule, effects=(*rule.effects, random_effect(table.with_rule(rule), rule, rng)))
        if not any(checks.problems(table.with_rule(longer), longer)):
            rule = longer
    return rule


def random_changes(game, state, rng):
    table, luck = game.house.traits(state), rng.random()
    if luck < 0.1 and table.rules:
        rule = rng.choice(table.rules)
        return [DropHouseRule(rule.book, rule.id)]
    if luck < 0.25:
        field = rng.choice(msgspec.inspect.type_info(game.rules.options_type).fields)
        values = getattr(field.type, "values", None) or (True, False, 1, 2, 30)
        return [SetOptions({field.name: rng.choice(values)})]
    rule, pieces = random_rule(table, rng), list(game.rules.pieces(game.rules.view(state, GM)))
    given = [piece for piece in pieces if rng.random() < 0.6]
    numbers = [rng.choice([-99, 0, 1, 2, 3, 99]) for _ in given]
    gifts = (GiveTrait(piece, rule.book, rule.id, True, n, "fear") for piece, n in zip(given, numbers, strict=True))
    return [SetHouseRule(rule), *gifts]


def play_with_random_rules(game, seed):
    """Returns the most house rules that were in force at once."""
    rng, dice, rules = Random(seed), SeededDice(f"{seed}".encode()), game.rules
    scenario = rng.choice(list(rules.samples.values()))
    state, most = rules.start(scenario, scenario.options, dice).state, 0
    for number in range(MAX_STEPS):
        status = rules.status(rules.view(state, PUBLIC))
        if status.over:
            assert msgspec.convert(stored(state), rules.state_type).house_rules == state.house_rules
            return most
        if number < 6 or rng.random() < 0.02:
            for change in random_changes(game, state, rng):
                with suppress(Refusal):
                    state = game.gm.override(state, change, dice).state
            most = max(most, len(state.house_rules))
        else:
            state = random_move(game, state, rng.choice(status.waiting).seat, rng, dice)
        assert worded(list(rules.faults(state))) == []
    raise AssertionError("The game did not end.")


def random_move(game, state, seat, rng, dice):
    viewer = GM if rng.random() < 0.05 else Viewer((seat,))
    view = game.rules.view(state, viewer)
    if viewer.gm:
        game.ui.regions(view, {})
        game.gm.screen(view)
        game.ui.sheet(view, rng.choice(list(game.rules.pieces(view))))
    if rng.random() < 0.3:
        with suppress(Refusal):
            command = varied(rng.choice(game.rules.offers(view)), rng)
            game.rules.forecast(view, command)
            return game.rules.play(state, viewer, command, dice).state
    return game.rules.play(state, Viewer((seat,)), bot_command(game, state, seat, rng), dice).state


@each_game
@pytest.mark.parametrize("seed", range(40 if LONG else 3))
def test_a_game_plays_to_its_end_with_any_house_rules_that_are_accepted(game, seed):
    assert play_with_random_rules(game, seed) > 0
