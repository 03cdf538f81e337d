"""Two games that differ only in hidden things look the same to every player, until something is run into."""

from contextlib import suppress
from random import Random

import pytest
from msgspec.structs import replace

from engine.core.dice.sources import SeededDice
from engine.core.errors import Refusal
from engine.core.game.changes import AddPiece, Substitute
from engine.core.game.viewer import GM, PUBLIC, Viewer
from tests.games import GAMES
from tests.soaks import sized

# A screen's row lists these two switches first among its secrets.
HIDE, VEIL = 0, 1
# The table itself shows these, even of a piece whose numbers are hidden.
PLAIN_TO_SEE = ("MOV", "FEAR", "Wound", "Wounds", "poison", "Poison")


def rows_of(game, state):
    return [row for group in game.gm.screen(game.rules.view(state, GM)).groups for row in group.rows]


def first_state(game):
    return game.rules.start(next(iter(game.rules.samples.values())), game.rules.options_type(), SeededDice(b"")).state


hiding_games = pytest.mark.parametrize(
    "game",
    [game for game in GAMES.values() if any(len(row.secrets) > VEIL for row in rows_of(game, first_state(game)))],
    ids=lambda game: game.id,
)


class Game:
    """The first sample. The GM adds pieces of its first two kinds, to the side that the screen lists first."""

    def __init__(self, game):
        self.game, self.state, self.dice, self.events = game, first_state(game), SeededDice(b"twins"), []
        screen = game.gm.screen(game.rules.view(self.state, GM))
        self.kinds, self.side = [kind.id for kind in screen.kinds[:2]], screen.sides[0].id

    def change(self, change):
        return self._step(self.game.gm.override(self.state, change, self.dice))

    def play(self, command):
        return self._step(self.game.rules.play(self.state, GM, command, self.dice))

    def add(self, hidden=False, kind=0):
        """Returns the row that it has added."""
        self.change(AddPiece(self.kinds[kind], self.side, hidden))
        order = list(self.game.rules.pieces(self.game.rules.view(self.state, GM)))
        return max(self.rows(hidden), key=lambda row: order.index(row.id))

    def rows(self, hidden):
        return [row for row in rows_of(self.game, self.state) if row.secrets and row.secrets[HIDE].on == hidden]

    def next_command(self, rng):
        view = self.game.rules.view(self.state, GM)
        return self.game.bot.choose(view, self.game.rules.offers(view), rng)

    def begin(self):
        while self.game.rules.status(self.game.rules.view(self.state, GM)).preparing:
            self.play(self.game.rules.offers(self.game.rules.view(self.state, GM))[0].command)
        return self

    def players(self):
        seats = self.game.rules.seats(self.game.rules.view(self.state, PUBLIC))
        return [PUBLIC, *(Viewer((seat.id,)) for seat in seats if not seat.gm_only)]

    def known_to(self, viewer):
        return self.game.rules.view(self.state, viewer), [
            seen for event in self.events if (seen := event.seen_by(viewer))
        ]

    def open_to(self, viewer):
        view = self.game.rules.view(self.state, viewer)
        return [(offer, self.game.rules.forecast(view, offer.command)) for offer in self.game.rules.offers(view)]

    def refusal(self, viewer, command):
        try:
            self.game.rules.play(self.state, viewer, command, SeededDice(b""))
        except Refusal as refusal:
            return type(refusal), str(refusal)
        return None

    def names(self):
        return sorted(self.game.rules.pieces(self.game.rules.view(self.state, PUBLIC)).items())

    def _step(self, step):
        assert self.game.rules.faults(step.state) == []
        self.state = step.state
        self.events += step.events
        return self


def assert_alike(plain, other):
    for viewer in plain.players():
        assert other.known_to(viewer) == plain.known_to(viewer)


def meddle_unseen(game, rng):
    """Adds, copies, removes, edits, moves or hands over a hidden piece."""
    kinds = [[AddPiece(kind, game.side, True) for kind in game.kinds]] * 2
    if hidden := game.rows(hidden=True):
        row = rng.choice(hidden)
        kinds += [
            [deed.change for deed in row.deeds],
            [replace(number.change, by=1) for number in row.numbers],
            [switch.change for switch in row.conditions],
            [row.secrets[VEIL].change],
            # An adversary who is handed to a player is no secret from that player.
            [deed.change for deed in row.handovers if game.game.rules.rivals],
            [replace(row.put, to=f"{rng.randint(2, 9)},{rng.randint(2, 9)}")] if row.put else [],
        ]
    with suppress(Refusal):
        game.change(rng.choice(rng.choice([kind for kind in kinds if kind])))


def open_change(game, rng):
    """Adds a piece in view, or copies or removes the last one."""
    last = [row for row in game.rows(hidden=False) if not row.state][-1]
    return rng.choice([AddPiece(rng.choice(game.kinds), game.side), *(deed.change for deed in last.deeds)])


@hiding_games
@pytest.mark.parametrize("seed", range(sized(short=2, long=20)))
def test_nothing_that_the_gm_does_to_hidden_pieces_shows(game, seed):
    rng, plain, other = Random(seed), Game(game).begin(), Game(game).begin()
    for turn in range(sized(short=30, long=80)):
        meddle_unseen(other, rng)
        assert_alike(plain, other)
        if turn % 3:
            command = plain.next_command(rng)
            plain.play(command), other.play(command)
        else:
            change = open_change(plain, rng)
            with suppress(Refusal):
                plain.change(change), other.change(change)
        if game.rules.status(game.rules.view(plain.state, GM)).over or (
            turn % 3 and "revealed" in (n.kind for n in other.events)
        ):
            return
        assert_alike(plain, other)
    for viewer in plain.players():
        assert other.open_to(viewer) == plain.open_to(viewer)


