"""Whatever is sent, the answer is a result or a refusal."""

import io
import json
import zipfile
from contextlib import suppress
from random import Random

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from engine.core.errors import Refusal
from engine.registry import installed_games
from tests.soaks import sized
from tests.webapp.kit import sample_with_pieces
from tests.webapp.owner import Owner
from webapp.files.reading import read_file
from webapp.tables.commands import TABLE_COMMANDS

GAMES = installed_games()
fuzzing = settings(
    max_examples=sized(short=50, long=200),
    deadline=None,
    derandomize=True,
    database=None,
    suppress_health_check=list(HealthCheck),
)
ODD = st.sampled_from(
    [
        "",
        "\0",
        "-1",
        "1,1",
        "nan,inf",
        "1e999",
        "9" * 5000,
        "\ud800",
        "wren",
        "nix",
        "first",
        "captain-1",
        "watch",
        "t1",
        "red",
        "Luck",
    ]
)
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.integers(-2, 9) | st.floats() | st.text(max_size=8) | ODD,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=5), inner, max_size=3),
    max_leaves=5,
)


@fuzzing
@given(
    st.lists(
        st.sampled_from([*"0123456789d%f!+-<>= #(){},@/٣²", " adv", "kh", "kl", "dh", "dl", "r", "ro", "100", "d6"]),
        max_size=12,
    ).map("".join)
)
def test_dice_expressions(site, table, expression):
    assert site.http.get("/api/v1/odds/dice", query_string={"expr": expression}).status_code in (200, 400, 422, 429)
    assert table.post("gm", {"type": "say", "text": f"/roll {expression}"}).status_code in (200, 400, 422)


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_commands(site, timers, game):
    table = site.table(game.id, scenario=sample_with_pieces(game.id))

    @settings(fuzzing, max_examples=sized(short=80, long=400))
    @given(
        st.sampled_from((*TABLE_COMMANDS, *game.rules.commands, *game.gm.changes)),
        st.lists(VALUES, min_size=1, max_size=3),
        st.integers(0),
    )
    def send(kind, values, seed):
        rng, now = Random(seed), table.get(before=0).json
        command, names = {"type": kind.__struct_config__.tag}, kind.__struct_encode_fields__
        # Half start from a legal move, and so get past the first checks.
        if now["offers"] and seed % 2:
            command = rng.choice(now["offers"])["command"]
            names, values = list(command), values[1:]
        command |= zip(rng.sample(names, len(names)), values, strict=False)
        body = json.dumps({"id": now["seq"], "command": command})
        assert site.http.post(f"{table.url}/commands", data=body, headers=table.header("gm")).status_code < 500

    send()


def places(value, path=()):
    yield path
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield from places(value[key], (*path, key))


def with_value(document, path, value):
    if not path:
        return value
    changed = document.copy()
    changed[path[0]] = with_value(document[path[0]], path[1:], value)
    return changed


@pytest.fixture
def originals(site):
    owner, table = Owner(site), site.table("tactics")
    table.do("gm", type="export")
    owner.open(f"/join/{table.keys['gm']}")
    with owner.http.get(f"{owner.path}/export") as reply:
        files = {"table": reply.data}
    for extension in ("csv", "xlsx"):
        with owner.http.get(f"/library/confrontation/template.{extension}") as reply:
            files[extension] = reply.data
    files["scenario"] = owner.new("confrontation", "scenario", "sample:mill/").export()
    corner, far = {"x": 0, "y": 0}, {"x": 4, "y": 3}
    resolution = {"map_origin": corner, "map_size": far, "pixels_per_grid": 10}
    files["map"] = json.dumps(
        {
            "format": 0.3,
            "resolution": resolution,
            "line_of_sight": [[corner, far]],
            "portals": [{"bounds": [corner, far], "closed": True}],
        }
    ).encode()
    return files


def read(tmp_path, data):
    (tmp_path / "file").write_bytes(data)
    return read_file(tmp_path / "file", "file", GAMES, tmp_path)


@pytest.mark.parametrize("kind", ["csv", "xlsx", "map", "scenario"])
def test_damaged_files(originals, tmp_path, kind):
    original = originals[kind]
    assert read(tmp_path, original)

    @settings(fuzzing, max_examples=sized(short=30, long=120))
    @given(st.integers(0, len(original)), st.integers(0, 40) | st.just(len(original)), st.binary(max_size=6))
    def damage(at, removed, added):
        with suppress(Refusal):
            read(tmp_path, original[:at] + added + original[at + removed :])

    damage()


@pytest.mark.parametrize("kind", ["map", "scenario", "table"])
def test_files_with_any_value_anywhere(originals, tmp_path, kind):
    original = originals[kind]
    document = json.loads(original if kind == "map" else zipfile.ZipFile(io.BytesIO(original)).read("fraytable.json"))
    assert read(tmp_path, json.dumps(document).encode())

    @settings(fuzzing, max_examples=sized(short=20, long=100))
    @given(st.sampled_from(list(places(document))), VALUES)
    def change(path, value):
        with suppress(Refusal):
            read(tmp_path, json.dumps(with_value(document, path, value)).encode())

    change()
