"""Cards as players paste them. All of these are made up."""

import unicodedata

import pytest

from engine.confrontation.editor.cards import card_text
from engine.confrontation.editor.cards.ability_names import written_as
from engine.confrontation.model.basics import Ability
from engine.confrontation.model.content import Artifact, Weapon
from engine.confrontation.model.magic import Faith, Magic

NUMBERS = "10 - 3 - 4/5 - 2/6 - 7/1"
PROVOST = """Prévôt des salines.
12,5 - 5 - 4/6 - 3/9 - 7/4
TIR=2 ; fronde : FOR3, 10/20/35.
Gaffe, cotte de mailles.
Commandement/15, Enchaînement/1,
Bretteur, Instinct de survie.
(Contre-attaque.)
Champion vétéran des Salines. Taille moyenne.
51 PA
"""
HERON = """Héron de fer.
10/25 - 2 - 6/12 - 2/11 - -7/1
Énorme/1, Charge bestiale, Vol.
Créature des Salines. Très grande taille.
133 PA
"""


def troops(text, language=None):
    found = card_text.read(text, language)
    assert list(map(str, found.problems)) == []
    return [each.entry for each in found.entries]


def card(*lines, numbers=NUMBERS):
    [troop] = troops("\n".join(["Garde", numbers, *lines]))
    return troop.profile


def abilities(profile):
    return [written_as(ability) for ability in profile.abilities]


def numbers_of(p):
    return p.move, p.initiative, p.attack, p.strength, p.defence, p.resilience, p.courage, p.discipline


def remarks(text):
    return " ".join(str(remark) for each in card_text.read(text).entries for remark in each.remarks)


def test_every_line_of_a_french_card_is_read():
    provost, heron = (troop.profile for troop in troops(f"{PROVOST}\n{HERON}"))
    assert (provost.name, numbers_of(provost)) == ("Prévôt des salines", (12.5, 5, 4, 6, 3, 9, 7, 4))
    assert (provost.aim, provost.weapon) == (2, Weapon("fronde", 3, (10, 20, 35)))
    assert abilities(provost) == ["Leadership/15", "Sequence/1", "Fencer", "Survival Instinct/6"]
    assert (provost.character, provost.rank, provost.people, provost.cost) == (True, "veteran", "Salines", 51)
    assert provost.equipment == "Gaffe, cotte de mailles"
    assert (heron.move, heron.air_move, heron.courage, heron.fear, heron.size) == (10, 25, 0, 7, "enormous")
    assert (abilities(heron), heron.rank) == (["Enormous", "Brutish Charge", "Flight"], "creature")


def reordered(text):
    name, numbers, *rest = text.splitlines()
    return "\n".join([name, numbers, *reversed(rest)]) + "\n"


PASTED_AS = {
    "no blank line": PROVOST + HERON,
    "windows": f"{PROVOST}\n{HERON}".replace("\n", "\r\n"),
    "double spaced": (PROVOST + HERON).replace("\n", "\n\n"),
    "typographic": f"{PROVOST}\n{HERON}".replace(" - ", "\u00a0– ").replace("-7", "−7"),
    "tight dashes": f"{PROVOST}\n{HERON}".replace(" - ", "-"),
    "spaced slashes": f"{PROVOST}\n{HERON}".replace("/", " / "),
    "decomposed": unicodedata.normalize("NFD", f"{PROVOST}\n{HERON}"),
    "no full stops": f"{PROVOST}\n{HERON}".replace(".\n", "\n"),
    "another order": f"{PROVOST}\n{reordered(HERON)}",
    "wrapped in a name": f"{PROVOST}\n{HERON}".replace("de survie", "de\nsurvie").replace("e best", "e\nbest"),
    "quoted": "".join(f"> {line}\n" for line in f"{PROVOST}\n{HERON}".splitlines()),
    "forum": f"[b]{PROVOST}\n-----\n**{HERON}".replace("salines.", "salines.[/b]").replace("fer.", "fer.**"),
    "title, headings and total": f"Mon ost\n\nPersonnages :\n{PROVOST}\nTroupes\n\n{HERON}\nTotal : 184 PA",
    "column headings": (PROVOST + HERON).replace("fer.\n", "fer.\nMOU - INI - ATT/FOR - DEF/RES - COU/DIS\n"),
    "one line each": PROVOST.replace("\n", " ") + "\n" + HERON.replace("\n", " "),
    "cost beside the name": PROVOST + HERON.replace("133 PA", "").replace("fer.", "fer (133 PA)"),
    "labels": PROVOST
    + HERON.replace("10/25 - 2 - 6/12 - 2/11 - -7/1", "MOU 10/25 INI 2\nATT/FOR 6/12, DEF: 2, RES: 11\nPEUR 7 DIS 1"),
}


