"""The entry point. To serve, gevent has to patch the standard library before anything else imports it."""

import sys

# These serve nothing, and a pool of processes does not work once patched.
_UNPATCHED = ("check", "simulate", "verify", "backup", "restore", "host-key", "tables")


def main() -> None:
    if not sys.argv[1:] or sys.argv[1] not in _UNPATCHED:
        from gevent import monkey

        monkey.patch_all()

    from webapp.cli.commands import cli

    cli(prog_name="fraytable")
