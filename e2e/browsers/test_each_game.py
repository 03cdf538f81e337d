"""A short flow of each game in Firefox and in WebKit: join, act, drag, get a push and reload, with no script error."""

import io
import time
from math import dist

import pytest
from PIL import Image
from selenium.common.exceptions import StaleElementReferenceException
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from e2e.support import other_browsers
from e2e.support.harness import Server
from e2e.support.remote_table import RemoteTable

# Selenium's own driver for WebKitGTK makes this call.
pytestmark = pytest.mark.filterwarnings("ignore:setting remote_server_addr:DeprecationWarning")

MIDDLE = """(element) => {
  const { x, y, width, height } = element.getBoundingClientRect();
  return [x + width / 2, y + height / 2];
}"""


class Player:
    def __init__(self, driver):
        self.driver = driver

    def until(self, condition, what):
        waiting = WebDriverWait(self.driver, 30, 0.1, ignored_exceptions=[StaleElementReferenceException])
        return waiting.until(lambda _: condition(), f"Waited for {what}")

    def find(self, selector, text=""):
        def in_sight():
            found = self.driver.find_elements(By.CSS_SELECTOR, selector)
            return next((each for each in found if text in each.text and each.is_displayed()), None)

        return self.until(in_sight, f"{selector} {text}")

    def read(self, selector, attribute):
        return self.driver.find_element(By.CSS_SELECTOR, selector).get_dom_attribute(attribute)

    def live(self):
        self.until(lambda: self.read("#connection", "data-state") == "live", "the connection")

    def reach(self, seq):
        self.until(lambda: int(self.read("body", "data-seq")) >= seq, f"step {seq}")

    def join(self, table, seat):
        self.driver.get(table.link("invite"))
        self.find("[name=name]").send_keys("Ana")
        self.find(".seat-choice label", seat).click()
        self.find("#join > button").click()
        self.live()

    def press(self, label):
        self.find(".dock button", label).click()

    def evaluate(self, function, *arguments):
        return self.driver.execute_script(f"return ({function})(...arguments)", *arguments)

    def point_in(self, layer, place):
        """Where a place in an SVG layer's own units is on the screen."""
        script = """(id, [x, y]) => {
          const point = new DOMPoint(x, y).matrixTransform(document.getElementById(id).getScreenCTM());
          return [point.x, point.y];
        }"""
        return self.evaluate(script, layer, place)

    def place_of(self, piece):
        return tuple(map(float, self.read(piece, "data-at").split(",")))

    def drag(self, start, end):
        chain = ActionChains(self.driver, duration=100)
        pointer = chain.w3c_actions.pointer_action
        halfway = [(a + b) / 2 for a, b in zip(start, end, strict=True)]
        pointer.move_to_location(*map(round, start)).pointer_down()
        pointer.move_to_location(*map(round, halfway)).move_to_location(*map(round, end)).pointer_up()
        chain.perform()

    def shows_strong_red(self, selector):
        x, y = self.evaluate(MIDDLE, self.find(selector))
        screen = Image.open(io.BytesIO(self.driver.get_screenshot_as_png())).convert("RGB")
        near = screen.crop((x - 20, y - 20, x + 20, y + 20))
        return any(red > 2 * max(green, blue) > 0 and red > 170 for _, (red, green, blue) in near.getcolors(2000))

    def reload(self):
        self.driver.refresh()
        self.live()


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("server"), "e2e.support.serve_with_faults")
    yield server
    server.kill()
    assert "Traceback" not in server.errors()


@pytest.fixture(scope="module", params=["firefox", "webkit"])
def driver(request):
    with getattr(other_browsers, request.param)() as driver:
        yield driver


@pytest.fixture
def ana(driver, tmp_path):
    """Leaves a screenshot in the test's folder."""
    yield Player(driver)
    # The ground is painted, and the camera comes to rest, a moment after a page has loaded.
    time.sleep(1)
    driver.save_screenshot(tmp_path / "end.png")
    assert driver.execute_script("const { faults } = sessionStorage; sessionStorage.clear(); return faults") is None


