"""The entry point. gevent has to patch the standard library before anything else imports it."""


def main() -> None:
    from gevent import monkey

    monkey.patch_all()

    from webapp.cli import cli

    cli(prog_name="fraytable")
