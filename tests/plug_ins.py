"""Makes a package look installed, without touching the environment. .ci/installed.py uses pip itself."""

import os
from pathlib import Path

EXAMPLE = Path(__file__).parents[1] / "examples" / "pearl_divers"


def declare(folder, **games):
    """Leaves the record that pip would, with an entry point for each game."""
    record = folder / "plug_ins-1.0.dist-info"
    record.mkdir(parents=True)
    (record / "METADATA").write_text("Metadata-Version: 2.1\nName: plug-ins\nVersion: 1.0\n")
    lines = [f"{name} = {target}" for name, target in games.items()]
    (record / "entry_points.txt").write_text("\n".join(["[fraytable.games]", *lines]))
    return folder


def with_the_example(folder):
    """The value of PYTHONPATH for a process that has Pearl Divers installed."""
    return os.pathsep.join(map(str, (declare(folder, pearls="pearl_divers:GAME"), EXAMPLE)))
