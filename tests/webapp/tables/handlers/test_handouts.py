"""Handouts, pictures and private notes."""

import io
import json
import re
from collections import Counter

import pytest
from PIL import Image

from tests.webapp.kit import Browser, Group, picture
from tests.webapp.tables.journal.kit import panel


@pytest.fixture
def group(site):
    return Group(site)


def write(group, **fields):
    group.gm.do(**{"type": "save_page", "title": "The letter", "text": "Meet at **xyzzy**", **fields})
    return group.live.table.journal.pages[-1].id


def converted(group, data, purpose="handout"):
    reply = group.gm.upload(data, purpose)
    assert reply.status_code == 200, reply.text
    stored = group.gm.fetch(reply.text).data
    return Image.open(io.BytesIO(stored)), stored


def test_a_handout_and_its_picture_reach_only_those_it_is_revealed_to_and_only_until_it_is_taken_back(site, group):
    name = group.gm.upload(picture()).text
    handout, display = write(group, picture=name), Browser(site)
    display.open(f"/join/{group.api.keys['display']}")

    def who_has_it():
        return [("xyzzy" in panel(who, page=handout), who.fetch(name).status_code) for who in (group.ana, group.tom)]

    assert (who_has_it(), Browser(site).http.get(f"/t/{group.api.id}/pictures/{name}").status_code) == (
        [(False, 404)] * 2,
        404,
    )
    group.gm.do(type="share_page", page=handout, to=group.ids["Ana"])
    assert (who_has_it(), "The letter" in group.tom.page()) == ([(True, 200), (False, 404)], False)
    group.gm.do(type="show_now", handout=handout)
    assert ("xyzzy" in display.page(), display.fetch(name).status_code) == (False, 404)
    group.gm.do(type="share_page", page=handout)
    assert "<strong>xyzzy</strong>" in display.page()
    group.gm.do(type="share_page", page=handout, to=group.ids["Ana"], shown=False)
    assert who_has_it() == [(False, 404), (True, 200)]


def test_another_tables_gm_cannot_fetch_or_use_a_picture(site, group):
    name, other = group.gm.upload(picture()).text, Group(site)
    assert other.gm.fetch(name).status_code == 404
    assert "not been uploaded" in other.gm.command(type="save_page", title="x", picture=name).text


@pytest.mark.parametrize(
    "text", ["<script>alert(1)</script>", "[x](javascript:alert(1))", "![x](https://example.org/spy.png)"]
)
def test_a_handout_cannot_carry_a_script_or_fetch_from_elsewhere(group, text):
    shown = group.gm.ask("preview", text=text).text
    assert not any(bad in shown for bad in ("<script", 'href="javascript', "<img"))


def test_the_longest_handout_fits_in_any_script(group):
    assert group.gm.ask("commands", command='{"type": "save_page"}', title="字", text="字" * 20_000).status_code == 204
    assert (
        "a page holds 20,000"
        in group.gm.ask("commands", command='{"type": "save_page"}', title="x", text="x" * 20_001).text
    )


def test_a_phone_photo_is_turned_upright_scaled_and_stripped(group):
    exif = Image.Exif()
    exif[0x0112], exif[0x010F] = 6, "SecretCamera"
    photo, file = Image.new("RGB", (1200, 600), "blue"), io.BytesIO()
    photo.paste("red", (0, 0, 600, 600))
    photo.save(file, "JPEG", exif=exif, comment="SecretCamera")
    result, stored = converted(group, file.getvalue(), "portrait")
    assert (result.size, dict(result.getexif()), b"SecretCamera" in stored) == ((256, 512), {}, False)
    assert result.getpixel((128, 20))[0] > 200, "what was on the left is now at the top"


@pytest.mark.parametrize(
    ("saved", "expected"),
    [
        ({"format": "WEBP"}, (255, 0, 0, 255)),
        ({"format": "GIF"}, (255, 0, 0, 255)),
        ({"format": "JPEG", "mode": "CMYK", "colour": (0, 255, 255, 0)}, (255, 0, 0, 255)),
        ({"mode": "RGBA", "colour": (255, 0, 0, 128)}, (255, 0, 0, 128)),
        ({"mode": "I;16", "colour": 32768}, (128, 128, 128, 255)),
        ({"mode": "1", "colour": 1}, (255, 255, 255, 255)),
    ],
)
def test_each_kind_of_picture_keeps_its_colours(group, saved, expected):
    result, _ = converted(group, picture(**saved))
    assert result.convert("RGBA").getpixel((5, 5)) == pytest.approx(expected, abs=6)


def test_an_animation_keeps_its_frames(group):
    more = [Image.new("RGB", (40, 30), colour) for colour in ("green", "blue")]
    assert converted(group, picture(format="GIF", save_all=True, append_images=more))[0].n_frames == 3


