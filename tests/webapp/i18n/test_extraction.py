import io
import re
import subprocess
import sys
from pathlib import Path

import pytest
from babel.messages.pofile import read_po

from webapp.i18n import extractors

ROOT = Path(__file__).parents[3]


def extracted(kind, source):
    file = io.BytesIO(source.encode())
    file.name = "example"
    return [texts for _line, _function, texts, _comments in getattr(extractors, kind)(file, {}, [], {})]


@pytest.mark.parametrize(
    ("kind", "source", "texts"),
    [
        ("python", '_("50% of {a}", a=n_("a die", "{n} dice", 2))', [("50% of {a}",), ("a die", "{n} dice")]),
        ("python", 'a = message("{who} wins")\nb = plural("one", "{n}")', [("{who} wins",), ("one", "{n}")]),
        ("template", '{{ _("50%% of %(a)s", a=_("all")) }}', [("50%% of %(a)s",), ("all",)]),
        ("template", "{% trans %}Half is\n  50% of {{ a }}{% endtrans %}", [("Half is 50%% of %(a)s",)]),
        ("script", '_("{a}!", { a: n_("one", "{n}", 2) }); `${_("in")}`', [("{a}!",), ("one", "{n}"), ("in",)]),
        ("python", 'p_("roll", "Save")\nplural("a", "b", context="c")', [("roll", "Save"), ("c", "a", "b")]),
        ("template", '{{ pgettext("roll", "Save") }}{% trans "c" %}a{% endtrans %}', [("roll", "Save"), ("c", "a")]),
        ("script", 'p_("roll", "Save")', [("roll", "Save")]),
        ("data", '[{"name": "Charge", "context": "skill", "text": "Runs"}]', [("skill", "Charge"), ("Runs",)]),
        ("data", '[{"id": "x", "name": "Big", "texts": {"log": "Grows"}, "effects": [{"reason": "Size"}]}]',
         [("Big",), ("Grows",), ("Size",)]),
    ],
)  # fmt: skip
def test_messages_are_found(kind, source, texts):
    assert extracted(kind, source) == texts


@pytest.mark.parametrize(
    ("kind", "source", "fault"),
    [
        ("python", '_(f"{who} wins")', "one plain string"),
        ("python", 'p_(sense, "Save")', "a context must be"),
        ("python", "_(name)", "one plain string"),
        ("python", '_("a" if b else "c")', "one plain string"),
        ("python", '_("{n:g} cm", n=1)', "write a placeholder"),
        ("python", '_("%(who)s wins", who=1)', "write a placeholder"),
        ("python", '_("{who} wins", name=1)', "no value for “who”"),
        ("template", '{{ _("a" ~ b) }}', "one plain string"),
        ("template", '{{ _("50% more") }}', "a percent sign as %%"),
        ("template", '{{ _("%(who)s wins") }}', "no value for “who”"),
        ("script", "_(`${who} wins`)", "one plain string"),
        ("script", '_("a" + b)', "one plain string"),
        ("data", '{"text": "Within {X cm"}', "write a placeholder"),
    ],
)
def test_a_malformed_message_stops_the_extraction(kind, source, fault):
    with pytest.raises(SystemExit, match=f"example:1: .*{re.escape(fault)}"):
        extracted(kind, source)


def test_the_configuration_reaches_a_games_code_templates_scripts_and_data(tmp_path):
    files = {
        "game/rules.py": '_("Code")',
        "game/templates/board.html": '{{ _("Template") }}',
        "game/static/board.js": '_("Script")',
        "game/data/traits.json": '[{"name": "Data"}]',
    }
    for name, source in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(source)
    babel = [sys.executable, "-m", "babel.messages.frontend", "--quiet"]
    subprocess.run([*babel, "extract", "-F", ROOT / "pyproject.toml", "-o", "out.pot", "."], cwd=tmp_path, check=True)
    with (tmp_path / "out.pot").open("rb") as catalogue:
        assert {message.id for message in read_po(catalogue)} == {"", "Code", "Template", "Script", "Data"}
