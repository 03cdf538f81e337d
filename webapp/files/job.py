"""Reads an upload as a program of its own: python -m webapp.files.job UPLOAD FILENAME RULESET

What it finds is left beside the upload. `RULESET` wins a tie between games, but a file for another is still read.
"""

import sys
from pathlib import Path

import msgspec

from engine.core.errors import Refusal
from engine.registry import installed_games
from webapp.files import histories
from webapp.files.reading import FoundTable, read_file
from webapp.pictures.limits import REFUSED

TABLE_RESULT, OTHER_RESULT = "table.json", "found.json"

if __name__ == "__main__":
    upload, games = Path(sys.argv[1]), installed_games()
    preferred = dict(sorted(games.items(), key=lambda game: game[0] != sys.argv[3]))
    try:
        found = read_file(upload, sys.argv[2], preferred, upload.parent)
    except Refusal as reason:
        sys.stdout.buffer.write(str(reason).encode())
        sys.exit(REFUSED)
    if isinstance(found, FoundTable):
        histories.set_aside(found.history, upload.parent)
    upload.with_name(TABLE_RESULT if isinstance(found, FoundTable) else OTHER_RESULT).write_bytes(
        msgspec.json.encode(found)
    )
