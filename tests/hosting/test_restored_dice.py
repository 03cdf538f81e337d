"""A seed that was revealed after a backup was made must not roll again when that backup is restored."""

import hmac
import io
import json
import zipfile

import pytest
from click.testing import CliRunner

from tests.webapp.kit import Browser, Site
from webapp.cli.commands import cli


def fraytable(*arguments):
    result = CliRunner().invoke(cli, [str(argument) for argument in arguments])
    assert result.exit_code == 0, result.output


def exported(table):
    gm = Browser(table.site)
    gm.open(f"/join/{table.keys['gm']}")
    gm.do(type="export")
    with gm.http.get(f"{gm.path}/export") as reply:
        return reply.data


def faces(export):
    steps = json.loads(zipfile.ZipFile(io.BytesIO(export)).read("fraytable.json"))["steps"]
    return [face for step in steps for roll in step["rolls"] for face in roll["faces"]]


def foreseen(seed, first, count):
    """The faces of d20s, by the method in docs/dice.md."""
    return [
        int.from_bytes(hmac.digest(seed, f"{n}:0".encode(), "sha256")) % 20 + 1 for n in range(first, first + count)
    ]


@pytest.mark.parametrize("rolls_before", [0, 1])
def test_the_dice_after_a_restore_cannot_be_foreseen_and_all_of_them_verify(tmp_path, rolls_before):
    site, restored_url = Site(tmp_path), f"sqlite:///{tmp_path}/restored.sqlite3"
    table = site.table("anima")
    for _ in range(rolls_before):
        table.do("gm", type="say", text="/roll 10d20")
    fraytable("backup", tmp_path / "backup", "--database-url", site.url)
    table.do("gm", type="say", text="/roll 10d20")
    original = exported(table)
    revealed = bytes.fromhex(table.get().json["seeds"][0]["revealed"])
    prediction = foreseen(revealed, len(faces(original)) - 10, 10)
    assert faces(original)[-10:] == prediction

    fraytable("restore", tmp_path / "backup", "--database-url", restored_url)
    site.url = restored_url
    site.restart()
    table.do("gm", type="say", text="/roll 10d20")
    restored = exported(table)
    site.database.close()
    assert faces(restored)[:-10] == faces(original)[:-10]
    assert faces(restored)[-10:] != prediction
    (tmp_path / "table.fraytable").write_bytes(restored)
    fraytable("verify", tmp_path / "table.fraytable")
