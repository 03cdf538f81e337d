"""The names of the game's fixed terms, by the ids that the state holds."""

from engine.api import Msg, Words, _, named, p_

# fmt: off
STATS: dict[str, Msg] = named("confrontation.stat", {
    "move": _("MOV"), "initiative": _("INI"), "attack": _("ATT"), "strength": _("STR"), "defence": _("DEF"),
    "resilience": _("RES"), "aim": _("AIM"), "courage": _("COU"), "discipline": _("DIS"), "power": _("POW"),
    "fear": _("FEAR"),
})
ELEMENTS: dict[str, Msg] = named("confrontation.element", {
    "air": _("Air"), "earth": _("Earth"), "water": _("Water"), "fire": _("Fire"), "light": _("Light"),
    "darkness": _("Darkness"),
})
MAGIC_RANKS: dict[str, Msg] = named("confrontation.magic_rank", {
    "initiate": _("Initiate"), "adept": _("Adept"), "master": _("Master"), "virtuoso": _("Virtuoso"),
})
PRIEST_RANKS: dict[str, Msg] = named("confrontation.priest_rank", {
    "devout": _("Devout"), "zealot": _("Zealot"), "dean": _("Dean"), "avatar": _("Avatar"),
})
ASPECTS: dict[str, Msg] = named("confrontation.aspect", {
    "creation": _("Creation"), "alteration": _("Alteration"), "destruction": _("Destruction"),
})
SIZES: dict[str, Msg] = named("confrontation.size", {
    "small": _("small"), "medium": _("medium"), "large": _("large"), "enormous": _("enormous"),
    "colossal": _("colossal"), "gigantic": _("gigantic"),
})
RANKS: dict[str, Msg] = named("confrontation.rank", {
    "irregular": _("Irregular"), "regular": _("Regular"), "veteran": _("Veteran"), "creature": _("Creature"),
    "artillery": _("Artillery"), "special": _("Special"), "elite": _("Elite"), "war-machine": _("War machine"),
    "living-legend": _("Living Legend"), "major-ally": _("Major Ally"),
})
BASES: dict[str, Msg] = named("confrontation.base", {
    "infantry": _("Infantry base"), "cavalry": _("Cavalry base"), "creature": _("Creature base"),
    "big": _("Big creature base"), "monster": _("Monster base"),
})
DAMAGE_RESULTS: dict[str, Msg] = named("confrontation.damage_result", {
    "unhurt": _("Unhurt"), "none": _("None"), "stun": _("Stun"), "light": p_("wound", "Light"), "serious": _("Serious"),
    "critical": _("Critical"), "killed": _("Killed"),
})
# By wound level.
WOUNDS = tuple(DAMAGE_RESULTS[result] for result in ("unhurt", "light", "serious", "critical"))
PHASES: dict[str, Msg] = named("confrontation.phase", {
    "strategic": _("Strategic"), "activation": _("Activation"), "combat": _("Combat"), "mystical": _("Mystical"),
    "maintenance": _("Maintenance"),
})
WALLS: dict[str, Msg] = named("confrontation.wall", {
    "wall": _("a wall"), "door": _("a closed door"), "window": _("a window"),
})
# As in "Brute is routed."
STATES: dict[str, Msg] = named("confrontation.state", {
    "stunned": _("Stunned"), "routed": _("routed"), "rallied": _("rallied"), "in_rout": _("in rout"),
    "reeling": _("under the charge penalty"),
})
# What the GM can count up and down, besides the characteristics and gems.
COUNTERS: dict[str, Msg] = named("confrontation.counter", {
    "wound": _("wound"), "structure": _("Structure"), "poison": _("poison"), "faith": _("Temporary Faith"),
    "refusals": _("Refusals"), "altitude": _("altitude"),
})
# fmt: on


def result_id(result: Words | dict[str, str]) -> str:
    """The key in `DAMAGE_RESULTS` of a message, typed or as stored. Older tables hold the key itself, capitalised."""
    if isinstance(result, str):
        return result.lower()
    message_id = result.msg if isinstance(result, Msg) else result["msg"]
    return message_id.rpartition(".")[2]
