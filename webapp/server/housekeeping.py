"""What a running server does unasked: it clears what is unused, and keeps its reserve of disk space."""

import logging
import subprocess
import sys
import threading
import time
from datetime import UTC, datetime
from pathlib import Path

import gevent
from sqlalchemy.exc import SQLAlchemyError

from webapp.common import temp_folders
from webapp.storage import unused
from webapp.storage.database import Database

_logger = logging.getLogger(__name__)
_SECONDS_BETWEEN_ROUNDS = 300
_ROOT = Path(__file__).parents[2]


def start(database: Database) -> None:
    threading.Thread(target=_keep_house, args=(database,), daemon=True).start()


def _keep_house(database: Database) -> None:
    while True:
        try:
            _one_round(database)
        except (SQLAlchemyError, OSError) as error:
            _logger.warning("Could not clear what is unused: %s", getattr(error, "orig", error))
        time.sleep(_SECONDS_BETWEEN_ROUNDS)


def _one_round(database: Database) -> None:
    # These wait for the disk, so they run on another thread.
    threads = gevent.get_hub().threadpool
    threads.apply(temp_folders.clear_abandoned)
    if database.disk:
        threads.apply(database.disk.keep_reserve)
    if unused.claim_clearing(database, datetime.now(UTC).date()):
        # The address may hold a password, which arguments would show to other users.
        command = [sys.executable, "-m", "webapp.server.clear_unused"]
        subprocess.run(command, input=database.url.encode(), cwd=_ROOT, check=False)
