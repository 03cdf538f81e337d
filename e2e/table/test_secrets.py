"""Records every byte that a player and a display receive through a game full of secrets."""

import re

import pytest
from playwright.sync_api import expect

from e2e.support.api import Api
from e2e.support.harness import as_upload
from tests.soaks import sized
from tests.webapp.kit import picture

# What to add in hiding, and whose numbers to hide, with one of them and a value for it that no die of the game shows.
SET_UP = {
    "anima": ("Captain Harrow", "Captain Harrow", "Charge Pool size", 87),
    "tactics": ("Hexer", "Corvin", "Full HP", 187),
    "confrontation": ("Old Gharial", "Mire Troll", "STR", 87),
}
STEPS = sized(short=15, long=45)


def plant_secrets(gm, tom, ruleset):
    """Returns each secret as the bytes that would give it away."""
    kind, veiled, number, value = SET_UP[ruleset]
    gm.screen().get_by_label("Whom to add").select_option(label=kind)
    gm.send("Add hidden")
    lurker = gm.page.locator(".combatant.concealed").last
    piece = lurker.get_attribute("id").removeprefix("combatant-")
    lurker.locator("[data-sheet]").click()
    expect(gm.page.locator(f"#sheet-{piece}")).to_be_visible()
    for summary in gm.page.locator("#sheet summary", has_text="Change this").all():
        summary.click()
    gm.page.get_by_label("New name").fill("Zebulon the Unseen")
    gm.send(gm.button("Rename", gm.page.locator("#sheet")))
    gm.page.get_by_label("Give it a picture").set_input_files(as_upload(picture(colour="teal")))
    expect(lurker.locator(".emblem")).to_have_css("background-image", re.compile("/pictures/"))

    for switch in gm.button("Hide numbers", gm.row(veiled)).all():
        gm.send(switch)
    gm.set_number(veiled, number, value)
    gm.tab("Notes")
    gm.page.get_by_role("textbox", name="Your notes").fill("The butler did it")
    expect(gm.page.locator("#notes-state")).to_contain_text("Saved")
    gm.screen().get_by_label("Name of the restore point").fill("Before the trapdoor")
    gm.send("Mark")
    gm.write_page("Dungeon key", "Third stone from the left")
    handout = gm.write_page("Forged will", "All to the nephew", picture(colour="olive"))
    gm.send(gm.button("Tom", handout.get_by_role("group", name="Shown to")))
    gm.send(gm.button("Show to Tom now", handout))
    tom.button("Close").click()
    gm.tab("Log")
    gm.say("/w Tom You are the changeling")
    gm.say("/gmroll d20 # ambush check")
    tom.say("/gm I pocket the ruby")
    pictures = set(re.findall(r"pictures/(\w{64})", gm.page.content()))
    assert len(pictures) == 2
    words = (
        "Zebulon",
        f'"{piece}',
        "butler",
        "trapdoor",
        "Forged will",
        "nephew",
        "Dungeon key",
        "changeling",
        "ambush check",
        "ruby",
    )
    return [re.escape(word) for word in (*words, *pictures)] + [rf"to {value}\b|:{value}[,}}]"], piece, pictures


@pytest.mark.parametrize("ruleset", SET_UP)
def test_no_secret_reaches_a_player_or_the_display_and_the_gm_has_them_all(server, person, ruleset):
    gm, ana, tom, display = (person() for _ in range(4))
    made = gm.context.request.post(f"{server.url}/api/v1/tables", data={"ruleset": ruleset}).json()
    keys, first = made["keys"], next(iter(made["keys"]["seats"]))
    for who, key in ((gm, keys["gm"]), (display, keys["display"])):
        who.open(f"{server.url}/join/{key}")
    ana.page.goto(f"{server.url}/join/{keys['invite']}")
    seat = ana.page.locator(f"label:has([value={first}]) strong").inner_text()
    ana.join(ana.page.url, "Ana", seat)
    tom.join(f"{server.url}/join/{keys['invite']}", "Tom", "No seat yet")
    heard = {who: who.overhear() for who in (gm, ana, display)}
    apis = {
        who: Api(who, server, made["id"], key)
        for who, key in ((gm, keys["gm"]), (ana, keys["seats"][first]), (display, keys["display"]))
    }

    secrets, piece, pictures = plant_secrets(gm, tom, ruleset)
    for step in range(STEPS):
        # To act with the hidden piece would reveal it.
        offers = [offer for offer in apis[gm].get().json()["offers"] if offer["piece"] != piece]
        bold = [offer for offer in offers if re.match("Strike|Attack|Fire|Charge", offer["label"])]
        moves = [offer for offer in offers if re.match("Maneuver|Move", offer["label"])]
        if not offers:
            break
        assert apis[gm].post((bold or moves or offers)[0]["command"]).ok
        if step == STEPS // 2:
            assert apis[gm].post({"type": "undo"}).ok
        for who, api in apis.items():
            heard[who].append(api.get().body())
        if step % 5 == 0:
            ana.catch_up(apis[gm].get().json()["seq"])
            for move in ana.dock.locator(".moves[data-ui-on] [data-offer]:visible").all()[:2]:
                move.click()
                ana.button("Back").click()

    base = f"{server.url}/t/{made['id']}"
    for who, view in ((gm, "gm"), (ana, "play"), (display, "display")):
        parts = [
            "",
            "/log",
            "/search?q=e",
            "/notes",
            "/campaign?section=journal",
            "/journal/search?q=e",
            *(f"/{part}?piece={piece}&at=5,5" for part in ("sheet", "overlay", "point")),
        ]
        urls = [*(f"{base}/{view}{part}" for part in parts), f"{base}/handouts", f"{base}/gm", server.url]
        heard[who] += [who.context.request.get(url).body() for url in urls]
        statuses = {who.context.request.get(f"{base}/pictures/{name}").status for name in pictures}
        assert statuses == ({200} if who is gm else {404})
        who.catch_up(apis[gm].get().json()["seq"])

    def found(who):
        text = b"".join(heard[who]).decode(errors="replace").replace('\\"', '"')
        return [secret for secret in secrets if re.search(secret, text)]

    assert (found(ana), found(display), found(gm)) == ([], [], secrets)
