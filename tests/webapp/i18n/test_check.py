import pytest

from webapp.i18n import check

HEADER = 'msgid ""\nmsgstr "Content-Type: text/plain; charset=utf-8\\nPlural-Forms: nplurals=2; plural=(n > 1);\\n"\n\n'
WINS = 'msgid "{who} wins"'
LINK = '#: page.html:1\nmsgid "<a href=\\"x\\">%(n)s%%</a>"'
DICE = 'msgid "a die"\nmsgid_plural "{n} dice"'
PAGE = 'msgid "Open\\n:::gm\\nSecret\\n:::"'


@pytest.fixture
def checked(tmp_path, capsys):
    def run(english, translation):
        blank = 'msgstr[0] ""\nmsgstr[1] ""' if "msgid_plural" in english else 'msgstr ""'
        (tmp_path / "en.pot").write_text(f"{HEADER}{english}\n{blank}\n", "utf-8")
        (tmp_path / "fr.po").write_text(f"{HEADER}{translation}\n", "utf-8")
        return check.main(str(tmp_path / "en.pot"), str(tmp_path / "fr.po")), capsys.readouterr().out

    return run


@pytest.mark.parametrize(
    ("english", "strings"),
    [
        (WINS, 'msgstr "Victoire de {who}, bravo {who}"'),
        (LINK, 'msgstr "<a href=\\"x\\">%(n)s %%</a>"'),
        (DICE, 'msgstr[0] "{n} dé"\nmsgstr[1] "{n} dés"'),
        (DICE, 'msgstr[0] "un dé"\nmsgstr[1] "{n} dés"'),
        (PAGE, 'msgstr "Ouvert\\n:::gm\\nCaché\\n:::"'),
    ],
)
def test_a_sound_translation_passes(checked, english, strings):
    assert checked(english, f"{english}\n{strings}") == (0, "Messages: 1. Faults: 0.\n")


@pytest.mark.parametrize(
    ("english", "translation", "fault"),
    [
        (WINS, "", "has no translation"),
        (WINS, f'{WINS}\nmsgstr ""', "has no translation"),
        (f'msgctxt "duel"\n{WINS}', f'{WINS}\nmsgstr "{{who}} gagne"', "[duel] has no translation"),
        (WINS, f'#, fuzzy\n{WINS}\nmsgstr "{{who}} gagne"', "is marked fuzzy"),
        (WINS, f'{WINS}\nmsgstr "{{qui}} gagne"', "other placeholders"),
        (WINS, f'{WINS}\nmsgstr "Victoire"', "other placeholders"),
        (WINS, f'{WINS}\nmsgstr "<b>{{who}}</b> gagne"', "other tags"),
        (LINK, f'{LINK}\nmsgstr "<a href=\\"y\\">%(n)s</a>"', "other tags"),
        (LINK, f'{LINK}\nmsgstr "<a href=\\"x\\">%(n)s %</a>"', "stray %"),
        (DICE, f'{DICE}\nmsgstr[0] "un dé"\nmsgstr[1] ""', "empty plural form"),
        (DICE, f'{DICE}\nmsgstr[0] "un dé"\nmsgstr[1] "des dés"', "other placeholders"),
        (DICE, 'msgid "a die"\nmsgstr "un dé"', "needs plural forms"),
        (PAGE, f'{PAGE}\nmsgstr "Ouvert\\n:::mj\\nCaché\\n:::"', "other tags or marks"),
    ],
)
def test_a_fault_fails_the_check_and_is_named(checked, english, translation, fault):
    status, said = checked(english, translation)
    assert (status, fault in said, "fr.po" in said) == (1, True, True)
