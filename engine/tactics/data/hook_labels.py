"""Each name in model/hooks.py in plain words, for the editor of house rules. `Vocabulary` shows the form of each."""

from engine.api import _, labels, p_
from engine.tactics.model.hooks import Fact, Occasion, Permission, Roll, Value, Verb

VALUES = labels(
    "tactics.hook.value",
    {
        Value.MOVE: _("its Move"),
        Value.JUMP: _("its Jump"),
        Value.FULL_HP: _("its full HP"),
        Value.ACCURACY: _("its Accuracy"),
        Value.EVADE: _("its Evade"),
        Value.SHIELD: _("its Shield"),
        Value.MITIGATION: _("its Mitigation"),
        Value.RESISTANCE: _("its resistance to banes"),
        Value.RANGE: _("its longest range"),
        Value.DAMAGE_TAKEN: _("the damage that a hit does to it"),
        Value.HEALING_TAKEN: _("the HP that healing gives it"),
    },
)
ROLLS = labels(
    "tactics.hook.roll",
    {
        Roll.TO_HIT: _("its To Hit rolls"),
        Roll.DAMAGE: p_("Grid Tactics", "its damage rolls"),
        Roll.HEALING: _("its healing rolls"),
        Roll.AFFLICTION: _("its rolls to inflict a bane"),
        Roll.INITIATIVE: _("its clan’s Initiative rolls"),
        Roll.CHANNELING: _("its rolls for the turns of Channeling"),
        Roll.CONDITION: _("the rolls for HP that its conditions make"),
    },
)
PERMISSIONS = labels(
    "tactics.hook.permission",
    {
        Permission.MOVE: _("Move or Rush"),
        Permission.ATTACK: _("attack with its weapon"),
        Permission.USE_ABILITY: _("use abilities"),
        Permission.USE_ITEM: _("use items"),
        Permission.CHANNEL: _("charge an ability"),
        Permission.REACT: _("use its reaction"),
        Permission.TAKE_TURN: _("take its turn"),
    },
)
EVENTS = labels(
    "tactics.hook.event",
    {
        Occasion.TURN_ENDS: _("when its turn ends"),
        Occasion.ROUND_STARTS: _("when a round starts"),
        Occasion.HURT: _("when it loses HP"),
        Occasion.LANDS_HIT: _("when it hits an enemy"),
        Occasion.HIT: _("when it is hit"),
        Occasion.MISSED: _("when it is missed"),
        Occasion.DAMAGED: _("when a hit damages it"),
        Occasion.ALLY_HIT: _("when an ally beside it is hit"),
    },
)
VERBS = labels(
    "tactics.hook.verb",
    {
        Verb.ROLL_DAMAGE: _("it loses {amount}d6 HP"),
        Verb.ROLL_HEALING: _("it regains {amount}d6 HP"),
        Verb.LOSE_HP: _("it loses {amount} HP"),
        Verb.REGAIN_HP: _("it regains {amount} HP"),
        Verb.GAIN_SWAGGER: _("its clan gains {amount} Swagger"),
        Verb.GAIN: _("it has {trait} for {amount} of its turns"),
        Verb.INFLICT: _("the enemy has {trait} for {amount} of its turns"),
        Verb.END: _("this condition ends"),
        Verb.REACT: _("it uses its reaction"),
    },
)
FACTS = labels(
    "tactics.hook.fact",
    {
        Fact.WOUNDED: _("it has half of its HP or less"),
        Fact.LEADER: _("it is a leader"),
        Fact.MOVED: _("it has moved this turn"),
        Fact.CHANNELING: _("it is Channeling"),
        Fact.ON_ROUGH: _("it stands on rough ground"),
        Fact.WEAPON: _("a weapon is being used"),
        Fact.ABILITY: _("an ability is being used"),
        Fact.ITEM: _("an item is being used"),
        Fact.MELEE: _("the attack is in melee"),
        Fact.AREA: _("the attack has an area"),
        Fact.CHARGED: _("the ability is charged"),
        Fact.RISKY: _("the attack is Risky"),
        Fact.REACTION: _("the attack is a reaction"),
        Fact.FROM_SIDE: _("the attack is from the side"),
        Fact.FROM_BEHIND: _("the attack is from behind"),
        Fact.FROM_ABOVE: _("the attack is from above"),
        Fact.FROM_BELOW: _("the attack is from below"),
    },
)
NUMBERS = labels(
    "tactics.hook.fact",
    {
        Fact.TIER: _("its Clan Tier"),
        Fact.ROUND: _("the number of the round"),
        Fact.HEIGHT: _("the height of its tile"),
        Fact.DISTANCE: _("the distance to the target"),
    },
)
