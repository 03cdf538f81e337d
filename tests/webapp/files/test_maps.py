import codecs
import json

import pytest
from click.testing import CliRunner

from engine.core.errors import Refusal
from tests.webapp.files.kit import checked, uvtt
from webapp.cli.commands import cli
from webapp.files.uvtt import read_map

ROOM = uvtt([[(1, 1), (4, 1), (4, 1), (4, 3)]], doors=[((4, 3), (4, 4), True)], image=True)
FOUND = {"kind": "map", "columns": 10, "rows": 8, "walls": 2, "doors": 1, "image": True}


@pytest.mark.parametrize(
    "data",
    [
        ROOM,
        ROOM | {"format": 1.0, "lights": [{"range": 3}], "objects_line_of_sight": None},
        ROOM | {"line_of_sight": [], "objects_line_of_sight": ROOM["line_of_sight"]},
        ROOM | {"image": "data:image/png;base64," + ROOM["image"].rstrip("=")},
        codecs.BOM_UTF8 + json.dumps(ROOM, indent=2).replace("\n", "\r\n").encode(),
        json.dumps(ROOM).encode("utf-16"),
    ],
    ids=range(6),
)
def test_a_map_is_judged_by_its_structure(tmp_path, data):
    assert checked(tmp_path, data) == FOUND


def test_a_cropped_map_is_shifted_and_clipped():
    walls = [[(40, 22), (53, 22)], [(0, 0), (9, 9)], [(49.993, 20), (49.993, 23)], [(48, 22), (50, 20)]]
    doors = [((51, 24), (52, 24), False), ((5, 5), (5, 6), True)]
    plan, picture = read_map(uvtt(walls, doors, origin=(50, 20)), "Crop")
    assert [(s.a, s.b, s.kind) for s in plan.segments] == [
        ((0, 2), (3, 2), "wall"),
        ((0, 0), (0, 3), "wall"),
        ((1, 4), (2, 4), "open door"),
    ]
    assert picture == b""


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ({"format": 0.3}, "“resolution” is missing"),
        (uvtt(size=(201, 5)), "201 × 5 squares"),
        (uvtt(size=(0, 5)), "from 1 to 200"),
        (uvtt([[(1, 1), (2, "far")]]), r"line of sight\[0\]\[1\].y” must be a number"),
        (ROOM | {"portals": [{"bounds": [{"x": 1, "y": 1}]}]}, r"portals\[0\].bounds” must have at least 2"),
        (ROOM | {"image": "not base64!"}, "“image” must be a picture in base64"),
        (ROOM | {"image": "AAAA"}, "“image” cannot be used"),
        (json.dumps(ROOM)[:-40], "not readable as JSON"),
        ("// Cellar\n" + json.dumps(ROOM), "not readable as JSON: invalid character on line 1"),
        ('{\n"format": 0.3,\n}', "trailing comma in object on line 3"),
        ('{"a": ' + "[" * 50 + "]" * 50 + "}", "nested too deeply"),
        ("[" * 100_000, "nested too deeply"),
        (uvtt([[(n % 2, 1) for n in range(20_002)]]), "over 20,000 stretches"),
    ],
    ids=range(13),
)
def test_a_bad_map_is_refused_with_its_field(tmp_path, data, cause):
    with pytest.raises(Refusal, match=cause):
        checked(tmp_path, data)


def test_a_map_over_the_limit_is_refused_unread(tmp_path):
    with (tmp_path / "huge.uvtt").open("wb") as file:
        file.write(b'{"format": ')
        file.truncate(150 * 2**20 + 1)
    result = CliRunner().invoke(cli, ["check", str(tmp_path / "huge.uvtt")])
    assert (result.exit_code, "up to 150 MB" in result.stderr) == (1, True)


def test_the_command_prints_what_it_finds_or_the_cause(tmp_path):
    (path := tmp_path / "room.dd2vtt").write_text(json.dumps(ROOM))
    run = CliRunner().invoke
    assert json.loads(run(cli, ["check", str(path), "--json"]).stdout) == FOUND
    assert run(cli, ["check", str(path)]).stdout == "A map of 10 × 8 squares: 2 walls, 1 door, a picture.\n"
    for arguments, cause in (([str(path), "--ruleset", "anima"], "without a map"), (["nowhere"], "Cannot read")):
        result = run(cli, ["check", *arguments, "--json"])
        assert (result.exit_code, cause in json.loads(result.stdout)["error"]) == (1, True)