def test_a_script_error_is_noticed(server, driver):
    driver.get(server.url)
    driver.execute_script("document.head.append(Object.assign(document.createElement('script'), { src: '/none.js' }))")
    Player(driver).until(lambda: "none.js" in driver.execute_script("return sessionStorage.faults ?? ''"), "the fault")
    driver.execute_script("sessionStorage.clear()")


def test_anima_prime(server, ana):
    """Its board has nothing to drag."""
    table = RemoteTable(server, "anima")
    ana.join(table, "Wren")
    table.send("say", text="The tide is rising")
    ana.find("#log .said", "The tide is rising")
    ana.press("Maneuver")
    ana.press("Roll now")
    ana.find("#stage .die.thrown")
    dice = ana.read("#stage", "data-roll")
    ana.reload()
    ana.find("#stage", "Wren maneuvers")
    assert ana.read("#stage", "data-roll") == dice


def test_confrontation(server, ana):
    table, pikeman = RemoteTable(server, "confrontation"), ".figure[aria-label='Pikeman 1']"
    ana.join(table, "The Lantern Watch")
    ana.drag(*(ana.evaluate(MIDDLE, ana.find("[data-hand] .card", name)) for name in ("Pikemen", "Crossbows")))
    ana.find("[data-hand] li:first-child", "Crossbows")
    ana.drag(*(ana.evaluate(MIDDLE, ana.find("[data-hand] .card", name)) for name in ("Pikemen", "Crossbows")))
    ana.find("[data-hand] li:first-child", "Pikemen")
    ana.press("Seal the order")
    ana.find("#banner:not(.yours)")
    ana.reach(table.take("Take the suggested order"))
    ana.press("We start")
    ana.press("Play Pikemen")
    ana.find(".figure.lit")
    ana.drag(ana.point_in("world", ana.place_of(pikeman)), ana.point_in("world", (22, 25)))
    ana.until(lambda: dist(ana.place_of(pikeman), (22, 25)) < 0.5, "the figure to move")
    ana.reload()
    assert dist(ana.place_of(pikeman), (22, 25)) < 0.5


def test_grid_tactics(server, ana):
    table = RemoteTable(server, "tactics")
    ana.join(table, "Clan Heron")
    ana.reach(table.take("Wait"))
    ana.find("#banner.yours")
    ana.find("#unit-isolt").click()
    ana.find("[data-moves=isolt]")
    start, (x, y) = ana.read("#unit-isolt", "data-tile"), ana.evaluate(MIDDLE, ana.find("#unit-isolt"))
    # Up the hill, which is well within her reach.
    ana.drag((x, y), (x + 50, y - 40))
    ana.find("#log", "Isolt moves")
    end = ana.read("#unit-isolt", "data-tile")
    ana.reload()
    assert ana.read("#unit-isolt", "data-tile") == end != start


def test_the_open_table(server, ana):
    table, marrec = RemoteTable(server, "open", "cellar"), ".token[aria-label=Marrec]"
    ana.join(table, "Red")
    ana.drag(ana.evaluate(MIDDLE, ana.find(f"{marrec} .disc")), ana.point_in("scaled", (7.5, 4.5)))
    ana.until(lambda: ana.place_of(marrec) == (7.5, 4.5), "the token to move")
    ana.find("#chat-text").send_keys("/roll 2d6", Keys.ENTER)
    ana.find("#log .table_rolled", "Ana rolls 2d6")
    table.send("say", text="The water is rising")
    ana.find("#log .said", "The water is rising")
    ana.reload()
    assert ana.place_of(marrec) == (7.5, 4.5)
    # WebKit can stretch a layer from a few pixels, and a token is then a grey blur.
    ana.until(lambda: ana.shows_strong_red(f"{marrec} .disc"), "a sharp red token")
