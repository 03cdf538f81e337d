"""Going from scene to scene. The players' tokens, the decks and the random tables come along."""

from collections.abc import Collection

from msgspec.structs import replace

from engine.api import Company, Dice, OpenCampaign, Plan, Step
from engine.open.data.samples import SAMPLES
from engine.open.model.state import Board, Scenario
from engine.open.model.tokens import GM_SEAT
from engine.open.model.turns import NAMED
from engine.open.rules import fog, maps, party, setup, turns
from engine.open.rules.play import Play

_BLANK = SAMPLES["blank"]


class BoardCampaign(OpenCampaign[Board, Scenario]):
    def blank(self, title: str, plan: Plan | None) -> Scenario:
        scenario = Scenario(_BLANK.id, title, "")
        if plan is None:
            return scenario
        ground, open_doors = maps.ground_of(plan)
        setting = maps.fog_of(plan, "sight" if ground.walls else scenario.fog.mode)
        return replace(scenario, ground=ground, open_doors=open_doors, fog=setting)

    def as_set_up(self, state: Board) -> Scenario:
        return replace(
            self.blank(state.title, None),
            ground=state.ground,
            grid=state.grid,
            open_doors=state.open_doors,
            fog=state.fog.setting,
            uncovered=state.fog.uncovered,
            covered=state.fog.covered,
            tokens=tuple(token for token in state.tokens if token.owner == GM_SEAT),
            marks=tuple(mark for mark in state.marks if mark.owner == GM_SEAT),
        )

    def opposition(self, scenario: Scenario) -> Scenario:
        """A sample's blurb is for those who choose it, and would be read out to the players."""
        return replace(scenario, blurb="", tokens=tuple(token for token in scenario.tokens if token.owner == GM_SEAT))

    def field(self, state: Board, scenario: Scenario, dice: Dice, played: Collection[str] = ()) -> Step[Board]:
        """It is private until it is `staged`."""
        play = setup.laid_out(scenario, dice, replace(_between_scenes(state), tokens=()))
        arrivals = party.placed(play, list(party.tokens_of(state)))
        play.set(tokens=(*arrivals, *play.state.tokens))
        return _settled(play)

    def follow(self, state: Board, scenario: Scenario, dice: Dice) -> Step[Board]:
        return self.field(state, scenario, dice)

    def leave(self, state: Board, dice: Dice) -> Step[Board]:
        return Step(_between_scenes(state), ())

    def resume(self, left: Board, now: Board, dice: Dice) -> Step[Board]:
        """Each of the players' tokens goes back to where it stood."""
        play, carried = Play(left, dice), party.tokens_of(now)
        ids = {token.id for token in carried}
        staying = [token for token in left.tokens if token.owner == GM_SEAT and token.id not in ids]
        returning = [
            replace(token, at=was.at, facing=was.facing) for token in carried if (was := left.by_id.get(token.id))
        ]
        present = {token.id for token in (*staying, *returning)}
        keys = [entry.key for entry in left.order.entries]
        turns.take_out(play, [key for key in keys if key not in present and not key.startswith(NAMED)])
        play.state = replace(
            _between_scenes(now),
            title=left.title,
            ground=left.ground,
            grid=left.grid,
            open_doors=left.open_doors,
            fog=left.fog,
            tokens=(*returning, *staying),
            marks=left.marks,
            order=play.state.order,
        )
        arrivals = party.placed(play, [token for token in carried if token.id not in present])
        play.set(tokens=(*play.state.tokens, *arrivals))
        return _settled(play)

    def with_company(self, state: Board, company: Company, dice: Dice) -> Step[Board]:
        if company == state.company:
            return Step(state, ())
        play = Play(state, dice)
        party.take_company(play, company)
        return _settled(play)

    def staged(self, state: Board, title: str, private: bool, dice: Dice) -> Step[Board]:
        if (title, private) == (state.title, state.private):
            return Step(state, ())
        return _settled(Play(replace(state, title=title, private=private), dice))


def _between_scenes(board: Board) -> Board:
    return Board(
        _BLANK.title,
        board.seats,
        tokens=party.tokens_of(board),
        decks=board.decks,
        tables=board.tables,
        players=board.players,
        met=board.met,
        unmet=board.unmet,
        keys_shown=board.keys_shown,
        private=True,
        company=board.company,
    )


def _settled(play: Play) -> Step[Board]:
    fog.settle(play)
    return play.step()
