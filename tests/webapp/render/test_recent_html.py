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


def test_of_the_regions_held_within_another_only_those_that_changed_are_sent():
    renderer = Renderer(TemplateEnvironment(loader=DictLoader(TEMPLATES), autoescape=True))

    def page(value, a):
        return {"outer": Region("outer", value, {"a": Region("inner", a), "b": Region("inner", 0)})}

    assert PageRenderer(renderer, page("x", 2)).changes(page("x", 1)) == {"a": "<i>2</i>"}
    assert PageRenderer(renderer, page("y", 2)).changes(page("x", 1)) == {
        "outer": '<p id="outer">y<i>0</i><i>2</i></p>'
    }
