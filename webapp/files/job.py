"""Reads an upload as a program of its own: python -m webapp.files.job UPLOAD FILENAME RULESET

What it finds is left beside the upload. `RULESET` wins a tie between games, but a file for another is still read.
"""

import sys
from pathlib import Path

import msgspec

from engine.registry import installed_games
from webapp.files import histories
from webapp.files.reading import FoundTable, read_file
from webapp.pictures import subprocess_refusals

TABLE_RESULT, OTHER_RESULT = "table.json", "found.json"


def main(upload: Path, filename: str, ruleset: str) -> None:
    games = installed_games()
    preferred_first = dict(sorted(games.items(), key=lambda game: game[0] != ruleset))
    with subprocess_refusals.sending():
        found = read_file(upload, filename, preferred_first, upload.parent)
    result = OTHER_RESULT
    if isinstance(found, FoundTable):
        histories.set_aside(found.history, upload.parent)
        result = TABLE_RESULT
    upload.with_name(result).write_bytes(msgspec.json.encode(found))


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2], sys.argv[3])