@pytest.mark.parametrize("way", PASTED_AS)
def test_a_list_reads_the_same_however_it_was_pasted(way):
    assert troops(PASTED_AS[way]) == troops(f"{PROVOST}\n{HERON}")


@pytest.mark.parametrize("change", [str.upper, str.lower, lambda text: text.translate(str.maketrans("éîÉ", "eiE"))])
def test_letter_case_and_accents_do_not_matter(change):
    [troop], [wanted] = troops(change(PROVOST)), troops(PROVOST)
    assert (troop.profile.abilities, troop.profile.rank, troop.profile.cost) == (
        wanted.profile.abilities,
        "veteran",
        51,
    )


@pytest.mark.parametrize(
    "name", ["3 x Garde", "3x Garde.", "3 × Garde", "Garde x3", "Garde (x3)", "Garde (3)", "3 Garde", "- 3 x Garde :"]
)
def test_a_count_goes_with_the_name(name):
    [troop] = troops(f"{name}\n{NUMBERS}\n14 PA")
    assert (troop.count, troop.profile.name, troop.profile.cost) == (3, "Garde", 14)


def test_a_list_may_give_its_counts_above_the_cards():
    assert [troop.count for troop in troops(f"Ost\n4 x Gardes\n\nGarde\n{NUMBERS}\n14 PA\n\n{HERON}")] == [4, 1]


@pytest.mark.parametrize(("name", "cost"), [("3 x Garde (42 PA)", 14), ("3 x Garde, 42 AP each", 42)])
def test_a_cost_beside_a_count_is_for_them_all_unless_it_says_each(name, cost):
    assert troops(f"{name}\n{NUMBERS}")[0].profile.cost == cost


@pytest.mark.parametrize(
    ("numbers", "wanted"),
    [
        ("7.5 -3- 4/5 -2/6 - -/-", (7.5, 3, 4, 5, 2, 6, 0, 0)),
        ("- - - - -/- - -/10 - -/-", (0, 0, 0, 0, 0, 10, 0, 0)),
        ("10\t3\t4/5\t2/6\t7/-", (10, 3, 4, 5, 2, 6, 7, 0)),
        ("10 - 3 - 4/5 - 2/6 -7/1", (10, 3, 4, 5, 2, 6, 7, 1)),
        ("10 - 3 - 4/5 - 2/6 - 3 - 7/1", (10, 3, 4, 5, 2, 6, 7, 1)),
    ],
)
def test_the_line_of_numbers(numbers, wanted):
    assert numbers_of(card(numbers=numbers)) == wanted


@pytest.mark.parametrize(
    "line",
    [
        "TIR=3 ; Arc / FOR 4, portée 20-40-60",
        "AIM=3; Arc: STR4, 20/40/60.",
        "TIR 3 Arc (FOR 4, 20 / 40 / 60 cm)",
        "TIR = 3.\nÉpée, Arc/FOR 4 ; portée : 20–40–60.",
        "TIR=3 ; Arc : FOR4,\n20/40/60.",
    ],
)
def test_a_ranged_weapon(line):
    profile = card(line)
    assert (profile.aim, profile.weapon, profile.abilities) == (3, Weapon("Arc", 4, (20, 40, 60)), ())


