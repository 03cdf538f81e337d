import pytest

from tests.webapp.kit import Browser, Group
from webapp.render.markdown import markdown


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("2d6*10 gold and 1d4*5 silver", "2d6*10 gold and 1d4*5 silver"),
        ("(2d6+3)*2, d%*10, STR*2 or 3*level", "(2d6+3)*2, d%*10, STR*2 or 3*level"),
        ("*2d6*10 gold* and **1d4*5** silver", "<em>2d6*10 gold</em> and <strong>1d4*5</strong> silver"),
        (
            "*real* un*believ*able *3* poles, 受到*3点*伤害",
            "<em>real</em> un<em>believ</em>able <em>3</em> poles, 受到<em>3点</em>伤害",
        ),
        ("STR*LVL and CON*LVL, str*lvl+con*lvl", "STR*LVL and CON*LVL, str*lvl+con*lvl"),
        ("2d6 *10 gold and 1d4* 5", "2d6 *10 gold and 1d4* 5"),
        (
            "*un*fair: d20 *3* times, *roll 1d4* 5 times",
            "<em>un</em>fair: d20 <em>3</em> times, <em>roll 1d4</em> 5 times",
        ),
        ("`2d6*10`", "<code>2d6*10</code>"),
    ],
)
def test_arithmetic_keeps_its_stars_and_emphasis_still_works(typed, shown):
    assert markdown(typed) == f"<p>{shown}</p>\n"


TOO_COMPLEX = {
    "short rows under many headings": "|a" * 200 + "\n" + "|-" * 200 + "\n" + "a\n" * 300,
    "a long address used many times": "[a]: /" + "x" * 10_000 + "\n\n" + "[a] " * 100,
    "quotes within quotes": ">" * 100 + " deep",
    "lists within lists": "- " * 100 + "deep",
    "emphasis within emphasis": "*a **a " * 50 + " a** a*" * 50,
    "open brackets": "[" * 20_000,
    "open addresses": "[a](" * 300 + "b" * 15_000,
    "stars": "a" + "*" * 19_999,
}


@pytest.mark.parametrize("kind", TOO_COMPLEX)
def test_markdown_that_would_take_too_much_work_is_shown_whole_as_typed(kind):
    shown = markdown(TOO_COMPLEX[kind] + "<b>")
    assert shown.replace("<br>", "\n").unescape() == f"<p>{TOO_COMPLEX[kind]}<b></p>"
    assert "<b>" not in shown


def test_the_longest_ordinary_handouts_are_formatted():
    section = (
        "## The mill\n\nThe **old mill** stands by the [river](https://example.org/é), and its wheel turns slowly. "
    )
    prose = (section + "The miller, a grey man, asks a toll. " * 8 + "\n\n- flour\n  - *damp*\n\n") * 47
    table = "|a|b|c|d|e|\n|-|-|-|-|-|\n" + "|12|Goblin raiders|2d6|north|no|\n" * 199
    assert len(prose) > 19_000
    assert markdown(prose).count('href="https://example.org/%C3%A9"') == 47
    assert markdown(table).count("<td>") == 995


def test_the_writer_is_told_why_and_the_readers_get_the_text(site):
    group, text = Group(site), ">" * 100 + " deep"
    assert "too much formatting" in group.gm.ask("preview", text=text).text
    group.gm.do(type="save_page", title="Well", text=text)
    group.gm.do(type="share_page", page=group.live.table.journal.pages[0].id)
    assert f"<p>{text}</p>" in group.ana.page(f"/campaign?section=journal&page={group.live.table.journal.pages[0].id}")


def test_a_display_may_not_ask_for_a_preview(site):
    group, display = Group(site), Browser(site)
    display.open(f"/join/{group.api.keys['display']}")
    assert [each.ask("preview", text="*a*").status_code for each in (group.gm, group.ana, display)] == [200, 200, 403]