@hiding_games
def test_a_newcomer_is_named_numbered_and_placed_as_if_nothing_were_hidden(game):
    plain, other = Game(game), Game(game)
    other.add(hidden=True), other.add(hidden=True)
    for _ in range(3):
        plain.add(), other.add()
        assert_alike(plain, other)
    names = [row.name for row in rows_of(game, other.state)]
    assert (len(other.rows(hidden=True)), len(set(names))) == (2, len(names))


@hiding_games
@pytest.mark.parametrize("removing", [False, True])
def test_a_revealed_piece_tells_nothing_of_its_hidden_namesakes(game, removing):
    plain, other = Game(game).begin(), Game(game).begin()
    plain.change(plain.add(hidden=True).secrets[HIDE].change)
    first, *_ = [other.add(hidden=True) for _ in range(3)]
    if removing:
        other.change(next(deed.change for deed in first.deeds if str(deed.label) == "Remove"))
    other.change(max(other.rows(hidden=True), key=lambda row: row.name).secrets[HIDE].change)
    assert other.names() == plain.names()
    assert getattr(game.rules.known(game.rules.view(other.state, PUBLIC)), "cards", ()) == getattr(
        plain.state, "cards", ()
    )


@hiding_games
def test_pieces_hidden_before_play_leave_no_gap_in_the_numbers(game):
    plain, other = Game(game), Game(game)
    wanted = plain.add()
    other.add(), other.add(), other.add()
    for _ in range(2):
        other.change(next(row for row in other.rows(hidden=False) if row.id == wanted.id).secrets[HIDE].change)
    assert other.names() == plain.names()
    assert getattr(game.rules.known(game.rules.view(other.state, PUBLIC)), "cards", ()) == getattr(
        plain.state, "cards", ()
    )


@hiding_games
def test_a_piece_that_hides_in_play_renumbers_nobody_and_comes_back_as_itself(game):
    played = Game(game).begin()
    _, middle, _ = played.add(), played.add(), played.add()
    before = played.names()
    played.change(middle.secrets[HIDE].change)
    assert played.names() == [piece for piece in before if piece != (middle.id, middle.name)]
    assert played.change(played.rows(hidden=True)[0].secrets[HIDE].change).names() == before


@hiding_games
def test_hidden_numbers_change_no_view_offer_forecast_or_note(game):
    plain, other = Game(game).begin(), Game(game).begin()
    for played in (plain, other):
        row = played.add()
        played.change(row.secrets[VEIL].change)
    for number in row.numbers:
        if str(number.label) not in PLAIN_TO_SEE and number.value < number.high:
            other.change(replace(number.change, by=1))
    assert other.state != plain.state
    plain.add(), other.add()
    for viewer in plain.players():
        if other.side not in viewer.seats:
            assert (other.known_to(viewer), other.open_to(viewer)) == (plain.known_to(viewer), plain.open_to(viewer))


@hiding_games
def test_a_command_that_names_a_hidden_piece_is_refused_as_if_there_were_none(game):
    plain, other = Game(game).begin(), Game(game).begin()
    hidden, view = other.add(hidden=True).id, game.rules.view(plain.state, GM)
    commands = [
        replace(offer.command, **{field: hidden})
        for offer in game.rules.menu(view)
        for field in offer.command.__struct_fields__
        if isinstance(named := getattr(offer.command, field), str) and named in game.rules.pieces(view)
    ]
    assert commands
    for viewer in plain.players():
        for command in commands:
            assert other.refusal(viewer, command) == plain.refusal(viewer, command) is not None


@hiding_games
def test_a_side_that_a_player_brings_is_named_and_placed_as_if_nothing_were_hidden(game):
    plain, other = Game(game), Game(game)
    for side in game.gm.screen(game.rules.view(other.state, GM)).sides:
        with suppress(Refusal):
            other.change(AddPiece(other.kinds[0], side.id, True))
    # The side has a piece of the same kind as the hidden ones.
    donor, seat = Game(game), plain.players()[1].seats[0]
    donor.side = seat if game.rules.rivals else donor.side
    donor.add()
    own = replace(game.content.own(game.rules.view(donor.state, GM), seat), name="Mine")
    assert other.rows(hidden=True)
    assert_alike(plain.change(Substitute(seat, own)), other.change(Substitute(seat, own)))


@hiding_games
def test_removed_pieces_do_not_count_toward_the_limit(game, monkeypatch):
    # The first samples' maps are full before the real limits are reached.
    monkeypatch.setattr("engine.tactics.gm.roster.MAX_UNITS", 12)
    monkeypatch.setattr("engine.confrontation.rules.setup.MAX_FIGURES", 20)
    played = Game(game)
    with pytest.raises(Refusal, match="holds at most"):  # noqa: PT012
        while True:
            played.change(AddPiece(played.kinds[0], played.side))
    last = played.rows(hidden=False)[-1]
    played.change(next(deed.change for deed in last.deeds if str(deed.label) == "Remove"))
    played.change(AddPiece(played.kinds[0], played.side))
    with pytest.raises(Refusal, match="holds at most"):
        played.change(AddPiece(played.kinds[0], played.side))
