"""What a language does besides looking messages up: contexts, grammar at placeholders, plurals and numbers."""

from datetime import date
from fractions import Fraction

import msgspec
import pytest
from markupsafe import Markup

from engine.core.errors import Malformed
from engine.core.messages import Messages, _, message, n_, p_
from engine.core.reading import read_form
from webapp.i18n.languages import in_language_of, written_date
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
        ("Créer un {who}", "armée", "Créer une armée"),
        ("Créer un {who}", "artefact", "Créer un artefact"),
        ("succède {who}", "Ana", "succède Ana"),
        ("chuchote à {who}", "MJ", "chuchote au MJ"),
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


def test_a_stored_number_is_written_as_the_reader_writes_it():
    worded = [str(_("{x}", x=stored)).split() for stored in ("7.5/15", "20,000", "−10%", "1.2.3", "12.5,3")]
    assert worded == [["7,5/15"], ["20", "000"], ["−10", "%"], ["1.2.3"], ["12.5,3"]]


def test_a_template_keeps_the_decimal_point_wherever_a_program_reads_it(site):
    source = (
        "{% macro step() %}L{{ n }}{% endmacro %}"
        '<path d="M{{ n }}{{ step() }}" title="{{ n }}"/><input type="number" value="{{ n }}"><b>{{ n }}</b>'
    )
    assert site.app.jinja_env.from_string(source).render(n=2.5) == (
        '<path d="M2.5L2.5" title="2,5"/><input type="number" value="2.5"><b>2,5</b>'
    )


def test_a_typed_decimal_may_have_a_comma():
    class Sent(msgspec.Struct):
        length: float
        place: str

    assert read_form({"length": "2,5", "place": "1,2"}, Sent) == Sent(2.5, "1,2")
    with pytest.raises(Malformed):
        read_form({"length": "2,500", "place": ""}, Sent)


def test_a_date_is_in_the_readers_language():
    assert written_date(date(2026, 2, 3)) == "3 février 2026"


def test_zero_is_singular():
    assert [str(n_("{n} die", "{n} dice", n)) for n in (0, 1, 2)] == ["0 dé", "1 dé", "2 dés"]


def test_numbers_have_a_decimal_comma_and_a_space_before_the_percent_sign():
    assert (str(_("{far} cm", far=2.5)), escaping.gettext("%(far)s cm", far=2.5)) == ("2,5 cm", "2,5 cm")
    assert percent(Fraction(5, 12)).split() == ["42", "%"]
