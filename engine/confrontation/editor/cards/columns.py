"""The columns of an army in a spreadsheet, with their headings in English and French."""

from engine.api import MAX_NAME_LENGTH, MAX_TEXT_LENGTH, NAME_COLUMN, NOTES_COLUMN, Column, Language
from engine.confrontation.editor.cards import vocabulary
from engine.confrontation.editor.cards.vocabulary import meanings

_SIZE_PHRASES = ("{}", "{} taille", "taille {}", "{} size", "{} sized")
_SIZES = {form.format(word): size for word, size in meanings(vocabulary.SIZES).items() for form in _SIZE_PHRASES}
_BASE_PHRASES = ("{}", "socle {}", "socle de {}", "socle d’{}", "{} base", "{} mm", "{} cm")
_BASES = {form.format(word): base for word, base in meanings(vocabulary.BASES).items() for form in _BASE_PHRASES}
_PHRASE_LENGTH = 200

# Headings that only one of the languages has.
OWN_HEADINGS: dict[Language, set[str]] = {
    "English": {
        "name", "mov", "mv", "move", "movement", "atk", "attack", "str", "strength", "aim", "fear", "abilities",
    },
    "French": {"nom", "mou", "mouvement", "attaque", "for", "tir", "peur", "pou", "valeur", "competences", "taille"},
}  # fmt: skip

COLUMNS = (
    NAME_COLUMN,
    Column("MOV", "decimal", ("MV", "MOU", "MVT", "Move", "Movement", "Mouvement"), True, high=999, second="air_mov"),
    Column("INI", aliases=("Init", "Initiative"), required=True),
    Column("ATT", aliases=("ATK", "Attack", "Attaque"), required=True),
    # In English, Force is another number, which follows from the size.
    Column("STR", aliases=("FOR", "Strength"), required=True, fallbacks=("Force",)),
    Column("DEF", aliases=("Defence", "Defense"), required=True),
    Column("RES", aliases=("Resilience", "Résistance"), required=True),
    Column("AIM", aliases=("TIR",)),
    # Below 0 it is FEAR.
    Column("COU", aliases=("Courage", "COU/PEUR", "COU/FEAR"), required=True, may_be_blank=True, low=-99),
    Column("FEAR", aliases=("PEUR", "PEU"), low=-99),
    Column("DIS", aliases=("Discipline",), required=True),
    Column("Cost", aliases=("Valeur", "Value", "Points", "Pts", "AP", "PA", "Coût"), high=9999),
    Column("Count", aliases=("Nombre", "Nb", "Qty", "Quantity", "Qté", "Quantité", "Figures", "Effectif")),
    Column("Size", "choice", ("SIZ", "Figure size", "Taille"), choices=_SIZES),
    Column("Character", "flag", ("Personnage", "Champion")),
    Column("Abilities", "list", ("Ability", "Compétences", "Compétence", "Capacités", "Skills"), high=MAX_TEXT_LENGTH),
    Column("Weapon", "text", ("Arme", "Ranged weapon", "Arme de tir"), high=_PHRASE_LENGTH),
    Column("Weapon STR", aliases=("FOR arme", "Force arme", "FOR tir")),
    Column("Ranges", "text", ("Range", "Portée", "Portées"), high=MAX_NAME_LENGTH),
    Column("Structure", aliases=("Struct", "Structure points", "SP", "PS")),
    Column("Scenery", "flag", ("Décor",)),
    Column("POW", aliases=("POU", "Power", "Pouvoir"), high=20),
    Column("Magic rank", "choice", ("Rang de magie",), choices=meanings(vocabulary.MAGIC_RANKS)),
    Column("Elements", "list", ("Element",), high=MAX_NAME_LENGTH),
    NOTES_COLUMN,
    Column("Air MOV", "decimal", ("MOU en vol", "MOU vol"), high=999),
    Column("Base", "choice", ("Socle",), choices=_BASES),
    Column("Rank", "text", ("Rang",), high=_PHRASE_LENGTH),
    Column("People", "text", ("Peuple", "Faction"), high=MAX_NAME_LENGTH),
    Column("Equipment", "text", ("Équipement", "Équipements", "Gear"), high=MAX_TEXT_LENGTH),
    Column("Artillery", "text", ("Artillerie",), high=_PHRASE_LENGTH),
    Column("Serves", "text", ("Crew of", "Servant de"), high=MAX_NAME_LENGTH),
    Column("Paths", "text", ("Voies", "Voies de magie"), high=MAX_NAME_LENGTH),
    Column("Aspects", "text", ("FOI", "Faith"), high=MAX_NAME_LENGTH),
    Column("Priest rank", "choice", ("Rang de fidèle",), choices=meanings(vocabulary.PRIEST_RANKS)),
    Column("Aura", "decimal", ("Aura de foi",), high=999),
    Column("Artifacts", "list", ("Artefacts", "Artifact", "Artefact"), high=_PHRASE_LENGTH),
    Column("Bold", "list", ("Gras", "En gras"), high=MAX_NAME_LENGTH),
)
