"""What a language does besides looking messages up: contexts, grammar at placeholders, plurals and numbers."""

from fractions import Fraction

import pytest
from markupsafe import Markup

from engine.core.messages import Messages, _, message, n_, p_
from webapp.i18n.languages import in_language_of
from webapp.render import escaping
from webapp.render.renderer import percent


class Sample(Messages, prefix="test.wording"):
    saves = message("{who} saves", context="roll")


@pytest.fixture(autouse=True)
def in_french(add_language):
    french = {
        "Save": "Enregistrer",
        "roll|Save": "Sauvegarde",
        "roll|{who} saves": "{who} résiste",
        ("{n} die", "{n} dice"): ("{n} dé", "{n} dés"),
    }
    add_language("fr", french)
    with in_language_of("fr"):
        yield


def test_a_context_picks_a_sense_and_falls_back_on_the_plain_message(site):
    assert [str(each) for each in (_("Save"), p_("roll", "Save"), p_("other", "Save"), Sample.saves("Ana"))] == [
        "Enregistrer",
        "Sauvegarde",
        "Enregistrer",
        "Ana résiste",
    ]
    template = site.app.jinja_env.from_string('{{ pgettext("roll", "Save") }} {% trans "roll" %}Save{% endtrans %}')
    assert template.render() == "Sauvegarde Sauvegarde"


@pytest.mark.parametrize(
    ("text", "who", "worded"),
    [
        ("tour de {who}", "Ana", "tour d’Ana"),
        ("De {who}", "Élise", "D’Élise"),
        ("tant que {who} joue", "Ana", "tant qu’Ana joue"),
        ("tour de {who}", "Hugo", "tour de Hugo"),
        ("tour de {who}", "le MJ", "tour du MJ"),
        ("À {who} de jouer", "le MJ", "Au MJ de jouer"),
        ("parle à {who}", "les joueurs", "parle aux joueurs"),
        ("tour de {who}", "Le Borgne", "tour de Le Borgne"),
        ("garde {who}", "Ana", "garde Ana"),
        ("succède {who}", "Ana", "succède Ana"),
        ("voilà {who}", "le MJ", "voilà le MJ"),
        ("{who} joue", "Jean de Arc à le Mans", "Jean de Arc à le Mans joue"),
        ("{who} {who}", "Ana de", "Ana de Ana de"),
    ],
)
def test_words_before_a_placeholder_fit_its_value(text, who, worded):
    assert str(_(text, who=who)) == worded


def test_the_grammar_reaches_across_tags():
    assert escaping.gettext("de <b>%(who)s</b>", who="Ana <i>") == "d’<b>Ana &lt;i&gt;</b>"
    assert escaping.gettext("à %(who)s", who=Markup("<b>le MJ</b>")) == "au <b>MJ</b>"


def test_zero_is_singular():
    assert [str(n_("{n} die", "{n} dice", n)) for n in (0, 1, 2)] == ["0 dé", "1 dé", "2 dés"]


def test_numbers_have_a_decimal_comma_and_a_space_before_the_percent_sign():
    assert (str(_("{far} cm", far=2.5)), escaping.gettext("%(far)s cm", far=2.5)) == ("2,5 cm", "2,5 cm")
    assert percent(Fraction(5, 12)).split() == ["42", "%"]
