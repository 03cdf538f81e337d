import io
import json
import zipfile
from random import Random

import pytest

from engine.core.errors import Malformed
from engine.core.game.viewer import GM
from engine.registry import installed_games
from tests.webapp.files.kit import checked
from tests.webapp.kit import Browser, Group, picture, sample_with_pieces
from tests.webapp.owner import Owner


def exported(browser):
    with browser.http.get(f"{browser.path}/export") as reply:
        assert reply.status_code == 200, reply.text
        return reply.data


def document(data):
    return json.loads(zipfile.ZipFile(io.BytesIO(data)).read("fraytable.json"))


def received(site, data):
    owner = Owner(site)
    reply = owner.send_file(data)
    assert reply.status_code == 200, reply.text
    owner.open(reply.text)
    return owner, site.services.registry.load(reply.text.split("/")[2])


def play(group, steps):
    rng = Random(0)
    for _ in range(steps):
        if offers := group.api.get().json["offers"]:
            group.api.do("gm", **rng.choice(offers)["command"])


@pytest.mark.parametrize("ruleset", installed_games())
def test_a_table_moves_with_its_game_history_and_pictures_and_plays_on(site, elsewhere, ruleset):
    group = Group(site, ruleset, scenario=sample_with_pieces(ruleset))
    name = group.gm.upload(picture()).text
    group.gm.do(type="save_page", title="A map", picture=name)
    play(group, 105)
    group.gm.do(type="export")
    gm, live = received(elsewhere, exported(group.gm))
    old = group.live
    assert (live.table.game, live.table.journal.pages, live.table.people.members) == (
        old.table.game,
        old.table.journal.pages,
        old.table.people.members,
    )
    assert list(live.entries(GM))[1:] == list(old.entries(GM))
    assert gm.fetch(name).data == group.gm.fetch(name).data
    for browser in (gm, group.gm):
        browser.do(type="restore", seq=40)
    assert live.table.game == old.table.game
    gm.do(**group.api.get().json["offers"][0]["command"])
    elsewhere.restart()
    assert elsewhere.services.registry.load(live.id).table == live.table


def test_an_export_holds_no_key_no_seed_and_nobody_elses_private_text(site, elsewhere):
    group = Group(site)
    group.ana.do(type="say", text="/w Tom between us")
    group.ana.do(type="say", text="/gm for the GM")
    group.ana.ask("notes", text="my diary")
    group.gm.ask("notes", text="the twist")
    assert group.gm.http.get(f"{group.gm.path}/export").status_code == 409
    assert group.ana.command(type="export").status_code == 403
    group.gm.do(type="export")
    assert group.ana.http.get(f"{group.ana.path}/export").status_code == 403
    text = json.dumps(document(data := exported(group.gm)))
    seed = site.services.store.load(group.live.id).seed.hex()
    secrets = (seed, *group.api.keys.values(), "between us", "my diary")
    assert [secret for secret in secrets if secret in text] == []
    gm, live = received(elsewhere, data)
    assert ("for the GM" in gm.page(), "the twist" in gm.page("/notes")) == (True, True)
    assert elsewhere.services.store.load(live.id).seed.hex() != seed

    own, ana, late = gm.link(f"claim:{group.ids['Ana']}"), Browser(elsewhere), Browser(elsewhere)
    for browser, link, status in ((late, gm.link("invite"), 403), (ana, own, 200), (late, own, 403)):
        browser.open(link)
        assert browser.submit(browser.path, returning=group.ids["Ana"]).status_code == status
    assert "for the GM" in ana.page()
    assert late.http.get(ana.path).status_code == 403


def test_with_no_gm_an_export_takes_the_opponents_consent(site):
    ana, tom = Browser(site), Browser(site)
    ana.submit("/tables", ruleset="confrontation", role="player")
    ana.submit(ana.path, name="Ana", seat="watch")
    tom.join(ana.link("invite").rsplit("/", 1)[1], "Tom", "brood")
    tom.do(type="say", text="/gmroll d6 # my secret")
    tom.do(type="stand", seat="brood")
    assert ana.command(type="export").status_code == 422
    tom.do(type="sit", seat="brood")
    ana.do(type="export")
    assert ana.command(type="consent", proposal=1, agree=True).status_code == 403
    assert ana.http.get(f"{ana.path}/export").status_code == 409
    tom.do(type="consent", proposal=1, agree=True)
    assert ["my secret" in json.dumps(document(exported(player))) for player in (ana, tom)] == [False, True]


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda d: d.update(fraytable=3), "newer Fraytable"),
        (lambda d: d.update(ruleset="chess"), "“ruleset” is chess"),
        (lambda d: d.update(kind="spell"), "“kind” must be"),
        (lambda d: d["steps"].pop(1), "none missing"),
        (lambda d: d["steps"][1].pop("at"), "missing required field `at`"),
        (lambda d: d["steps"][1].update(patch=[[["game", "round"], "soon"]]), r"step 2.*round"),
        (lambda d: d["steps"][1].update(patch=[[["no", "such"], 1]]), "step 2"),
        (lambda d: d["steps"][1].update(notes=[{"kind": "unheard_of"}]), "step 2"),
        (lambda d: d["start"]["game"]["fighters"][0].update(action=-4), "breaks a rule"),
    ],
)
def test_a_damaged_table_is_refused_whole(site, tmp_path, spoil, cause):
    group = Group(site)
    group.gm.do(type="export")
    spoil(spoilt := document(exported(group.gm)))
    with pytest.raises(Malformed, match=cause):
        checked(tmp_path, spoilt)


def test_a_file_that_was_zipped_again_opens_unless_a_picture_was_changed(site, tmp_path):
    group = Group(site)
    group.gm.do(type="save_scene", title="An inn", picture=group.gm.upload(picture()).text)
    group.gm.do(type="export")
    packed = zipfile.ZipFile(io.BytesIO(exported(group.gm)))

    def zipped(change):
        with zipfile.ZipFile(file := io.BytesIO(), "w") as again:
            for name in packed.namelist():
                again.writestr(f"My table/{name}", change(name, packed.read(name)))
                again.writestr(f"__MACOSX/My table/{name}", b"\0")
        return file.getvalue()

    assert checked(tmp_path, zipped(lambda _, data: data))["steps"] == group.live.seq
    with pytest.raises(Malformed, match="not the one that was exported"):
        checked(tmp_path, zipped(lambda name, data: picture(format="WEBP") if "pictures" in name else data))
    with pytest.raises(Malformed, match="unpacks to 151 MB"):
        checked(tmp_path, bomb())


def bomb():
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1) as packed:
        packed.writestr("fraytable.json", bytes(151 * 2**20))
    return file.getvalue()
