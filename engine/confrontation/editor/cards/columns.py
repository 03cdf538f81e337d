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
    Column(
        "MOV", "decimal", ("MV", "MVT", "Move", "Movement", "Mouvement"), True, high=999, second="air_mov", french="MOU"
    ),
    Column("INI", aliases=("Init", "Initiative"), required=True),
    Column("ATT", aliases=("ATK", "Attack", "Attaque"), required=True),
    # In English, Force is another number, which follows from the size.
    Column("STR", aliases=("Strength",), required=True, fallbacks=("Force",), french="FOR"),
    Column("DEF", aliases=("Defence", "Defense"), required=True),
    Column("RES", aliases=("Resilience", "Résistance"), required=True),
    Column("AIM", french="TIR"),
    # Below 0 it is FEAR.
    Column("COU", aliases=("Courage", "COU/PEUR", "COU/FEAR"), required=True, may_be_blank=True, low=-99),
    Column("FEAR", aliases=("PEU",), low=-99, french="PEUR"),
    Column("DIS", aliases=("Discipline",), required=True),
    Column("Cost", aliases=("Valeur", "Value", "Points", "Pts", "AP", "PA"), high=9999, french="Coût"),
    Column("Count", aliases=("Nb", "Qty", "Quantity", "Qté", "Quantité", "Figures", "Effectif"), french="Nombre"),
    Column("Size", "choice", ("SIZ", "Figure size"), choices=_SIZES, french="Taille"),
    Column("Character", "flag", ("Champion",), french="Personnage"),
    Column(
        "Abilities",
        "list",
        ("Ability", "Compétence", "Capacités", "Skills"),
        high=MAX_TEXT_LENGTH,
        french="Compétences",
    ),
    Column("Weapon", "text", ("Ranged weapon", "Arme de tir"), high=_PHRASE_LENGTH, french="Arme"),
    Column("Weapon STR", aliases=("Force arme", "FOR tir"), french="FOR arme"),
    Column("Ranges", "text", ("Range", "Portée"), high=MAX_NAME_LENGTH, french="Portées"),
    Column("Structure", aliases=("Struct", "Structure points", "SP", "PS")),
    Column("Scenery", "flag", french="Décor"),
    Column("POW", aliases=("Power", "Pouvoir"), high=20, french="POU"),
    Column("Magic rank", "choice", choices=meanings(vocabulary.MAGIC_RANKS), french="Rang de magie"),
    Column("Elements", "list", ("Element",), high=MAX_NAME_LENGTH, french="Éléments"),
    NOTES_COLUMN,
    Column("Air MOV", "decimal", ("MOU vol",), high=999, french="MOU en vol"),
    Column("Base", "choice", choices=_BASES, french="Socle"),
    Column("Rank", "text", high=_PHRASE_LENGTH, french="Rang"),
    Column("People", "text", ("Faction",), high=MAX_NAME_LENGTH, french="Peuple"),
    Column("Equipment", "text", ("Équipements", "Gear"), high=MAX_TEXT_LENGTH, french="Équipement"),
    Column("Artillery", "text", high=_PHRASE_LENGTH, french="Artillerie"),
    Column("Serves", "text", ("Crew of",), high=MAX_NAME_LENGTH, french="Servant de"),
    Column("Paths", "text", ("Voies de magie",), high=MAX_NAME_LENGTH, french="Voies"),
    Column("Aspects", "text", ("FOI", "Faith"), high=MAX_NAME_LENGTH),
    Column("Priest rank", "choice", choices=meanings(vocabulary.PRIEST_RANKS), french="Rang de fidèle"),
    Column("Aura", "decimal", ("Aura de foi",), high=999),
    Column("Artifacts", "list", ("Artifact", "Artefact"), high=_PHRASE_LENGTH, french="Artefacts"),
    Column("Bold", "list", ("En gras",), high=MAX_NAME_LENGTH, french="Gras"),
)
