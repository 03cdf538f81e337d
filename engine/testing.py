"""The conformance suite: what every game must do, checked over seeded random games. With pytest:

class TestMyGame(Conformance):
    game = GAME
"""

from collections.abc import Mapping, Sequence
from importlib.metadata import entry_points
from itertools import islice
from random import Random
from typing import Any, ClassVar, Protocol

import msgspec
from msgspec.structs import replace

from engine.core.contract import Game
from engine.core.dice.sources import ScriptedDice, SeededDice
from engine.core.errors import NotYours
from engine.core.game.events import Event
from engine.core.game.offers import Offer
from engine.core.game.steps import Step
from engine.core.game.ui import Region
from engine.core.game.viewer import GM, PUBLIC, Viewer
from engine.core.patches import difference, patched
from engine.core.random_play import MAX_STEPS, meddled_game, posted_game, random_game, seat_viewers, stored
from engine.core.unseen_checks import check_unseen

__all__ = ["Conformance", "ScriptedDice", "SeededDice", "StepChecker", "check_step", "check_unseen", "random_game"]

# Unless it is thorough, the suite gives its costly checks to one step in this many, and to each new kind of event.
_SAMPLE_EVERY = 25
# For the checks that need no finished game.
_OPENING_STEPS = 60


class Pages(Protocol):
    """Draws with a game's templates, and raises where they fail. The web application provides it."""

    def __init__(self, game: Game) -> None: ...

    def word(self, event: Event) -> str: ...

    def draw(self, regions: Mapping[str, Region]) -> None: ...


class Conformance:
    """Subclass this under a name that starts with `Test`, and set `game`."""

    game: ClassVar[Game]
    # How many random games of each sample are played.
    seeds = 1
    # Every step gets every check, which is slow for a large game.
    thorough = True

    def games(self) -> Sequence[Game]:
        """Override this instead of setting `game`, to check several."""
        return [self.game]

    def pytest_generate_tests(self, metafunc: Any) -> None:
        """A test asks for each `sample`, or for each `finite_sample`, which leaves out games that have no end."""
        finite = [game for game in self.games() if not game.rules.freeform]
        for name, games in (("sample", self.games()), ("finite_sample", finite)):
            if name in metafunc.fixturenames:
                cases = [(game, sample) for game in games for sample in game.rules.samples.values()]
                metafunc.parametrize(("game", name), cases, ids=[f"{game.id}-{sample.id}" for game, sample in cases])
        if "posted_sample" in metafunc.fixturenames:
            cases = [(game, sample) for game in self.games() for sample in self._posted_samples(game)]
            ids = [f"{game.id}-{sample.id}" for game, sample in cases]
            metafunc.parametrize(("game", "posted_sample"), cases, ids=ids)
        if "seed" in metafunc.fixturenames:
            metafunc.parametrize("seed", range(self.seeds))

    def test_random_play_is_legal_and_storable_and_keeps_secrets(self, game: Game, sample: Any, seed: int) -> None:
        checker = StepChecker(game, seed, self.thorough)
        for before, step in random_game(game, sample, seed):
            checker.check(before, step)
        if game.rules.freeform:
            return
        view = game.rules.view(step.state, GM)
        assert game.rules.status(game.rules.view(step.state, PUBLIC)).result, "a game that is over states its result"
        sides = {side.id for side in game.rules.sides(view)}
        assert game.rules.result(view).winner in {"", *sides}, "the winner is not one of the sides"

    def test_no_gm_change_leaves_it_stuck_or_shows_a_hidden_piece(self, game: Game, sample: Any, seed: int) -> None:
        checker = StepChecker(game, seed, self.thorough)
        seen: set[tuple[str, str]] = set()
        foretold = _foretold_ids(game, sample)
        for before, step in meddled_game(game, sample, seed):
            checker.check(before, step)
            for state in (before, step.state):
                seen.update(game.rules.pieces(game.rules.view(state, PUBLIC)).items())
            _check_unseen_pieces(game, step, seen, foretold)
            for viewer in seat_viewers(game, step.state):
                for offer in game.rules.defaults(game.rules.view(step.state, viewer)):
                    game.rules.play(step.state, Viewer((offer.seat,)), offer.command, SeededDice(b""))

    def test_what_is_given_ahead_by_post_is_legal_and_secret(self, game: Game, posted_sample: Any, seed: int) -> None:
        rules, checker = game.rules, StepChecker(game, seed, self.thorough)
        for before, sender, step in posted_game(game, posted_sample, seed):
            checker.check(before, step)
            awaited = {wait.seat for wait in rules.status(rules.view(before, sender)).waiting}
            if not sender.gm and awaited.isdisjoint(sender.seats):
                _check_unnoticed(game, before, sender, step)

    def test_the_same_dice_and_commands_give_the_same_game(self, game: Game, sample: Any) -> None:
        first, second = (list(islice(random_game(game, sample, 7), self._steps())) for _ in range(2))
        assert first == second, "the rules depend on something besides their state, the command and the dice"

    def test_an_onlooker_can_make_no_move(self, game: Game, sample: Any) -> None:
        for _, step in islice(random_game(game, sample, 8), self._steps()):
            for offer in game.rules.offers(game.rules.view(step.state, GM))[:1]:
                try:
                    game.rules.play(step.state, PUBLIC, offer.command, SeededDice(b""))
                except NotYours:
                    continue
                raise AssertionError(f"someone with no seat could play {offer.command}")

    def test_the_bots_choices_are_legal_and_finish_the_game(self, game: Game, finite_sample: Any) -> None:
        rules, rng, dice = game.rules, Random(0), SeededDice(b"bots")
        state = rules.start(finite_sample, rules.options_type(), dice).state
        for _ in range(MAX_STEPS):
            view = rules.view(state, GM)
            if rules.status(view).over:
                return
            state = rules.play(state, GM, game.bot.choose(view, rules.offers(view), rng), dice).state
        raise AssertionError("the bot did not finish the game")

    def test_the_sample_can_be_stored_and_can_follow_another(self, game: Game, sample: Any) -> None:
        rules, dice = game.rules, SeededDice(b"")
        assert msgspec.convert(stored(sample), rules.scenario_type) == sample, "the sample does not survive JSON"
        state = rules.start(next(iter(rules.samples.values())), rules.options_type(), dice).state
        following = game.campaign.follow(state, game.campaign.recast(state, sample), dice).state
        assert not rules.faults(following), rules.faults(following)

    def _posted_samples(self, game: Game) -> list[Any]:
        """None for a game that is played the same way by post. Unless it is thorough, the first and the last."""
        samples = list(game.rules.samples.values())
        state = game.rules.start(samples[0], samples[0].options, SeededDice(b"")).state
        if game.rules.is_by_post(state) is None:
            return []
        return samples if self.thorough else samples[:1] + samples[1:][-1:]

    def _steps(self) -> int | None:
        return None if self.thorough else _OPENING_STEPS


