"""Each name in model/hooks.py in plain words, for the editor of house rules. `Vocabulary` shows the form of each."""

from engine.anima.model.hooks import ChoicePoint, ChoiceVerb, Fact, Moment, Permission, Value, Verb
from engine.api import _, labels, p_

VALUES = labels(
    "anima.hook.value",
    {
        Value.ACTION_CAP: _("the size of their Action Pool"),
        Value.CHARGE_CAP: _("the size of their Charge Pool"),
        Value.WOUND_BOXES: _("their wound boxes"),
        Value.DEFENSE: _("their defense"),
        Value.TARGET_DEFENSE: _("the defense of whoever they strike"),
        Value.DICE_AGAINST: _("the dice of strikes at them"),
        Value.WOUNDS_GIVEN: _("the wounds that their strike gives"),
        Value.WOUNDS_TAKEN: _("the wounds that a strike gives them"),
        Value.SKILL_DICE: _("the dice from their skill"),
        Value.MANEUVER_CAP: _("the most dice that their maneuver gains"),
        Value.COMBINED_CAP: _("the most dice that a combined maneuver gains when they lead it"),
        Value.BREATH_DICE: _("the dice that they regain by catching their breath"),
        Value.POWER_COST: _("the cost of their powers"),
        Value.ACTIONS: _("their actions in a round"),
        Value.RECOVERY_DIFFICULTY: _("the difficulty of recovering their weapon"),
        Value.WEAPON_SLOTS: _("the slots of their weapon"),
        Value.BONDS: _("the number of their eidolons"),
        Value.BOND_LEVEL: _("the highest level of their eidolons"),
        Value.EIDOLON_BOXES: _("the further wound boxes of their eidolons"),
        Value.THREAT: _("their threat"),
        Value.SKILL_RATING: _("the rating of their best skill"),
        Value.POWER_PICKS: _("the number of their powers"),
    },
)
ROLLS = labels(
    "anima.hook.roll",
    {
        "maneuver": _("their maneuvers"),
        "strike": _("their strikes"),
        "achievement": _("their achievements"),
    },
)
PERMISSIONS = labels(
    "anima.hook.permission",
    {
        Permission.MANEUVER: p_("verb", "maneuver"),
        Permission.STRIKE: p_("verb", "strike"),
        Permission.ACHIEVE: _("roll for a goal"),
        Permission.USE_POWERS: _("use powers"),
        Permission.REROLL: _("spend a trait on a reroll"),
        Permission.HEAL: _("heal"),
        Permission.SEE_IN_DARK: _("ignore Blinded and Darkness"),
        Permission.PASS_MANEUVER_CAP: _("gain any number of dice from a maneuver"),
        Permission.SHARE_DICE: _("share out the dice of a combined maneuver that they lead"),
        Permission.POOL_POWERS: _("let helpers pay for powers in a combined achievement that they lead"),
        Permission.REACH_GROUPS: _("use a power for individuals on a squad or a swarm"),
        Permission.REFIT_WEAPON: _("refit a weapon after a scene"),
        Permission.FIND_GATE: _("find a gate after a scene"),
    },
)
EVENTS = labels(
    "anima.hook.event",
    {
        Moment.START: _("when they enter the conflict"),
        Moment.TURN_START: _("when their turn starts"),
        Moment.TURN_END: _("when their turn ends"),
        Moment.ACTION_POOL_EMPTY: _("when their Action Pool is empty"),
        Moment.AIMED_AT: _("when a strike is rolled at them"),
        Moment.WOUNDED: _("when they are wounded"),
        Moment.ALLY_WOUNDED: _("when an ally is wounded"),
        Moment.WOUNDING: _("when they wound an enemy"),
        Moment.STRIKE_WOUNDS: _("for whoever their strike wounds"),
        Moment.VICTORY: _("when their strike defeats an enemy"),
        Moment.FAILURE: _("when their strike or achievement fails"),
        Moment.TOKEN_EARNED: _("when they earn an Awesome Token"),
        Moment.POWER_USED: _("for whoever this power is used on"),
        Moment.LOVED_AIMED_AT: _("when a strike is rolled at the ally whom they picked"),
        Moment.LOVED_WOUNDED: _("when the ally whom they picked is wounded"),
        Moment.FEARED_STRIKES: _("when the enemy whom they picked strikes"),
        Moment.FEARED_TOKEN: _("when the enemy whom they picked earns a token"),
        Moment.BOND_BROKEN: _("when the one whom they are bound to is defeated"),
    },
)
CHOICES = labels(
    "anima.hook.choice",
    {
        ChoicePoint.CONFLICT: _("for the conflict"),
        ChoicePoint.TARGETED: _("by whoever strikes them"),
    },
)
VERBS = labels(
    "anima.hook.verb",
    {
        Verb.GAIN_ACTION: _("the Action Pool gains {amount}"),
        Verb.GAIN_STRIKE: _("the Strike Pool gains {amount}"),
        Verb.GAIN_CHARGE: _("the Charge Pool gains {amount}"),
        Verb.LOSE_ACTION: _("the Action Pool loses {amount}"),
        Verb.LOSE_STRIKE: _("the Strike Pool loses {amount}"),
        Verb.LOSE_CHARGE: _("the Charge Pool loses {amount}"),
        Verb.POISON: _("poison takes {amount} from the Action Pool"),
        Verb.REFRESH: _("the Action Pool is refreshed by {amount}"),
        Verb.DRAIN: _("the Action Pool loses {amount} to whoever has this rule"),
        Verb.WOUND: _("wounds rise by {amount}"),
        Verb.HEAL: _("wounds heal by {amount}"),
        Verb.COMBO: _("the dice of the next strike rise by {amount}"),
        Verb.DARKEN: _("Darkness falls"),
        Verb.BRIGHTEN: _("Darkness ends"),
        Verb.KEEP_CHARGE: _("the Charge Pool is not halved at the end"),
        Verb.FALL: _("every wound box is filled"),
        Verb.GATE: _("a gate opens, and its rounds number {amount}"),
        Verb.VORTEX: _("charge powers are blocked until they next act"),
        Verb.SPAWN: _("Critters appear, if their swarms number under {amount}"),
        ChoiceVerb.PICK_ALLY: _("an ally is picked"),
        ChoiceVerb.PICK_ENEMY: _("an enemy is picked"),
        ChoiceVerb.EXPLOIT: _("a token adds {amount} to the strike’s dice"),
    },
)
FACTS = labels(
    "anima.hook.fact",
    {
        Fact.SEES_IN_DARK: _("they see in the dark"),
        Fact.DARKNESS: _("it is dark"),
        Fact.ARMED: _("they hold a Soulbound Weapon"),
        Fact.NEMESIS_HERE: _("their nemesis is here"),
        Fact.NEMESIS_ALONE: _("their nemesis is the only enemy"),
        Fact.LAST_ENEMY: _("no enemy is left standing"),
        Fact.HIGH_DEFENSE: _("that defense is 4 or more"),
        Fact.HIGH_LEVEL: _("the eidolon’s level is 4 or more"),
        Fact.OVERARCHING: _("the condition is overarching"),
    },
)
NUMBERS = labels(
    "anima.hook.fact",
    {
        Fact.ROUND: _("the number of the round"),
        Fact.WOUNDS_MARKED: _("the number of their wounds"),
        Fact.TOKENS: _("the number of their tokens"),
        Fact.PARTICIPANTS: _("the number of characters in the action"),
        Fact.RATING: _("the skill’s rating"),
        Fact.WOUNDS: _("the number of wounds just marked"),
        Fact.CHARGE_PAID: _("the charge dice paid"),
    },
)
# Each of these is followed by a condition, a type or a kind of power.
FOLLOWED = labels(
    "anima.hook.followed",
    {
        Permission.GAIN: _("become {what}"),
        Verb.INFLICT: _("{what} is inflicted"),
        Verb.LIFT: _("{what} ends"),
        Verb.CLEAR: _("overarching {what} ends"),
        Fact.IS: _("they are “{what}”"),
        Fact.AGAINST: _("the other character is “{what}”"),
        Fact.POWER: _("the power’s kind is “{what}”"),
    },
)
# The permission and the fact have one name, which is followed by an element.
OF_ELEMENTS = labels(
    "anima.hook.element",
    {"permission": _("make a strike one of {what}"), "fact": _("the strike is one of {what}")},
)
