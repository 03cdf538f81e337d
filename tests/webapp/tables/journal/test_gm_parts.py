"""Which lines of a text only the GM reads."""

from random import Random

import pytest

from webapp.tables.journal import gm_parts, merging
from webapp.tables.journal.gm_parts import open_text


@pytest.mark.parametrize(
    "opening",
    [":::gm", "::: GM", ":::dm", ":::secret", "::::gm", "::gm", ":gm", ";;;gm", "：：：ｇｍ", ": : :gm", ":\u200b::gm",
     "> :::gm", "- :::gm", "    :::gm", "gm:::", ":::", ":::gm:::", "```:::gm"],
)  # fmt: skip
def test_a_marker_hides_its_part_however_it_is_spelt(opening):
    assert open_text(f"Before\n{opening}\nxyzzy\n:::\nAfter") == "Before\nAfter"


@pytest.mark.parametrize(
    "rest",
    [
        ":::gm\nxyzzy",
        ":::gm\nxyzzy\n::\nxyzzy",
        ":::gm\nxyzzy :::\nxyzzy",
        ":::gm\nxyzzy\n:::end\nxyzzy",
        ":::gm\n:::gm\nxyzzy\n:::\nxyzzy",
        "The key :::gm xyzzy ::: is lost.\nxyzzy",
        ":::gm\rxyzzy",
    ],
)
def test_a_part_that_is_not_closed_hides_the_rest(rest):
    assert open_text(f"Before\n{rest}") == "Before"


@pytest.mark.parametrize("text", ["At 10:30: go", "|:-:|:-:|", "std::map", ":) ;)", "GM: hello", "a\n\n\nb\n"])
def test_other_colons_hide_nothing(text):
    assert open_text(text) == text


@pytest.mark.parametrize(
    "text",
    ["A\n\n{}\n\nB", "A\n{}\n\nB", "A\n\n{}\nB", "{}\n\nA\n\nB", "A\n\nB\n\n{}\n", "A\n\n{}\n\n{}\n\nB"],
)
def test_no_gap_shows_where_a_part_was(text):
    assert open_text(text.replace("{}", ":::gm\nxyzzy\n:::")) == "A\n\nB"


def test_a_part_stays_after_the_line_that_it_followed():
    whole = "Gate\n:::gm\nTrapped\n:::\nYard\nWell\n:::gm\nDry"
    assert merging.with_gm_parts_of(whole, "Road\nGate\nThe big yard\nWell\nBarn") == (
        "Road\nGate\n:::gm\nTrapped\n:::\nThe big yard\nWell\n:::gm\nDry\n:::\nBarn"
    )


def test_whatever_a_player_makes_of_the_open_lines_the_hidden_ones_stay_and_stay_hidden():
    rng = Random(0)
    for _ in range(2000):
        whole = "\n".join(rng.choices(["a", "b", "", "", ":::gm", ":::", "x ::gm y"], k=rng.randrange(12)))
        typed = "\n".join(rng.choices(["a", "b", "c", "", " "], k=rng.randrange(8)))
        saved = merging.with_gm_parts_of(whole, typed)
        assert open_text(saved) == merging.with_gm_parts_of("", typed)
        assert [line.text for line in gm_parts.layers(saved).hidden] == [
            line.text for line in gm_parts.layers(whole).hidden
        ]
