"""The real server, except that every table gets the same dice seed, so that a test's game is repeatable."""

from gevent import monkey

monkey.patch_all()

from webapp.cli.commands import cli  # noqa: E402
from webapp.tables import seeds  # noqa: E402

seeds.new_seed = lambda: b"browser tests"
cli()
