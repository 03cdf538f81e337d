"""The `fraytable` command: serving, and the tools that need no server."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from ipaddress import ip_network
from pathlib import Path

import click

from engine.core.errors import Malformed, Refusal
from engine.core.messages import either
from engine.core.simulation import Stalled
from engine.registry import installed_games
from webapp.alerts import guard
from webapp.cli import admin
from webapp.common import addresses
from webapp.files import report
from webapp.replay.verify import verify
from webapp.server import serving
from webapp.settings import Settings
from webapp.simulator import batch

_JSON = click.option("--json", "as_json", is_flag=True, help="Print JSON.")


class _ServeByDefault(click.Group):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if not args or (args[0].startswith("-") and args[0] not in ("--help", "--version")):
            args = ["serve", *args]
        return super().parse_args(ctx, args)


@click.group(cls=_ServeByDefault)
@click.version_option(package_name="fraytable")
def cli() -> None:
    """A virtual tabletop that knows the rules. With no command, it serves."""


@cli.command()
@admin.setting("--host", default="127.0.0.1", help="Where to listen. 0.0.0.0 lets your home network in.")
@admin.setting("--port", default=8000, type=click.IntRange(0, 65535), help="0 picks a free one.")
@admin.storage_options
@admin.setting("--public-url", default="", help="The address that players use, for invite links.")
@admin.setting(
    "--trusted-proxy", default="", help="Addresses or networks of proxies on other computers, with commas between."
)
@admin.setting(
    "--alert-hosts", default="", help="Private or plain HTTP hosts that alerts may reach, with commas between."
)
def serve(
    host: str, port: int, data_dir: Path, database_url: str, public_url: str, trusted_proxy: str, alert_hosts: str
) -> None:
    """Serve tables until interrupted."""
    try:
        public_url = addresses.clean(public_url)
    except Malformed as error:
        raise click.BadParameter(str(error), param_hint="--public-url") from None
    try:
        proxies = tuple(str(ip_network(each, strict=False)) for each in trusted_proxy.replace(",", " ").split())
    except ValueError as error:
        raise click.BadParameter(str(error), param_hint="--trusted-proxy") from None
    allowed = tuple(alert_hosts.replace(",", " ").split())
    try:
        for entry in allowed:
            guard.listed_host(entry)
    except ValueError as error:
        raise click.BadParameter(str(error), param_hint="--alert-hosts") from None
    with admin.reporting():
        url = admin.database_address(data_dir, database_url, create=True)
        serving.serve(Settings(url, host, public_url, trusted_proxies=proxies, alert_hosts=allowed), port, click.echo)


for _command in (admin.backup, admin.restore, admin.host_key, admin.tables):
    cli.add_command(_command)


@cli.command()
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--ruleset", default="", help="The game that it is for. Left out, a roster’s headings decide.")
@_JSON
def check(file: Path, ruleset: str, as_json: bool) -> None:
    """Read a map, a roster or an export as the server would, and say what it holds."""
    games = installed_games()
    if ruleset and ruleset not in games:
        raise click.BadParameter(f"It is one of {either(games)}.", param_hint="--ruleset")
    with _reporting(as_json):
        facts = report.facts(file, games, ruleset)
    click.echo(json.dumps(facts) if as_json else report.in_words(facts))


@cli.command()
@click.argument("ruleset", type=click.Choice(list(installed_games())))
@click.option("--scenario", default="", help="A sample’s id, or an exported file. Left out, the first sample.")
@click.option("--games", default=100, type=click.IntRange(1, 1_000_000), show_default=True)
@click.option("--seed", default=0, show_default=True, help="The same seed gives the same games.")
@click.option("--bot", "bots", multiple=True, metavar="SIDE=random", help="Has a side pick evenly among its moves.")
@_JSON
def simulate(ruleset: str, scenario: str, games: int, seed: int, bots: tuple[str, ...], as_json: bool) -> None:
    """Play bot against bot on all cores, and say who wins."""
    game = installed_games()[ruleset]
    with _reporting(as_json):
        totals = batch.simulate(game, batch.scenario_named(game, scenario), games, seed, bots)
    click.echo(json.dumps(batch.facts(totals)) if as_json else batch.in_words(totals))


@cli.command("verify")
@click.argument("export", type=click.Path(path_type=Path))
@_JSON
def verify_dice(export: Path, as_json: bool) -> None:
    """Work out every roll of an exported table again from its revealed seeds."""
    with _reporting(as_json):
        findings = verify(export, installed_games())
    click.echo(json.dumps(asdict(findings)) if as_json else findings.in_words())


@contextmanager
def _reporting(as_json: bool) -> Iterator[None]:
    try:
        yield
    except (Refusal, Stalled, OSError) as error:
        cause = f"Cannot read {error.filename}: {error.strerror}." if isinstance(error, OSError) else str(error)
        if as_json:
            click.echo(json.dumps({"error": cause}))
        raise click.ClickException(cause) from None