class StepChecker:
    """For the steps of one game. None may have a fault, and those that it samples get every check."""

    def __init__(self, game: Game, seed: int, thorough: bool = False) -> None:
        self._game, self._rng, self._thorough = game, Random(seed), thorough
        # The engine does not import the web application, which declares this entry point.
        self._pages: Pages = entry_points(group="fraytable.testing")["pages"].load()(game)
        self._kinds: set[str] = set()
        self._steps = 0

    def check(self, before: Any, step: Step[Any]) -> None:
        new_kinds = {event.kind for event in step.events} - self._kinds
        self._kinds |= new_kinds
        self._steps += 1
        if self._thorough or new_kinds or self._steps % _SAMPLE_EVERY == 0:
            check_step(self._game, before, step, self._rng)
            self._check_pages(step)
        else:
            assert not self._game.rules.faults(step.state), self._game.rules.faults(step.state)

    def _check_pages(self, step: Step[Any]) -> None:
        game = self._game
        for event in step.events:
            for version in filter(None, (event, event.cover)):
                assert self._pages.word(version), f"the event {version.kind} has no words"
        viewers = (GM, PUBLIC, *seat_viewers(game, step.state))
        view = game.rules.view(step.state, viewers[self._steps % len(viewers)])
        sheets = {f"sheet-{piece}": game.ui.sheet(view, piece) for piece in islice(game.rules.pieces(view), 1)}
        tabs = {f"tab-{tab.id}": game.ui.tab(view, tab.id, {}, {}) for tab in game.ui.tabs(view)}
        self._pages.draw(game.ui.regions(view, {}) | sheets | tabs)


