"""Reads a file that was dropped on a table, as a program of its own.

python -m webapp.files.table_job UPLOAD FILENAME RULESET leaves the GM's change beside the upload, with any picture.
"""

import sys
from pathlib import Path

import msgspec

from engine.registry import installed_games
from webapp.files.reading import change_from_file
from webapp.pictures import subprocess_refusals

RESULT = "change.json"


def main(upload: Path, filename: str, ruleset: str) -> None:
    with subprocess_refusals.sending():
        change = change_from_file(upload, filename, installed_games()[ruleset], upload.parent)
    upload.with_name(RESULT).write_bytes(msgspec.json.encode(change))


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2], sys.argv[3])
