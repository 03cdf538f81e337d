"""How people get to a table: its name, its address, its lock and its links."""

from msgspec.structs import replace

from engine.core.game.events import event
from engine.core.game.steps import Step
from engine.core.game.viewer import GM_ONLY
from webapp.common import addresses
from webapp.tables.commands.people import Lock, RecordWithdrawal, RenameTable, SetAddress
from webapp.tables.events import LinkWithdrawn, LockSet
from webapp.tables.request import Request, step_to
from webapp.tables.table import Table


def lock(request: Request, change: Lock) -> Step[Table]:
    return step_to(request.table.with_people(locked=change.locked), LockSet(change.locked))


def rename(request: Request, change: RenameTable) -> Step[Table]:
    return step_to(replace(request.table, title=change.name.strip(), untitled=False))


def set_address(request: Request, change: SetAddress) -> Step[Table]:
    return step_to(request.table.with_people(address=addresses.clean(change.address)))


def record_withdrawal(request: Request, command: RecordWithdrawal) -> Step[Table]:
    """The event has every server check the rights of its open pages again."""
    return step_to(request.table, event(LinkWithdrawn(command.link)).kept_for(GM_ONLY))