def check_step(game: Game, before: Any, step: Step[Any], rng: Random) -> None:
    """The step breaks no invariant, survives storage, offers only legal moves, and shows nobody a secret."""
    rules, state = game.rules, step.state
    assert not rules.faults(state), rules.faults(state)
    _check_storage(game, before, step)
    viewers = seat_viewers(game, state)
    _check_offers(game, state, viewers)
    for viewer in (PUBLIC, rng.choice(viewers)):
        other = rules.vary_secrets(state, viewer, rng)
        assert rules.view(other, viewer) == rules.view(state, viewer), f"the view of {viewer} depends on a secret"
        check_unseen(game, state, viewer, rng)


def _check_unnoticed(game: Game, before: Any, sender: Viewer, step: Step[Any]) -> None:
    """For an order or a plan from a seat that was not awaited."""
    for viewer in (PUBLIC, *seat_viewers(game, before)):
        if viewer != sender:
            assert game.rules.view(step.state, viewer) == game.rules.view(before, viewer), f"{viewer} sees a plan"
            assert not any(event.seen_by(viewer) for event in step.events), f"{viewer} reads of a plan"


def _check_storage(game: Game, before: Any, step: Step[Any]) -> None:
    state = stored(step.state)
    assert msgspec.convert(state, game.rules.state_type) == step.state, "the state does not survive JSON"
    assert patched(stored(before), stored(difference(before, step.state))) == state, "the step's patch is wrong"
    assert msgspec.convert(stored(step.events), tuple[Event, ...]) == step.events, "an event does not survive JSON"


def _check_offers(game: Game, state: Any, viewers: Sequence[Viewer]) -> None:
    rules, public = game.rules, game.rules.view(state, PUBLIC)
    assert not rules.offers(public), "someone with no seat is offered a move"
    able = set()
    for viewer in viewers:
        view = rules.view(state, viewer)
        offers = rules.offers(view)
        assert len({offer.key for offer in offers}) == len(offers), "two offers have the same key"
        _check_menu(game, view)
        commands = [offer.command for offer in offers]
        assert all(offer.command in commands for offer in rules.defaults(view)), "a default answer is not offered"
        for offer in offers:
            able.add(offer.seat)
            assert type(offer.command) in rules.commands, f"{offer.command} is not among the rules' `commands`"
            as_sent = msgspec.convert(stored(offer.command), type(offer.command))
            rules.forecast(view, as_sent)
            rules.play(state, viewer, as_sent, SeededDice(b"any"))
    status = rules.status(public)
    assert status.over or status.waiting or rules.freeform, "the game waits for nobody"
    for wait in status.waiting:
        if wait.by_change:
            is_for_the_gm = any(seat.id == wait.seat and seat.gm_only for seat in rules.seats(public))
            assert is_for_the_gm, "the game waits for a change from someone other than the GM"
            assert status.preparing, "the game waits for a change after it has begun"
        else:
            assert wait.seat in able, "the game waits for a seat that cannot move"


def _check_menu(game: Game, view: Any) -> None:
    menu = game.rules.menu(view)
    assert list(map(_as_button, game.rules.buttons(view))) == list(map(_as_button, menu)), "`buttons` is not `menu`"
    if menu:
        offer = menu[len(menu) // 2]
        found = game.rules.offer(view, offer.key)
        assert found, f"`offer` does not find {offer.key}"
        assert (_as_button(found), found.params) == (_as_button(offer), offer.params), f"`offer` alters {offer.key}"


def _as_button(offer: Offer) -> Offer:
    return replace(offer, command=None, params=(), shortcut=None) if offer.confirm and not offer.question else offer


def _foretold_ids(game: Game, sample: Any) -> set[str]:
    """A scenario may speak of a piece that is not in it, such as a character's nemesis. That gives nothing away."""
    rules = game.rules
    state = rules.start(sample, rules.options_type(), SeededDice(b"")).state
    texts = set(msgspec.json.encode(rules.view(state, PUBLIC)).decode().split('"'))
    return texts - set(rules.pieces(rules.view(state, GM)))


def _check_unseen_pieces(game: Game, step: Step[Any], seen: set[tuple[str, str]], foretold: set[str]) -> None:
    """`seen` holds the id and the name of each piece that has ever been in public view."""
    view = msgspec.json.encode(game.rules.view(step.state, PUBLIC)).decode()
    log = msgspec.json.encode([event.seen_by(PUBLIC) for event in step.events]).decode()
    for piece, name in set(game.rules.pieces(game.rules.view(step.state, GM)).items()) - seen:
        assert piece in foretold or f'"{piece}"' not in view, f"the hidden piece {piece} is in the public view"
        assert f'"who":"{name}"' not in log, f"the hidden piece {name} is in the public log"
