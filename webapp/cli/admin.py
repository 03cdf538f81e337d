"""The commands for whoever runs a server. They all work while it is serving."""

from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import click
from platformdirs import user_data_path
from sqlalchemy.exc import SQLAlchemyError

from webapp.storage import backups
from webapp.storage.database import Database, Unusable
from webapp.storage.store import Store
from webapp.storage.upkeep import Upkeep
from webapp.tables import access, seeds

_Command = Callable[..., None]
_FILE = "fraytable.sqlite3"
_PARTLY_DELETED = "Deleting this table was interrupted. Delete it again."


def setting(flag: str, **details: Any) -> Callable[[_Command], _Command]:
    variable = "FRAYTABLE_" + flag.removeprefix("--").replace("-", "_").upper()
    return click.option(flag, envvar=variable, show_envvar=True, show_default=True, **details)


def storage_options(command: _Command) -> _Command:
    folder = setting(
        "--data-dir",
        default=user_data_path("fraytable", appauthor=False),
        type=click.Path(file_okay=False, path_type=Path),
        help="Where the SQLite database is kept.",
    )
    url = setting("--database-url", default="", help="A database to use instead, such as postgresql://user@host/name.")
    return folder(url(command))


def database_address(data_dir: Path, database_url: str, *, create: bool = False) -> str:
    if database_url:
        return database_url
    if create:
        data_dir.mkdir(0o700, parents=True, exist_ok=True)
    elif not (data_dir / _FILE).exists():
        raise Unusable(f"There is no Fraytable database in {data_dir}. Give the --data-dir that the server uses.")
    return f"sqlite:///{data_dir.resolve() / _FILE}"


@contextmanager
def reporting() -> Iterator[None]:
    try:
        yield
    except (OSError, Unusable, SQLAlchemyError) as error:
        raise click.ClickException(str(getattr(error, "orig", error))) from None


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@storage_options
def backup(file: Path, data_dir: Path, database_url: str) -> None:
    """Copy everything into one new file."""
    with reporting():
        backups.back_up(database_address(data_dir, database_url), file)
    click.echo(f"Saved {file}.")


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@storage_options
def restore(file: Path, data_dir: Path, database_url: str) -> None:
    """Fill a new data folder or database from a backup."""
    with reporting():
        url = database_address(data_dir, database_url, create=True)
        backups.restore(file, url, prepare=lambda copy: seeds.renew_all(Store(copy)))
    click.echo(f"Restored {file}. Its links and its host key work as they did. Each table has a new dice seed.")


@click.command("host-key")
@storage_options
def host_key(data_dir: Path, database_url: str) -> None:
    """Print a new host key. The old one stops working."""
    with reporting(), closing(Database(database_address(data_dir, database_url), migrate=False)) as database:
        click.echo(Upkeep(database).new_host_key(replacing=True))


@click.command()
@click.argument("action", type=click.Choice(["list", "gm-link", "delete"]), default="list")
@click.argument("table_id", metavar="[ID]", default="")
@click.option("--yes", is_flag=True, help="Delete without asking.")
@storage_options
@setting("--public-url", default="http://127.0.0.1:8000", help="The server’s address, for the link.")
def tables(action: str, table_id: str, yes: bool, data_dir: Path, database_url: str, public_url: str) -> None:
    """List the tables, print a new GM link for one, or delete one."""
    with reporting(), closing(Database(database_address(data_dir, database_url), migrate=False)) as database:
        store, upkeep = Store(database), Upkeep(database)
        if action == "list":
            click.echo("\n".join(_row(store, *table) for table in upkeep.tables()) or "There are no tables.")
            return
        if not (table_id.isalnum() and upkeep.has_table(table_id)):
            raise click.ClickException(f"There is no table “{table_id}”. `fraytable tables` lists their ids.")
        saved = store.load(table_id)
        if action == "delete":
            title = _title(saved.state) if saved else table_id
            if yes or click.confirm(f"Delete “{title}” and all its history, for good?", abort=True):
                upkeep.delete_table(table_id)
                click.echo(f"Deleted {table_id}.")
            return
        if saved is None:
            raise click.ClickException(_PARTLY_DELETED)
        role = _role_in_charge(saved.state)
        click.echo(f"{public_url.rstrip('/')}/join/{access.mint(store, table_id, role)[0]}")


def _role_in_charge(state: dict[str, Any]) -> str:
    """Where there is no GM, it is the host who needs a way back in."""
    host = state.get("host")
    if not host:
        return access.GM_ROLE
    has_joined = any(member["id"] == host for member in state.get("members", ()))
    return f"member:{host}" if has_joined else access.INVITE_ROLE


def _row(store: Store, table_id: str, steps: int, played: int) -> str:
    try:
        saved = store.load(table_id)
        about = f"{saved.state['ruleset']:<14}{_title(saved.state)}" if saved else _PARTLY_DELETED
    except Unusable as error:
        about = str(error)
    return f"{table_id}  {datetime.fromtimestamp(played / 1000, UTC):%Y-%m-%d %H:%M} UTC {steps:>6} steps  {about}"


def _title(state: dict[str, Any]) -> str:
    """A stranger typed it, and a terminal would obey its control characters."""
    return "".join(filter(str.isprintable, state["title"]))