@pytest.mark.parametrize(
    ("kind", "wanted"),
    [("Artillerie lourde à effet de zone.", ("heavy", True)), ("(Light piercing artillery)", ("light", False))],
)
def test_a_war_machine(kind, wanted):
    machine = card(f"Onagre : FOR 14, 30/60/90. {kind}", "PS=6", "Machine de guerre des Salines.")
    assert (machine.weapon.artillery, machine.weapon.zone) == wanted
    assert (machine.structure, machine.rank, machine.abilities) == (6, "war-machine", ())


@pytest.mark.parametrize(
    ("name", "line", "machine"),
    [
        ("Sapeur", "Servant/onagre, Bravoure.", "Onagre lourd"),
        ("Servant de baliste", "", "Baliste"),
        ("Servant", "", ""),
    ],
)
def test_a_crew_is_paired_with_the_machine_that_it_names(name, line, machine):
    machines = f"Onagre lourd\n{NUMBERS}\nPS=5\n\nBaliste\n{NUMBERS}\nPS=4"
    assert troops(f"{name}\n{NUMBERS}\n{line}\n\n{machines}")[0].serves == machine


@pytest.mark.parametrize("line", ["3 x 14 PA", "14 PA x 3 = 42 PA", "14 PA. 3 figurines."])
def test_a_count_may_go_with_the_cost(line):
    [troop] = troops(f"Garde\n{NUMBERS}\n{line}")
    assert (troop.count, troop.profile.cost, troop.profile.abilities) == (3, 14, ())


@pytest.mark.parametrize(("numbers", "doubtful"), [("10 - 3 - 4/5 - 2/6 -7/1", True), ("10 -3 -4/5 -2/6 -7/1", False)])
def test_a_dash_that_could_make_fear_is_remarked_on(numbers, doubtful):
    assert ("For FEAR" in remarks(f"Garde\n{numbers}")) == doubtful


@pytest.mark.parametrize(
    ("line", "wanted"),
    [
        ("Initié de l’Eau/Sorcellerie.", Magic(4, "initiate", ("water",), paths="Sorcellerie")),
        ("Maître de l'Air, du Feu et des Ténèbres / Cendre, Suie.",
         Magic(4, "master", ("air", "fire", "darkness"), paths="Cendre, Suie")),
        ("Initié : Feu, Terre (Runes)", Magic(4, "initiate", ("fire", "earth"), paths="Runes")),
        ("Adept of Earth and Light/Runes.", Magic(4, "adept", ("earth", "light"), paths="Runes")),
    ],
)  # fmt: skip
def test_a_magician(line, wanted):
    profile = card(line, "POU=4", "Esprit de l'Eau, Coup de maître/2.")
    assert (profile.magic, abilities(profile)) == (wanted, ["Spirit of Water", "Master Strike/2"])


@pytest.mark.parametrize(
    "lines",
    [
        ("FOI=0/2/1", "Fidèle de la Source/12,5.", "Champion zélote des Salines."),
        ("Création : 0, Altération : 2, Destruction : 1", "Zélote. Aura 12,5 cm."),
        ("Aspects : C0/A2/D1", "Zélote/12,5"),
        ("FAITH=-/2/1", "Faithful of the Spring/12.5. Saltmarsh Zealot."),
    ],
)
def test_a_priest(lines):
    profile = card(*lines)
    assert (profile.faith, profile.abilities) == (Faith("zealot", 12.5, 0, 2, 1), ())


