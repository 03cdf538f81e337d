import re

from webapp.folders import static_files

RULES = """(text) => {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(text);
  return [...sheet.cssRules].map((rule) => rule.cssText);
}"""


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
