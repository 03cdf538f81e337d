"""Putting a table's fight away in its scene, and taking one out: as it was prepared, or as it was left."""

from typing import Any

from msgspec.structs import replace

from engine.core.contract import Game
from engine.core.dice.sources import Dice
from engine.core.game.events import OMITTED, Event
from engine.core.game.steps import Step
from engine.core.game.viewer import GM, GM_ONLY
from webapp.tables import scene_list
from webapp.tables.events import FightLeft
from webapp.tables.games import game_of_scene, has_open_scenes
from webapp.tables.parts.documents import DocumentId
from webapp.tables.parts.fight import own_scenario_id
from webapp.tables.parts.guest import Guest
from webapp.tables.parts.scenes import Scene
from webapp.tables.request import Request
from webapp.tables.scene_documents import LeftFight, read_left, read_scenario, write_scenario
from webapp.tables.seats import first_side, player_seats, without_lost_seats
from webapp.tables.table import Table
from webapp.tables.views import seen_by


def scene_to_store(request: Request, scene_id: str) -> Scene:
    """A sample that was not started from a scene gets its scenario here, so that it can be played again."""
    table, game = request.table, request.game
    scene, sample = scene_list.scene_named(table, game, scene_id), game.rules.samples.get(table.fight.scenario)
    if sample and scene.id == table.fight.scene_id and not scene.scenario:
        return replace(scene, scenario=write_scenario(request.documents, game, sample))
    return scene


def is_unfinished(request: Request, scene: Scene) -> bool:
    """Its fight has been set up, and is not over."""
    if request.table.fight.scene_id == scene.id:
        return not request.status.over
    return scene.left is not None


def put_away(request: Request) -> Table:
    """The table with its fight kept in its scene. Its game is still there, for the next to be laid out from."""
    table, fight = request.table, request.table.fight
    if not fight.exists:
        return table
    if request.status.over:
        scene = table.scenes.find(fight.scene_id)
        return scene_list.with_saved(table, replace(scene, done=True)) if scene else table
    kept = LeftFight(
        table.game, request.game.version, fight.scenario, fight.blurb, fight.unseen, table.journal.drawings
    )
    if not table.has_guest_up:
        players = {seat: member.id for member in table.people.members for seat in member.seats}
        kept = replace(kept, portraits=table.journal.portraits, players=players, bots=table.people.bots)
    scene = scene_to_store(request, fight.scene_id)
    return scene_list.with_saved(table, replace(scene, left=request.documents.write(kept)))


def leaving(request: Request) -> FightLeft:
    """What the log says when the table's fight is put away."""
    return FightLeft(has_open_scenes(request.game) or OMITTED)


def without_fight(request: Request, table: Table) -> Step[Table]:
    """Its game goes on holding the party."""
    game = request.game
    step = Step(table.game, ()) if request.status.over else game.campaign.leave(table.game, request.dice)
    after = table.with_game(step.state).with_fight(scenario="", scene="", blurb="")
    after = after.with_journal(drawings=(), portraits=party_portraits(table, game)).without_guest_up()
    return Step(without_lost_seats(after, request.own_game), step.events)


def take_out(request: Request, table: Table, scene: Scene, *, again: bool) -> Step[Table]:
    """The scene's fight takes the place of the table's. With `again`, it starts afresh even if it was left."""
    game, events = game_of_scene(scene, request.own_game), tuple[Event, ...]()
    if game is not request.game:
        change = _with_other_game(request, table, game)
        table, events = change.state, tuple(each.kept_for(GM_ONLY) for each in change.events)
    if scene.left and not again:
        step = _resumed(request, table, scene.left)
    else:
        scenario = read_scenario(request.documents, game, scene)
        named = replace(scenario, id=own_scenario_id(request.next_seq), title=scene.title or scenario.title)
        step = fielded(table, game, named, request.dice)
    table = step.state.with_fight(scene=scene.id, began=request.next_seq)
    table = scene_list.with_saved(table, replace(scene, left=None, done=False))
    return Step(table, (*events, *step.events))


def _with_other_game(request: Request, table: Table, game: Game) -> Step[Table]:
    """From the table's own game to its guest, or back."""
    step = without_fight(request, table) if table.fight.exists else Step(table, ())
    if game is request.own_game:
        return step
    state = table.guest.state if table.guest else game.campaign.found(game.rules.options_type(), request.dice).state
    guest = Guest(state, game.version, up=True, own_unseen=table.fight.unseen)
    return Step(replace(step.state, guest=guest), step.events)


def fielded(table: Table, game: Game, scenario: Any, dice: Dice) -> Step[Table]:
    begun = game.campaign.field(table.game, scenario, dice, table.people.players)
    after = table.with_game(begun.state).with_fight(scenario=scenario.id, blurb=scenario.blurb, unseen=True)
    after = without_lost_seats(after.with_journal(drawings=(), portraits=party_portraits(table, game)), game)
    return Step(with_lone_player_seated(after, game), begun.events)


def with_lone_player_seated(table: Table, game: Game) -> Table:
    """In a game that keeps no party, the seats of one fight need not be those of the next."""
    people = table.people
    if not people.solo or people.players or game.campaign.commands:
        return table
    seats = first_side(table, game)
    members = (replace(member, seats=seats) if member.id == people.host else member for member in people.members)
    return table.with_people(members=tuple(members))


def party_portraits(table: Table, game: Game) -> dict[str, str]:
    """Those that go on to another fight. The opposition's stay behind, as a piece there may have the same id."""
    portraits = table.journal.portraits
    if not portraits or table.has_guest_up:
        return portraits
    seen = seen_by(GM, table, game)
    players, owners = table.people.players, game.rules.owners(seen.view)
    party = {seat.id for seat in seen.seats if seat.id in players or not (seat.gm_only or game.rules.rivals)}
    opposition = {piece for piece in game.rules.pieces(seen.view) if owners.get(piece, piece) not in party}
    return {piece: picture for piece, picture in portraits.items() if piece not in opposition}


def progress_as_at(now: Table, then: Table) -> Table:
    """For going back. Every scene stays as it is prepared, but each fight is left, or finished, as it was then."""
    if now.scenes == then.scenes:
        return now
    earlier = {scene.id: scene for scene in then.scenes.listed}

    def as_it_was(scene: Scene) -> Scene:
        was = earlier.get(scene.id, Scene("", ""))
        return replace(scene, left=was.left, done=was.done) if scene.is_played else scene

    return now.with_scenes(tuple(map(as_it_was, now.scenes.listed)))


def _resumed(request: Request, table: Table, document: DocumentId) -> Step[Table]:
    game = request.game_of(table)
    left = read_left(request.documents, game, document)
    resumed = game.campaign.resume(left.game, table.game, request.dice)
    taken, members = table.people.players, []
    # Only a seat that went away with the fight. One that has been free since was given up, or taken from its player.
    present = {seat.id for seat in player_seats(table, game)}
    for member in table.people.members:
        regained = [seat for seat, player in left.players.items() if player == member.id and seat not in present]
        members.append(replace(member, seats=(*member.seats, *regained)))
    bots = (*table.people.bots, *(seat for seat in left.bots if seat not in taken))
    after = (
        table.with_game(resumed.state)
        .with_fight(scenario=left.scenario, blurb=left.blurb, unseen=left.unseen)
        .with_journal(drawings=left.drawings, portraits=left.portraits | party_portraits(table, game))
        .with_people(members=tuple(members), bots=bots)
    )
    return Step(without_lost_seats(after, game), resumed.events)
