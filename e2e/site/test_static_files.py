import re

from e2e.support.remote_table import RemoteTable
from webapp.folders import static_files

RULES = """(text) => {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(text);
  return [...sheet.cssRules].map((rule) => rule.cssText);
}"""
COLOURS = """() => [...document.querySelectorAll("body, .top, .dock, .cloth, .terrain, .figure")].map((element) => {
  const { color, backgroundColor, fill, stroke, boxShadow } = getComputedStyle(element);
  return [color, backgroundColor, fill, stroke, boxShadow];
})"""


def test_the_browser_reads_the_same_rules_in_each_minified_stylesheet(server, person):
    page = person().page

    def rules(text):
        # A value with a variable in it is kept as it was typed, line breaks and all.
        unbroken = (re.sub(r"\s*\n\s*", " ", rule) for rule in page.evaluate(RULES, text))
        return [re.sub(r"(?<=[,(/])\s+|\s+(?=[,)/])", "", rule) for rule in unbroken]

    sheets = {name: data.decode() for name, data in static_files().items() if name.endswith(".css")}
    assert sheets
    for name, source in sheets.items():
        sent = page.request.get(f"{server.url}/static/{name}").text()
        assert len(sent) < len(source)
        assert rules(sent) == rules(source), name


def test_a_browser_without_light_dark_gets_the_same_colours(server, person):
    link = RemoteTable(server, "confrontation").link("gm")
    current = person().open(link).page
    older = person(user_agent="Mozilla/5.0 Chrome/111.0.0.0").open(link).page
    assert "light-dark(" not in older.evaluate("getComputedStyle(document.body).getPropertyValue('--ink')")
    both = (current, older)
    for page in both:
        page.locator("#scenery").wait_for()
    light = [page.evaluate(COLOURS) for page in both]
    for page in both:
        page.emulate_media(color_scheme="dark")
    dark = [page.evaluate(COLOURS) for page in both]
    assert light[0] == light[1] != dark[0] == dark[1]