@pytest.mark.parametrize(
    ("line", "wanted"),
    [
        ("Saltmarsh Elite Champion. Large size.", (True, "elite", "Saltmarsh", "large", "")),
        ("Regular of the Salt Flats, small size", (False, "regular", "Salt Flats", "small", "")),
        ("Légende vivante d’Ys. Socle de cavalerie.", (False, "living-legend", "Ys", "large", "cavalry")),
        ("Rang : Spécial Sel - Petite taille", (False, "special", "Sel", "small", "")),
        ("Champion d’élite des Salines.", (True, "elite", "Salines", "medium", "")),
        ("Championne d'élite.", (True, "elite", "", "medium", "")),
        ("Championne. Destrier.", (True, "", "", "large", "cavalry")),
        ("Tireur d'élite. Armure d'élite. Attaque spéciale. Maître archer.", (False, "", "", "medium", "")),
    ],
)
def test_rank_people_size_and_base(line, wanted):
    profile = card(line)
    assert (profile.character, profile.rank, profile.people, profile.size, profile.base) == wanted


@pytest.mark.parametrize(
    ("line", "wanted"),
    [
        ("Cible/+1. Mutagène/-1. Toxique/0", ["Target/1", "Mutagenic/-1", "Toxic/0"]),
        ("Immunité (Toxique), Immortel des Ténèbres, Immunité à la peur",
         ["Immunity/Toxic", "Immortal/Darkness", "Immunity/Fear"]),
        ("Épée sacrée, armure sacrée.", ["Sacred Armour", "Sacred Weapon"]),
        ("Arme sacrée/Croc-du-sel.", ["Sacred Weapon"]),
        ("TIR=2 ; fusil à vapeur : FOR6, 20/40/60", ["Steam Weapon/Shot"]),
        ("Fléau, bouclier.\nFléau/Élite.", ["Bane/Elite"]),
        ("Fanatisne, Bravoure et Tueurs nés", ["Fanaticism", "Bravery", "Born Killer"]),
        ("Champion. (Contre-attaque, Autorité.)", ["Authority"]),
        ("Guerrier-mage (Contre-attaque).", ["Warrior-mage"]),
    ],
)  # fmt: skip
def test_abilities(line, wanted):
    assert abilities(card(line)) == wanted


def test_a_name_with_no_rule_is_a_reminder():
    profile = card("Gaffe.", "Invulnérable, Bravoure, Pas de côté/2.", "Lames dorsales.")
    assert profile.equipment == "Gaffe"
    assert profile.abilities == (
        Ability("invulnerable", label="Invulnérable"),
        Ability("bravery"),
        Ability("pas-de-cote", 2, label="Pas de côté"),
        Ability("lames-dorsales", label="Lames dorsales"),
    )


def test_artifacts_add_to_a_figures_value():
    profile = card("Champion. 40 PA", "Artefacts : Anneau de sel (12 PA)", "+ Cor fêlé : 5 PA")
    assert (profile.artifacts, profile.value) == ((Artifact("Anneau de sel", 12), Artifact("Cor fêlé", 5)), 57)


@pytest.mark.parametrize(
    ("rest", "wanted"),
    [
        ("9 PA", "Ruthless"),
        ("9 AP", "Brutal"),
        ("Bravoure", "Ruthless"),
        ("Medium size", "Brutal"),
        (f"\n{HERON}", "Ruthless"),
    ],
)
def test_brutal_is_read_in_the_language_of_its_card_or_else_its_list(rest, wanted):
    text = f"Ogre\n{NUMBERS}\nBrutal\n{rest}"
    assert abilities(troops(text, "English")[0].profile)[0] == wanted
    assert f"read as {wanted}" in remarks(text)


def test_brutal_is_asked_about_where_nothing_decides():
    text = f"Ogre\n{NUMBERS}\nBrutal"
    assert card_text.read(text).needs_language
    assert abilities(troops(text, "French")[0].profile) == ["Ruthless"]


