"""What a table does for its open scenes: it keeps their game up to date, and its own game within reach."""

from dataclasses import replace as with_fields

from msgspec.structs import replace

from engine.core.data import Command
from engine.core.game.open_scenes import Character, Company, OpenCampaign
from engine.core.game.steps import Step
from engine.core.game.viewer import GM_ONLY, PUBLIC, Seat
from webapp.common.names import in_english
from webapp.tables import scene_list
from webapp.tables.commands import OF_THE_OWN_GAME
from webapp.tables.commands.fight import Bring, WaiveLimits
from webapp.tables.commands.journal import CropPortrait, SetPortrait
from webapp.tables.commands.people import SetBot
from webapp.tables.request import Handler, Request
from webapp.tables.seats import seats_on_offer
from webapp.tables.table import Table

_FOR_THE_OWN_GAME = (*OF_THE_OWN_GAME, SetPortrait, CropPortrait, Bring, WaiveLimits, SetBot)


def is_for_own_game(request: Request, command: Command) -> bool:
    """While a guest is up. Someone who is not being shown it must get the same answers as if it were not."""
    return isinstance(command, _FOR_THE_OWN_GAME) or request.table.hides_game_from(request.who.viewer)


def in_own_game(request: Request, command: Command, handle: Handler) -> Step[Table]:
    """Plays a command as if the table were between fights. The open scene stays up."""
    before = request.table
    step = handle(with_fields(request, table=before.without_guest_up()), command)
    table = replace(step.state, guest=before.guest, fight=before.fight).with_scene(stage=before.scene.stage)
    return Step(table, step.events)


def brought_up_to_date(request: Request, step: Step[Table]) -> Step[Table]:
    """After every command, an open scene learns who is in the party, its title, and whether the players see it."""
    table = step.state
    game = request.game_of(table)
    campaign = game.campaign
    if not (isinstance(campaign, OpenCampaign) and table.fight.exists):
        return step
    joined = Step(table.game, ())
    if table.has_guest_up:
        joined = campaign.with_company(table.game, _company(request, table.without_guest_up()), request.dice)
    staged = campaign.staged(joined.state, scene_list.title_in_play(table, game), not table.in_play, request.dice)
    if staged.state is table.game:
        return step
    events = (each.kept_for(None if table.in_play else GM_ONLY) for each in (*joined.events, *staged.events))
    return Step(table.with_game(staged.state), (*step.events, *events))


def _company(request: Request, table: Table) -> Company:
    """Where seats are rivals, one that has no player is the opposition's."""
    game = request.own_game
    seats = tuple(seats_on_offer(table, game, PUBLIC))
    party = (seat for seat in seats if not seat.benched and (seat.id in table.people.players or not game.rules.rivals))
    return Company(seats, tuple(_character(table, seat) for seat in party))


def _character(table: Table, seat: Seat) -> Character:
    picture = table.journal.portraits.get(seat.id, "")
    return Character(seat.id, in_english(seat.name), seat.emblem, picture, table.journal.crops.get(picture))
