"""What the editor calls each choice."""

from collections.abc import Mapping

from engine.anima.data.powers import POWER_TRAITS, POWERS
from engine.anima.data.traits import CONDITIONS, PASSIONS, WEAPON_RULES
from engine.anima.messages.goals import EFFECTS
from engine.anima.messages.terms import KINDS, POWER_KINDS, ROLLS, SIDE_TITLES
from engine.anima.model.content import ALLIES, ENEMIES, EVERYONE, OWNER
from engine.anima.model.trait_ids import CONDITION_IDS
from engine.api import Msg, _, capitalised, p_

POWER_VERBS = {
    "inflict": _("Sets conditions"),
    "lift": _("Lifts conditions"),
    "wound": p_("verb", "Wounds"),
    "heal": _("Heals wounds"),
    "refresh": _("Gives action dice"),
    "drain": _("Drains action dice"),
    "darken": _("Brings Darkness"),
    "brighten": _("Ends Darkness"),
    "combo": _("Lends the dice paid to a strike"),
    "summon": _("Calls the eidolon"),
    "banish": _("Sends the eidolon away"),
    "dice": _("Adds bonus dice"),
    "widen": _("Lets a power reach squads and swarms"),
    "uncap": _("Lifts the limit on a maneuver’s gain"),
    "clear": _("Ends overarching conditions"),
    "gate": _("Opens a gate for some rounds"),
    "vortex": _("Blocks charge powers"),
    "spawn": _("Brings Critters, up to some swarms"),
}
TARGETS = {
    "none": _("Nobody"),
    "enemy": _("An enemy"),
    "ally": _("An ally"),
    "allies": _("Several allies"),
    "every_enemy": _("Every enemy"),
    "fallen": _("A defeated ally"),
    "own_eidolon": _("One’s own eidolon"),
    "enemy_eidolon": _("An enemy’s eidolon"),
}
SUBJECTS = {"target": _("The target"), "user": _("Its user"), "recipient": _("An ally of the user’s choice")}
AGAINST = {None: _("Any enemy"), "individual": _("Individuals"), "squad": _("Squads"), "swarm": _("Swarms")}
GOAL_VERBS = {verb: label for verb, label in EFFECTS.items() if verb != "story"}
GOAL_SIDES = {"party": SIDE_TITLES["party"], "foes": SIDE_TITLES["foes"], None: _("Either side")}
WHOLE_SIDES = {"foes": _("All adversaries"), "party": _("All the party")}
GOAL_SUBJECTS = {
    **WHOLE_SIDES,
    OWNER: _("The achiever, or the copy’s owner"),
    ALLIES: _("The achiever’s side"),
    ENEMIES: _("The achiever’s enemies"),
    EVERYONE: _("Everyone"),
}
COPIES = {"party": _("Each PC"), "foes": _("Each adversary")}


def _capitalised(names: Mapping[str, Msg]) -> dict[str, Msg]:
    return {value: capitalised(name) for value, name in names.items()}


def _or_none(names: Mapping[str, Msg], none: Msg | None = None) -> dict[str | None, Msg]:
    return dict([(None, none or _("None")), *names.items()])


TYPES = _capitalised(KINDS)
KINDS_OF_POWER = _capitalised(POWER_KINDS)
KINDS_OF_ROLL = _capitalised({roll: ROLLS[roll] for roll in ("maneuver", "strike", "achievement")})
CONDITION_NAMES = {condition: CONDITIONS.names[condition] for condition in CONDITION_IDS}
CONDITION_OR_NONE = _or_none(CONDITION_NAMES)
PASSION_OR_NONE = _or_none(PASSIONS.names)
CONDITION_OR_ANY = _or_none(CONDITION_NAMES, _("Anything"))
POWER_RULES = {"": _("None"), **{power.id: POWER_TRAITS.names[power.id] for power in POWERS.values() if power.rule}}
WEAPON_RULE_NAMES = _or_none(WEAPON_RULES.names, _("Bonus dice or a condition"))
