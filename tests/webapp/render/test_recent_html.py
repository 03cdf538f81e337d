from jinja2 import DictLoader

from engine.core.game.ui import Region
from webapp.render.environment import TemplateEnvironment
from webapp.render.recent_html import RecentHtml
from webapp.render.renderer import PageRenderer, Renderer

TEMPLATES = {
    "outer": '{% set last = region("a") %}<p id="outer">{{ value }}{{ region("b") }}{{ last }}</p>',
    "inner": "<i>{{ value }}</i>",
}


def test_html_that_is_in_use_stays_and_the_rest_is_dropped():
    recent = RecentHtml()
    recent["used"], recent["idle"] = ("<p>",), ("<i>",)
    for number in range(30):
        recent[number] = ("x" * 1_000_000,)
        assert recent.get("used") == ("<p>",)
    assert (recent.get("idle"), recent.get(0)) == (None, None)


def test_a_remembered_region_is_filled_with_each_pages_own_regions_and_text_cannot_ask_for_one():
    renderer = Renderer(TemplateEnvironment(loader=DictLoader(TEMPLATES), autoescape=True))
    for secret in ("Ana’s", "Tom’s"):
        page = {"outer": Region("outer", "<slot-for-region 0>"), "a": Region("inner", secret), "b": Region("inner", 2)}
        expected = f'<p id="outer">&lt;slot-for-region 0&gt;<i>2</i><i>{secret}</i></p>'
        assert PageRenderer(renderer, page).changes({}) == {"outer": expected}
