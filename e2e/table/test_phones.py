"""A whole game of each kind on a phone held each way, with no scrolling. Run with -s to print the board's shares.

Controls are found by their place in the page, not by their words, so that each test runs in any language.
"""

import pytest
from playwright.sync_api import expect

from e2e.pages.open_board import OpenBoard, OpenTable
from e2e.pages.phone import WAYS, Phone
from engine.registry import installed_games
from tests.soaks import LONG, sized

long_only = pytest.mark.skipif(not LONG, reason="a whole game takes minutes")
LOCALES = ("en-GB", "fr-FR")
MIDDLE_OF = """(selector) => {
  const box = document.querySelector(selector).getBoundingClientRect();
  return [box.x + box.width / 2, box.y + box.height / 2];
}"""
SAMPLES = {id: list(game.rules.samples) for id, game in installed_games().items() if not game.rules.freeform}
OVER = "#banner a[href^='replay']"
# While the computer has something to decide too, its answer would redraw the dock under the finger.
AWAITED = "#banner.yours:not(:has(.others))"


def against_the_computer(server, phone, ruleset, sample):
    page = phone.page
    page.goto(server.url)
    page.locator(f"#start-{ruleset} button[name=solo][value='{sample}']").first.tap()
    phone.person.live()
    phone.tap("#more-tabs")
    page.locator(".tabs [data-show=people]").tap()
    phone.person.send(page.locator("button[value*=instant]"))
    phone.tap(".tabs [data-show=board]")


def try_new_forms(phone, tried):
    """Opens each form once, with its odds and warnings, and goes back."""
    openers = phone.person.dock.locator("[data-offer]:not(.closed):visible")
    for place, label in enumerate(openers.all_inner_texts()):
        if label not in tried:
            tried.add(label)
            phone.tap(openers.nth(place))
            phone.tap("[data-back]")
            expect(phone.person.composer).to_have_count(0)


def make_a_move(phone):
    """The first open move as it comes, unless a question has a highlighted answer."""
    dock = phone.person.dock
    answers = dock.locator(".question .primary:visible")
    moves = dock.locator(".move:not(.closed):visible")
    is_only_the_end = dock.locator(".question:is([id$='.end'], [id$='.stay'])").count()
    unmoved = dock.locator(".move:not(.closed):is([id$='.charge'], [id$='.fire'], [id$='.move']):visible")
    control = answers.first if answers.count() else moves.first
    if is_only_the_end and unmoved.count():
        control = unmoved.last
    if control.get_attribute("data-offer"):
        phone.tap(control)
        phone.send("#compose-confirm")
        expect(phone.person.composer).to_have_count(0)
    else:
        phone.send(control)


def play(phone, most_moves):
    """Says whether the game came to its end."""
    tried = set()
    for _ in range(most_moves):
        phone.page.locator(f"{OVER}, {AWAITED}").first.wait_for()
        if phone.page.locator(OVER).count():
            phone.look()
            return True
        try_new_forms(phone, tried)
        make_a_move(phone)
    return False


@long_only
@pytest.mark.parametrize("ruleset", SAMPLES)
@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("locale", LOCALES)
def test_a_whole_game_against_the_computer(server, person, tmp_path, ruleset, way, locale):
    phone = Phone(person, way, tmp_path, locale)
    against_the_computer(server, phone, ruleset, SAMPLES[ruleset][0])
    assert play(phone, most_moves=600)
    phone.report(f"{ruleset}, {way}, {locale}")


@long_only
@pytest.mark.parametrize(
    ("ruleset", "sample"), [(ruleset, each) for ruleset in SAMPLES for each in SAMPLES[ruleset][1:]]
)
@pytest.mark.parametrize("way", WAYS)
def test_the_other_samples_open_in_the_longer_language(server, person, tmp_path, ruleset, sample, way):
    phone = Phone(person, way, tmp_path, "fr-FR")
    against_the_computer(server, phone, ruleset, sample)
    play(phone, most_moves=8)
    phone.report(f"{ruleset}, {sample}, {way}")


