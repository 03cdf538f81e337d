"""All the tables of a server: making one, and finding one."""

import secrets
from collections import OrderedDict
from collections.abc import Iterable, Mapping
from functools import partial
from typing import Any
from weakref import WeakValueDictionary

import msgspec
from msgspec.structs import replace

from engine.core.contract import Game
from engine.core.data import Data
from engine.core.dice.sources import Dice, SeededDice
from engine.core.errors import Malformed, require
from engine.core.game.events import event
from engine.core.game.refusals import Refused
from engine.core.game.rules import BaseScenario
from engine.core.game.steps import Step
from engine.core.game.viewer import GM, GM_ONLY
from engine.core.messages import _, in_language, listed
from engine.core.reading import read, read_form
from webapp.common.names import Names
from webapp.storage.database import Unusable
from webapp.storage.store import Entry, PastStep, Record, Store, now
from webapp.tables import founding, own_names, seeds, stored
from webapp.tables.access import member_id
from webapp.tables.autopilot import Autopilot
from webapp.tables.documents import Documents, StepDocuments
from webapp.tables.events import Imported
from webapp.tables.handlers.waiting_fights import with_lone_player_seated
from webapp.tables.live_table import LiveTable
from webapp.tables.parts.dice import TableDice
from webapp.tables.parts.fight import Fight, own_scenario_id
from webapp.tables.parts.people import Member, People
from webapp.tables.parts.post import LIVE, Post
from webapp.tables.parts.scenes import ShownScene
from webapp.tables.seats import first_side
from webapp.tables.table import Table

_IDLE_TABLES_KEPT = 64


class NoSuchTable(Exception):
    def __init__(self) -> None:
        super().__init__(
            _("There is no such table on this server. It may have been deleted: ask whoever sent the link.")
        )


class GameMissing(Unusable):
    """A table's game is not installed, or failed to load. The table is left as it is."""

    def __init__(self, title: str, ruleset: str) -> None:
        sentence = _(
            "This table’s game, “{game}”, is not installed on this server, or failed to load. Nothing is lost: "
            "the table opens again once the game is back. Ask whoever runs the server.",
            game=ruleset,
        )
        super().__init__(sentence)
        self.title, self.ruleset = title, ruleset


