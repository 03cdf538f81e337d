"""A character's card, cut so that a turn redraws only the few parts of it that change every turn."""

from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from engine.anima.data import house_rules
from engine.anima.data.catalogue import WEAKNESS_ENTRIES
from engine.anima.data.traits import PASSIONS
from engine.anima.messages.terms import KINDS
from engine.anima.model.state import Action, Conflict, Fighter, TableRules
from engine.anima.rules import passions, pools, turns, wounds
from engine.anima.rules.content_traits import is_text_only
from engine.anima.rules.defense import defense_of
from engine.anima.rules.traits import traits_of
from engine.anima.ui import protections
from engine.api import Region, Viewer, Words, _, capitalised, remembered


def regions(
    conflict: Conflict, viewer: Viewer, fighters: Iterable[Fighter], players: Mapping[str, str]
) -> dict[str, Region]:
    standings, parts = _standings(conflict), dict[str, Region]()
    for fighter in fighters:
        defense, changing = standings[fighter.id]
        player, mine = players.get(fighter.seat, ""), viewer.sits_in(fighter.seat)
        parts |= _card(conflict.table_rules, fighter, defense, player, mine, viewer.gm)
        parts |= changing
    return parts


@remembered
def _standings(conflict: Conflict) -> Mapping[str, tuple[int, Mapping[str, Region]]]:
    """For each character who may have a card: its defense, and the regions within it that every viewer shares."""
    due = {fighter.id for fighter in turns.due(conflict)}
    if conflict.action:
        due.update(conflict.action.participants)
    standings = {}
    for fighter in conflict.fighters:
        if fighter.place == "field" or fighter.out_of_sight:
            changing = _changing(fighter, conflict.table_rules, fighter.id in due, _pledged(conflict.action, fighter))
            chips = protections.chips(traits_of(conflict, fighter), fighter.sheet.defense + fighter.defense_shift)
            states = _states(
                conflict.table_rules, fighter, focus_name(conflict, fighter), bond_name(conflict, fighter), chips
            )
            standings[fighter.id] = (defense_of(conflict, fighter), {**changing, f"states-{fighter.id}": states})
    return standings


def focus_name(conflict: Conflict, fighter: Fighter) -> str:
    focus = conflict.find(fighter.focus) if fighter.focus else None
    return focus.name if focus else ""


def bond_name(conflict: Conflict, fighter: Fighter) -> str:
    """Of the ally whom the character is bound to."""
    ally = conflict.find(fighter.sheet.bound_to) if fighter.sheet.bound_to else None
    return ally.name if ally and ally.side == fighter.side else ""


def _pledged(action: Action | None, fighter: Fighter) -> tuple[pools.Pool, int]:
    """The dice that this character has promised to an action that is not rolled yet."""
    if action is None or action.stage != "gifts":
        return "action", 0
    dice = next((part.dice for part in action.parts if part.who == fighter.id), int(fighter.id in action.givers))
    return "strike" if dice and action.kind == "achievement" else "action", dice


@remembered
def _card(rules: TableRules, fighter: Fighter, defense: int, player: str, mine: bool, gm: bool) -> Mapping[str, Region]:
    who = fighter.id
    frame = {
        "id": who,
        "name": fighter.name,
        "emblem": fighter.sheet.emblem,
        "side": fighter.side,
        "role": _role(fighter, player, mine),
        "mine": mine,
        "out_of_sight": fighter.out_of_sight,
        "veiled": fighter.veiled,
        "defense": defense,
        "defeated": fighter.defeated,
    }
    return {
        f"card-{who}": Region("anima/card.html", frame),
        f"vitals-{who}": _vitals(rules, fighter, gm),
    }


@remembered
def _vitals(rules: TableRules, fighter: Fighter, gm: bool) -> Region:
    value = {
        "id": fighter.id,
        "name": fighter.name,
        "gm": gm,
        "out_of_sight": fighter.out_of_sight,
        "hidden": fighter.hidden,
        "veiled": fighter.veiled,
        "wounds": fighter.wounds,
        "boxes": wounds.boxes(rules, fighter),
        "defeated": fighter.defeated,
        "tokens": fighter.tokens,
    }
    return Region("anima/vitals.html", value)


@remembered
def _states(rules: TableRules, fighter: Fighter, focus: str, bond: str, chips: tuple[protections.Chip, ...]) -> Region:
    sheet, book = fighter.sheet, house_rules.books(rules.house_rules)[house_rules.OF_CONDITIONS]
    value = {
        "id": fighter.id,
        "side": fighter.side,
        "combo": fighter.combo,
        "weapon": sheet.weapon.name if sheet.weapon else "",
        "disarmed": fighter.disarmed,
        "conditions": [(each, book.names[each], book[each].kind) for each in fighter.conditions],
        "weaknesses": [(weakness, _tip(rules, weakness)) for weakness in sheet.weaknesses],
        "bound_to": bond,
        "protections": chips,
        "vortex": fighter.vortex,
        "reminders": [power.name for power in sheet.powers if is_text_only(rules.house_rules, power)],
        "focus": _focus_in_words(fighter, focus),
    }
    return Region("anima/states.html", value)


def _role(fighter: Fighter, player: str, mine: bool) -> Words:
    if fighter.defeated:
        return _("Defeated")
    if fighter.summoner:
        return _("Eidolon")
    if not fighter.of_the_party:
        return capitalised(KINDS[fighter.sheet.kind])
    return _("You") if mine else player or _("Free seat")


def _tip(rules: TableRules, weakness: str) -> str:
    """The term or entry of the rules reference that explains it. Empty if it has no rule."""
    book = house_rules.books(rules.house_rules)[house_rules.OF_WEAKNESSES]
    for known in house_rules.weaknesses_among(rules.house_rules, [weakness]):
        return known if book.is_own(known) else book[known].kind or WEAKNESS_ENTRIES[known]
    return ""


def _focus_in_words(fighter: Fighter, focus: str) -> Words:
    passion = fighter.sheet.passion
    if not focus or not passion or not passions.has_focus(passion):
        return ""
    return replace(PASSIONS.texts[passion]["card"], args=(("target", focus),))


@remembered
def _changing(
    fighter: Fighter, rules: TableRules, active: bool, pledged: tuple[pools.Pool, int]
) -> Mapping[str, Region]:
    who, sheet = fighter.id, fighter.sheet
    acted = fighter.turn == "done" and not fighter.defeated
    parts = {f"turn-{who}": Region("anima/turn.html", (who, active, acted))}
    if fighter.veiled:
        return parts
    for pool in pools.POOLS:
        size = 0 if pool == "strike" else pools.cap(rules, fighter, pool)
        tray = (who, pool, pools.held(fighter, pool), size, pledged[1] if pool == pledged[0] else 0)
        parts[f"tray-{pool}-{who}"] = Region("anima/tray.html", tray)
    marks = (who, sheet.skills, fighter.marked_skills, sheet.traits, fighter.marked_traits, fighter.starred_traits)
    parts[f"marks-{who}"] = Region("anima/marks.html", marks)
    return parts
