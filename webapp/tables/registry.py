"""All the tables of a server: making one, and finding one."""

import secrets
from collections import OrderedDict
from collections.abc import Iterable, Mapping
from typing import Any
from weakref import WeakValueDictionary

from msgspec.structs import replace

from engine.core.dice.sources import SeededDice
from engine.core.errors import Malformed, require
from engine.core.game.contract import Game
from engine.core.game.events import note
from engine.core.game.rules import BaseScenario
from engine.core.game.viewer import GM, GM_ONLY
from engine.core.messages import _
from engine.core.patches import difference
from engine.core.reading import read, read_form
from engine.core.words import listed
from webapp.storage.database import Unusable
from webapp.storage.store import Entry, PastStep, Record, Store, now
from webapp.tables import seeds, versions
from webapp.tables.access import member_id
from webapp.tables.live_table import LiveTable
from webapp.tables.own_content import own_id
from webapp.tables.request import player_seats
from webapp.tables.table import Member, Table

_IDLE_TABLES_KEPT = 64
_SOLO_NAME = "Player"


class NoSuchTable(Exception):
    def __init__(self) -> None:
        super().__init__("There is no such table on this server. It may have been deleted: ask whoever sent the link.")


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
        # A room lives while a request or a socket holds it, or while it is among the latest used.
        self._live_tables: WeakValueDictionary[str, LiveTable] = WeakValueDictionary()
        self._recent: OrderedDict[str, LiveTable] = OrderedDict()

    def game(self, ruleset: str) -> Game:
        if ruleset not in self.games:
            raise Malformed(f"There is no ruleset “{ruleset[:40]}”. This server has {listed(self.games)}.")
        return self.games[ruleset]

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
    ) -> LiveTable:
        """A table made on the form waits for its people. One made by a script is under way at once.

        `scenario` is a sample's id, or a user's own. `host` is the person who makes a table with no GM.
        At a `solo` table they have the first side, and the computer has the rest.
        """
        require(game.rules.duel or solo or not host, f"{game.name} needs a GM.")
        require(not (host and resting), "A table with no GM starts with its game.")
        scenario = _sample(game, scenario) if isinstance(scenario, str) else replace(scenario, id=own_id(1))
        shape = game.rules.options_type
        options = read_form(raw_options, shape) if from_form else read(raw_options, shape, "The table options")
        seed = seeds.new_seed()
        open_dice = SeededDice(seed)
        dice = seeds.SplitDice(open_dice, SeededDice(seeds.new_seed()), all_secret=resting)
        steps = [game.rules.start(scenario, options, dice)]
        while (solo or not from_form) and game.rules.status(view := game.rules.view(steps[-1].state, GM)).preparing:
            steps.append(game.rules.play(steps[-1].state, GM, game.rules.offers(view)[0].command, dice))

        table_id = secrets.token_hex(8)
        table = Table(
            title or scenario.title,
            game.id,
            scenario.id,
            steps[-1].state,
            open_dice.used,
            host=host and member_id(table_id, host),
            untitled=not title,
            blurb=scenario.blurb,
            seeds=(seeds.promise(seed, 1),),
            physical=physical,
            solo=solo,
            game_version=game.version,
        )
        if solo:
            table = replace(table, members=(Member(table.host, _SOLO_NAME, _first_side(game, table)),))
        entry = Entry(1, now(), "", tuple(note for step in steps for note in step.events))
        if resting:
            table = replace(table, title=title or game.name, stage="rest")
            entry = Entry(1, now(), "", tuple(note.kept_for(GM_ONLY) for note in entry.events))
        self._store.create(table_id, seed, Record(entry, "", None, tuple(dice.rolls), []), table)
        return self.load(table_id)

    def receive(self, past: Iterable[PastStep], steps: int, state: Any, person: str) -> LiveTable:
        """A table from an export, with its `state` after those steps. It gets new dice. Its bringer runs it."""
        table_id, before = secrets.token_hex(8), versions.decoded(state, self.game(state["ruleset"]))
        seed, seq = seeds.new_seed(), steps + 1
        table = replace(
            before,
            # The seed that was in use stays on the other server, and no step here has rolled from it.
            seeds=(*(old for old in before.seeds if old.revealed), seeds.promise(seed, seq)),
            dice_used=0,
            address="",
            host=before.host and member_id(table_id, person),
            exported=0,
            unclaimed=tuple(member.id for member in before.members),
            returns=(),
            deadlines={},
        )
        entry = Entry(seq, now(), "", (note("table_imported"),))
        arrival = Record(entry, "", None, (), [*versions.upgrade_patch(state, before), *difference(before, table)])
        self._store.create_from(table_id, seed, past, arrival, table)
        return self.load(table_id)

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
            loaded = LiveTable(table_id, self.game(saved.state["ruleset"]), self._store, saved)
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


def _first_side(game: Game, table: Table) -> tuple[str, ...]:
    open_seats = {seat.id for seat in player_seats(table, game) if not seat.benched}
    sides = (
        tuple(s for s in side.seats if s in open_seats) for side in game.rules.sides(game.rules.view(table.game, GM))
    )
    return next(filter(None, sides), ())


def _sample(game: Game, sample_id: str) -> BaseScenario:
    if sample_id and sample_id not in game.rules.samples:
        raise Malformed(f"There is no scenario “{sample_id[:40]}”. {game.name} has {listed(game.rules.samples)}.")
    sample: BaseScenario = game.rules.samples[sample_id or next(iter(game.rules.samples))]
    return sample