class TableRegistry:
    def __init__(self, store: Store, games: Mapping[str, Game]) -> None:
        self.games = games
        self._store = store
        # A table stays in memory while a request or a socket holds it, or while it is among the latest used.
        self._live_tables: WeakValueDictionary[str, LiveTable] = WeakValueDictionary()
        self._recent: OrderedDict[str, LiveTable] = OrderedDict()

    def game(self, ruleset: str) -> Game:
        if ruleset not in self.games:
            raise Malformed(
                _(
                    "There is no ruleset “{typed}”. This server has {known}.",
                    typed=ruleset[:40],
                    known=listed(self.games),
                )
            )
        return self.games[ruleset]

    @in_language()
    def create(
        self,
        game: Game,
        scenario: str | BaseScenario,
        raw_options: object,
        *,
        title: str = "",
        from_form: bool = False,
        host: str = "",
        resting: bool = False,
        physical: bool = False,
        solo: bool = False,
        post: Post = LIVE,
    ) -> LiveTable:
        """A table made on the form waits for its people. One made by a script is under way at once.

        `scenario` is a sample's id, or a user's own. `host` is the person who makes a table with no GM.
        At a `solo` table they have the first side, and the computer has the rest.
        """
        require(game.rules.duel or solo or not host, _("{game} needs a GM.", game=game.name))
        require(not (solo and game.rules.freeform), Refused.no_computer)
        require(not (host and resting), _("A table with no GM starts with its game."))
        scenario = _sample(game, scenario) if isinstance(scenario, str) else replace(scenario, id=own_scenario_id(1))
        # People can bring their armies to an empty side, but the computer and a script start at once.
        if solo or not (from_form and game.content.builder):
            game.campaign.check_stands_alone(scenario)
        options = _options(game, raw_options, scenario.options, from_form=from_form)
        seed = seeds.new_seed()
        open_dice = SeededDice(seed)
        dice = seeds.SplitDice(open_dice, SeededDice(seeds.new_seed()), all_secret=resting)
        step = _told_of(post, game, game.rules.start(scenario, options, dice), dice)
        # Someone who plays alone deploys their own side. A set-up that only a GM could see to is skipped.
        skips_set_up = not _awaits_a_player(game, step.state) if solo else not from_form
        if skips_set_up:
            step = _under_way(game, step, dice)

        table_id, events = secrets.token_hex(8), step.events
        table = Table(
            title or scenario.title,
            step.state,
            Fight(game.id, scenario.id, scenario.blurb, version=game.version),
            People(host=host and member_id(table_id, host), solo=solo),
            dice=TableDice((seeds.promise(seed, 1),), open_dice.used, physical),
            post=post,
            untitled=not title,
            own_names=tuple(sorted(own_names.chosen_in(scenario) | own_names.chosen_in({"title": title}))),
        )
        if solo:
            player = Member(table.people.host, Names.solo_player, first_side(table, game))
            table = table.with_people(members=(player,))
        if resting:
            table = replace(table, title=title or game.name).with_scene(stage="rest")
            events = tuple(each.kept_for(GM_ONLY) for each in events)
        first = Record(Entry(1, now(), "", events), "", None, tuple(dice.rolls), [])
        self._store.create(table_id, seed, first, stored.encoded(table))
        return self._opened(table_id)

    @in_language()
    def found(
        self,
        game: Game,
        sample_id: str,
        raw_options: object,
        *,
        title: str = "",
        from_form: bool = False,
        host: str = "",
        physical: bool = False,
        solo: bool = False,
        post: Post = LIVE,
    ) -> LiveTable:
        """A campaign, which is at rest and has had no fight. With no `sample_id`, it has no scenes either."""
        sample = founding.sample_named(game, sample_id) if sample_id else None
        require(game.rules.duel or solo or not host, _("{game} needs a GM.", game=game.name))
        require(not solo or (sample and sample.solo), _("That campaign needs a GM."))
        options = _options(game, raw_options, _sample(game, "").options, from_form=from_form)
        table_id, seed = secrets.token_hex(8), seeds.new_seed()
        dice = seeds.SplitDice(SeededDice(seed), SeededDice(seeds.new_seed()), all_secret=True)
        founded = Step(founding.first_state(game, sample, options, dice), ())
        table = Table(
            title or (sample.title if sample else str(game.name)),
            _told_of(post, game, founded, dice).state,
            Fight(game.id, "", version=game.version),
            People(host=host and member_id(table_id, host), solo=solo),
            ShownScene("rest"),
            dice=TableDice((seeds.promise(seed, 1),), 0, physical),
            post=post,
        )
        if solo:
            table = table.with_people(members=(Member(table.people.host, Names.solo_player),))
            table = with_lone_player_seated(table, game)
        documents = StepDocuments(Documents(partial(self._store.documents, table_id)), 1)
        if sample:
            table = founding.with_sample(table, game, sample, documents)
        first = Record(Entry(1, now(), "", ()), "", None, tuple(dice.rolls), [], documents.written)
        self._store.create(table_id, seed, first, stored.encoded(table))
        return self._opened(table_id)

    def receive(self, past: Iterable[PastStep], steps: int, state: Any, person: str) -> LiveTable:
        """A table from an export, with its `state` after those steps. It gets new dice. Its bringer runs it."""
        table_id, before = secrets.token_hex(8), stored.decoded(state, self.game(state["ruleset"]))
        seed, seq = seeds.new_seed(), steps + 1
        # The seed that was in use stays on the other server, and no step here has rolled from it.
        revealed = [old for old in before.dice.seeds if old.revealed]
        table = before.with_dice(seeds=(*revealed, seeds.promise(seed, seq)), used=0)
        table = table.with_history(exported=0).with_fight(deadlines={})
        table = replace(table, post=Post(before.post.on, before.post.hours))
        table = table.with_people(
            address="",
            host="" if before.has_gm else member_id(table_id, person),
            unclaimed=tuple(member.id for member in before.people.members),
            returns=(),
        )
        entry = Entry(seq, now(), "", (event(Imported()),))
        arrival = Record(entry, "", None, (), [*stored.upgrade_patch(state, before), *stored.patch(before, table)])
        self._store.create_from(table_id, seed, past, arrival, stored.encoded(table))
        return self._opened(table_id)

    def loaded(self) -> Mapping[str, LiveTable]:
        return self._live_tables

    def load(self, table_id: str) -> LiveTable:
        live = self._live_tables.get(table_id)
        if live is None:
            saved = self._store.load(table_id) if table_id.isalnum() else None
            if saved is None:
                raise NoSuchTable
            if saved.state["ruleset"] not in self.games:
                raise GameMissing(saved.state["title"], saved.state["ruleset"])
            # Loading may have let another request load it too, and there must be only one.
            loaded = LiveTable(table_id, self.game(saved.state["ruleset"]), self._store, saved, Autopilot)
            live = self._live_tables.setdefault(table_id, loaded)
            if live is not loaded:
                loaded.autopilot.stop()
        if self._store.shared:
            # Another server may have stored a step whose notice is still on its way, or came while this was loading.
            live.refresh()
        self._recent[table_id] = live
        self._recent.move_to_end(table_id)
        if len(self._recent) > _IDLE_TABLES_KEPT:
            self._recent.popitem(last=False)
        return live

    def _opened(self, table_id: str) -> LiveTable:
        """A new table. By post, the schedule must know of it before it has had a step."""
        live = self.load(table_id)
        if live.table.post.on:
            with live.lock:
                live.store_summary()
        return live


def _options(game: Game, raw: object, suggested: Data, *, from_form: bool) -> Data:
    shape = game.rules.options_type
    if from_form:
        return read_form(raw, shape)
    return read(msgspec.to_builtins(suggested) | raw if isinstance(raw, dict) else raw, shape, _("The table options"))


def _told_of(post: Post, game: Game, step: Step[Any], dice: Dice) -> Step[Any]:
    if game.rules.is_by_post(step.state) in (None, post.on):
        return step
    told = game.rules.set_by_post(step.state, post.on, dice)
    return Step(told.state, (*step.events, *told.events))


def _awaits_a_player(game: Game, state: Any) -> bool:
    view = game.rules.view(state, GM)
    playable = {seat.id for seat in game.rules.seats(view) if not seat.gm_only}
    return any(wait.seat in playable for wait in game.rules.status(view).waiting)


def _under_way(game: Game, step: Step[Any], dice: Dice) -> Step[Any]:
    """Gets through a game's set-up by taking the first offer each time."""
    rules = game.rules
    while rules.status(view := rules.view(step.state, GM)).preparing:
        played = rules.play(step.state, GM, rules.offers(view)[0].command, dice)
        step = Step(played.state, (*step.events, *played.events))
    return step


def _sample(game: Game, sample_id: str) -> BaseScenario:
    samples = game.rules.samples
    if sample_id and sample_id not in samples:
        typed, known = sample_id[:40], listed(samples)
        raise Malformed(
            _("There is no scenario “{typed}”. {game} has {known}.", typed=typed, game=game.name, known=known)
        )
    sample: BaseScenario = samples[sample_id or next(iter(samples))]
    return sample