@pytest.mark.parametrize("ruleset", sized(short=["confrontation"], long=[*SAMPLES, "open"]))
def test_the_gms_tabs_and_screen_fit_in_french(server, person, tmp_path, ruleset):
    gm = Phone(person, "upright", tmp_path, "fr-FR")
    table = gm.page.request.post(f"{server.url}/api/v1/tables", data={"ruleset": ruleset}).json()
    page = gm.person.open(f"{server.url}/join/{table['keys']['gm']}").page
    expect(page.locator("html")).to_have_attribute("lang", "fr")
    for size in WAYS.values():
        page.set_viewport_size(size)
        for tab in page.locator(".tabs [data-show]").all():
            if not tab.is_visible():
                page.locator("#more-tabs").click()
            tab.click()
            gm.look()
        page.locator(".tabs [data-show=board]").click()
        page.locator("#screen-toggle").click()
        expect(page.locator("#combatants")).to_be_attached()
        gm.look()
        page.locator("#screen-toggle").click()
    gm.report(f"{ruleset}, the GM's tabs")


def tap_a_token(phone, name):
    phone.tap_the_map(OpenBoard(phone.person).on_screen(name))


def walk(phone, name, place):
    tap_a_token(phone, name)
    expect(phone.page.locator("#token-menu .quick")).to_be_visible()
    phone.tap_the_map(OpenBoard(phone.person).on_screen(place))
    OpenBoard(phone.person).expect_at(name, place)


@long_only
@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("locale", LOCALES)
def test_a_whole_fight_at_the_open_table(server, person, tmp_path, way, locale):
    """The GM and a player are both on phones. Marrec opens a door, and fights until an eel is dead."""
    table = OpenTable(server, person, "cellar")
    table.gm.page.close()
    gm, ana = (Phone(person, way, tmp_path, locale) for _ in range(2))
    gm.person.open(f"{server.url}/join/{table.keys['gm']}").page.locator(".tabs [data-show=board]").tap()
    ana.person.open(f"{server.url}/join/{table.keys['red']}")
    expect(ana.page.locator("#map-viewport")).to_have_attribute("data-ui-names", "")
    for place in ((5.5, 3.5), (7.5, 4.5)):
        walk(ana, "Marrec", place)
    ana.send("#fog-marks button")
    expect(ana.person.dock).to_be_hidden()

    gm.person.reach(ana.person.seq)
    # The eels are in sight, so the banner offers the fight.
    gm.send(gm.person.banner.get_by_role("button").first)
    expect(gm.person.log.locator("[data-for-order]").first).to_be_attached()
    expect(gm.person.log.locator("[data-total]")).to_have_count(0)
    eel = gm.page.locator("#turn-strip [data-finds=t4]")
    for _ in range(60):
        ana.person.reach(gm.person.seq)
        if ana.page.locator("#next-turn").count():
            tap_a_token(ana, "Marrec")
            ana.send(ana.page.locator("#token-menu .roll-button").last)
            ana.send("#next-turn")
            gm.person.reach(ana.person.seq)
        elif eel.get_attribute("aria-current") and gm.person.log.locator("[data-total]").count():
            gm.tap(".tabs [data-show=log]")
            gm.tap(gm.person.log.locator("[data-total]").last)
            expect(gm.page.locator("#applying")).to_be_visible()
            before = gm.person.seq
            gm.tap_the_map(gm.page.evaluate(MIDDLE_OF, "#piece-t4 .disc"))
            gm.person.reach(before + 1)
            gm.tap(".tabs [data-show=board]")
            gm.tap(eel)
            if int(gm.page.locator("#token-menu input[name=typed]").first.input_value()) <= 0:
                break
            gm.send(gm.page.locator("#token-menu .roll-button").first)
            gm.send("#next-turn")
        else:
            gm.send("#next-turn")
    else:
        pytest.fail("the eel never died")
    gm.send("#token-menu button[value*=remove_tokens]")
    gm.tap("#order-toggle")
    gm.send("#order-editor button[value*=end_order]")
    expect(ana.page.locator("#turn-strip li")).to_have_count(0)
    ana.report(f"open, {way}, {locale}")
    gm.report(f"open, GM, {way}, {locale}")