@pytest.mark.parametrize(
    ("make", "status", "why"),
    [
        (lambda: b"%PDF-1.7", 422, "PNG, JPEG, WebP or GIF"),
        (lambda: b"", 422, "not a picture"),
        (lambda: picture(format="BMP"), 422, "not a picture"),
        (lambda: picture((900, 900))[:900], 422, "damaged"),
        (lambda: picture((15_000, 10_001), mode="1"), 422, "15,000 × 10,001. The limit is 150 megapixels"),
        (lambda: bytes(50 * 1024 * 1024 + 1), 413, "up to 50 MB"),
    ],
)
def test_a_bad_file_is_refused_with_the_cause_and_the_limit(group, make, status, why):
    reply = group.gm.upload(make())
    assert (reply.status_code, why in reply.text) == (status, True), reply.text


def test_a_player_gives_a_portrait_only_to_their_own_piece_and_a_hidden_pieces_stays_hidden(group):
    mine, secret = group.ana.upload(picture(), "portrait").text, group.gm.upload(picture(colour="green")).text
    assert group.ana.command(type="portrait", piece="bastian", picture=mine).status_code == 403
    group.ana.do(type="portrait", piece="wren", picture=mine)
    group.gm.do(type="add", kind="harrow", side="foes", hidden=True)
    group.gm.do(type="portrait", piece="harrow-2", picture=secret)
    assert [(name in group.tom.page(), group.tom.fetch(name).status_code) for name in (mine, secret)] == [
        (True, 200),
        (False, 404),
    ]


def test_notes_are_private_and_a_save_from_a_stale_device_loses_nothing(site, group):
    def save(text, version):
        return json.loads(group.ana.ask("notes", text=text, version=version).text)

    blank = json.loads(group.ana.page("/notes"))["version"]
    first = save("From the laptop", blank)
    assert save("From the phone", blank)["text"] == "From the phone\nFrom the laptop"
    assert first["text"] == "From the laptop"
    assert [json.loads(who.page("/notes"))["text"] for who in (group.gm, group.tom)] == ["", ""]
    assert group.gm.http.get(group.gm.path.replace("/gm", f"/as-{group.ids['Ana']}/notes")).status_code == 403


def test_a_players_own_page_has_their_sheet_handouts_and_the_quick_rules(group):
    group.gm.do(type="share_page", page=write(group))
    page = group.ana.http.get(group.ana.path.replace("/play", "/handouts")).text
    assert [part in page for part in ('id="sheet-wren"', "xyzzy", "Quick rules", 'id="sheet-bastian"')] == [
        True,
        True,
        True,
        False,
    ]


@pytest.mark.parametrize("format", ["PNG", "WEBP", "JPEG"])
def test_broken_metadata_does_not_spoil_a_picture(group, format):
    assert converted(group, picture(format=format, exif=b"Exif\0\0not a TIFF header"))[0].size == (40, 30)


def test_a_new_piece_does_not_inherit_the_portrait_of_one_that_had_its_id(site):
    group = Group(site, "tactics")
    name = group.gm.upload(picture()).text
    group.gm.do(type="add", kind="Hexer", side="second", hidden=True)
    group.gm.do(type="portrait", piece="hexer-1", picture=name)
    group.gm.do(type="remove", unit="hexer-1")
    group.gm.do(type="add", kind="Hexer", side="second")
    assert group.ana.fetch(name).status_code == 404


def test_a_portrait_follows_a_hidden_piece_that_gives_way_to_a_namesake_and_back(site):
    group = Group(site, "tactics")
    group.gm.do(type="add", kind="Drummer", side="second", hidden=True)
    [lurker] = group.live.table.game.lurkers
    name = group.gm.upload(picture(), "portrait").text
    group.gm.do(type="portrait", piece=lurker.id, picture=name)
    group.gm.do(type="add", kind="Drummer", side="second")
    assert (group.live.table.journal.portraits, group.ana.fetch(name).status_code) == (
        {group.live.table.game.lurkers[0].id: name},
        404,
    )
    group.gm.do(type="undo")
    assert group.live.table.journal.portraits == {lurker.id: name}


def test_only_its_owner_moves_a_portraits_crop_and_a_new_picture_starts_afresh(group):
    first, second = (group.ana.upload(picture(colour=colour), "portrait").text for colour in ("red", "blue"))
    assert "has no picture" in group.ana.command(type="crop_portrait", piece="wren", crop=30).text
    group.ana.do(type="portrait", piece="wren", picture=first)
    assert group.tom.command(type="crop_portrait", piece="wren", crop=30).status_code == 403
    assert group.ana.command(type="crop_portrait", piece="wren", crop=101).status_code == 400
    group.ana.do(type="crop_portrait", piece="wren", crop=30)
    assert f'["{first}",30]' in group.tom.page()
    group.ana.do(type="portrait", piece="wren", picture=second)
    assert f'["{second}",null]' in group.tom.page()


@pytest.mark.parametrize("ruleset", ["anima", "confrontation", "tactics", "open"])
def test_no_two_elements_of_a_page_have_the_same_id(site, ruleset):
    group = Group(site, ruleset)
    for page in (group.gm.page() + group.gm.page("/campaign?section=scenes"), group.ana.page()):
        ids = Counter(re.findall(r'<[^<>]* id="([^"]+)"', re.sub("<template.*?</template>", "", page, flags=re.DOTALL)))
        assert [name for name, count in ids.items() if count > 1] == []
