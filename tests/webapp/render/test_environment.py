"""Our quicker environment must draw what Jinja's own would."""

from fractions import Fraction

import pytest
from jinja2 import DictLoader, Environment, StrictUndefined, UndefinedError, pass_context
from markupsafe import Markup

from engine.core.messages import _
from webapp.render.environment import TemplateEnvironment
from webapp.render.renderer import Renderer


class Text(str):
    pass


VALUES = ["plain", "<b>&\"'", "100%", Text("<i>"), Markup("<br>"), _("{who} & co", who="<Ana>"), 3, 1.5, True, None]
SOURCES = [
    "{{ value }}",
    "{{ [value] }} {{ value ~ '<' }} {{ value if value }}{{ '<' if not value }}",
    "{% set inner %}{{ value }}{% endset %}{{ inner }}{% filter upper %}{{ value }}{% endfilter %}",
    "{% autoescape false %}{{ value }}{% endautoescape %}",
    "{% from 'macros' import boxed %}{% for each in [value] %}{{ boxed(each) }}{{ boxed(text=each) }}{% endfor %}",
    "{% from 'macros' import around %}{% call around() %}{{ value }}{% endcall %}",
    "{{ _('<b>%(it)s</b> 5%%', it=value) }} {{ _('A & B, 5%%') }} {% trans %}It is {{ value }}.{% endtrans %}",
    "{{ ngettext('%(num)d of %(it)s', '%(num)d of all %(it)s', 2, it=value) }}",
    "{% for each in [value] %}{% set own = each %}{{ from_context('own') }}{{ same(each) }}{% endfor %}",
]
MACROS = "{% macro boxed(text) %}<p>{{ text }}</p>{% endmacro %}{% macro around() %}({{ caller() }}){% endmacro %}"


def ours():
    templates = TemplateEnvironment(loader=DictLoader({"macros": MACROS}), autoescape=True)
    Renderer(templates)
    return templates


def jinjas_own():
    templates = Environment(
        loader=DictLoader({"macros": MACROS}),
        autoescape=True,
        undefined=StrictUndefined,
        extensions=["jinja2.ext.i18n"],
    )
    templates.install_null_translations(newstyle=True)
    return templates


@pytest.mark.parametrize("source", SOURCES)
def test_a_value_is_drawn_and_escaped_as_jinja_would(source):
    functions = {"same": lambda value: value, "from_context": pass_context(lambda context, name: context[name])}
    quick, own = (templates.from_string(source) for templates in (ours(), jinjas_own()))
    for value in (*VALUES, Fraction(1, 3)):
        assert quick.render(value=value, **functions) == own.render(value=value, **functions)


@pytest.mark.parametrize("source", ["{{ missing }}", "{{ value.missing }}", "{{ missing() }}"])
def test_something_missing_is_still_an_error(source):
    with pytest.raises(UndefinedError):
        ours().from_string(source).render(value={})


def test_a_templates_indentation_is_left_out_but_its_words_stay_apart_and_a_values_stays():
    source = "<p>\n    one{% if true %}\n    two{% endif %}.\n\n  <i>{{ value }}</i>\n</p>"
    assert ours().from_string(source).render(value="a\n  b") == "<p>\none two.\n<i>a\n  b</i>\n</p>"