@pytest.mark.parametrize(
    ("text", "line", "expected"),
    [
        ("Garde\n10 - 3 - 4/5 - 2/6\n9 PA", 2, "MOV - INI"),
        (f"Garde\n{NUMBERS}\nTIR=3 ; arc : FOR4, 20/40", 3, "bow: STR 4"),
        (f"Garde\n{NUMBERS}\nBravoure\nRégénération", 4, "Regeneration/5"),
        (f"Garde\n{NUMBERS}\n9 PA\n\nArcher\nBravoure\n12 PA", 5, "its line of numbers"),
        (f"Garde\n{NUMBERS}\n9 PA\nArcher\nBravoure\n12 PA", 6, "one cost"),
        (f"Garde\n{NUMBERS}\n9 PA\n\n2 x Archer", 5, "its line of numbers"),
        (f"{NUMBERS}\n9 PA", 1, "name"),
    ],
)
def test_a_line_that_cannot_be_read_is_named_and_the_other_cards_are_still_read(text, line, expected):
    found = card_text.read(f"{text}\n\n{HERON}")
    [problem] = map(str, found.problems)
    assert problem.startswith(f"Line {line}: ")
    assert expected in problem
    assert found.entries[-1].entry.profile.name == "Héron de fer"


def test_a_card_with_half_its_numbers_does_not_join_the_one_above():
    found = card_text.read(f"Garde\n{NUMBERS}\nFeinte.\n\nSpectre.\n10 - 3 - 3/5\nVol.\nGrande taille.\n30 PA")
    [guard], [problem] = found.entries, found.problems
    assert (abilities(guard.entry.profile), guard.entry.profile.size) == (["Feint"], "medium")
    assert str(problem).startswith("Line 6: ")


def test_a_champions_status_may_stand_between_its_name_and_its_numbers():
    [troop] = troops(f"Garde.\nChampion régulier des Marais.\n{NUMBERS}")
    assert (troop.profile.name, troop.profile.character) == ("Garde", True)


def test_a_weapons_name_among_abilities_is_said_to_be_taken_as_equipment():
    [entry] = card_text.read(f"Garde\n{NUMBERS}\nFeinte, Coup de hache.").entries
    assert "“Coup de hache” is taken as equipment, which has no rule." in map(str, entry.remarks)


@pytest.mark.parametrize(
    ("total", "wanted"), [(133, []), (150, ["Line 7 gives a total of 150, but the cards add up to 133."])]
)
def test_a_lists_total_is_checked(total, wanted):
    assert list(map(str, card_text.read(f"{HERON}\nTotal : {total} PA").remarks)) == wanted


def test_prose_is_not_a_card():
    assert card_text.read("We meet at 8, on 3/4.\nBring 400 points.") is None


@pytest.mark.parametrize("filler", ["- ", "1/", "a ", "(", "de la ", "zone ", "1 ", "MOU ", "Vol, ", "1,"])
def test_a_card_is_still_read_among_long_lines_of_nonsense(filler):
    found = card_text.read(f"{filler * 2000}!\n\n{HERON}\n{filler * 2000}!")
    assert [each.entry.profile.name for each in found.entries] == ["Héron de fer"]


def test_a_magician_knows_the_spells_that_its_card_names_and_pays_for_them():
    spells = "Sorts : Grêle (12 PA, difficulté 7, 2 gemmes d’Eau, portée 30 cm), Brume 8 PA, Undertow."
    mage = card("POU=3. Initié de l’Eau.", spells, "40 PA")
    hail, mist, ours = mage.magic.spells
    assert (hail.name, hail.difficulty, hail.cost, hail.range, hail.effects) == ("Grêle", 7, ("water",) * 2, 30, ())
    assert (mist.name, mist.difficulty, mist.cost, mist.range) == ("Brume", 6, ("water",), 20)
    assert ([effect.does for effect in ours.effects], mage.value) == (["move"], 40 + 12 + 8)


def test_a_priest_knows_the_miracles_that_its_card_names():
    [calm] = card("FAITH=0/1/1. Zealot.", "Miracles: Calm (9 AP, fervour 2)").faith.miracles
    assert (calm.name, calm.points, calm.fervour) == ("Calm", 9, 2)


def test_the_spells_of_a_figure_with_no_magic_stay_in_its_description():
    guard = card("Spells: Hail (12 AP)", "10 AP")
    assert (guard.magic, guard.blurb, guard.value) == (None, "Hail (12 AP)", 10)
