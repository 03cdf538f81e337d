"""The buttons for a character's moves, the fields of their forms, and their forecasts."""

from engine.api import Message, Messages, Words, _, message, named, plural


class Button(Messages, prefix="anima.button"):
    maneuver = _("Maneuver")
    maneuver_hint = _("Roll a skill and action dice to earn strike and charge dice.")
    roll_now = _("Roll now")
    roll_now_hint = _("Confirm and roll, without a pause for allies to give dice.")
    strike = _("Strike")
    strike_hint = _("Roll strike dice against an enemy’s defense to wound them.")
    achieve = _("Achievement")
    achieve_hint = _("Roll strike dice and a skill against a goal’s difficulty.")
    disarm = _("Disarm")
    disarm_hint = _("Spend an Awesome Token to knock a Soulbound Weapon away. It takes no action.")
    dismiss: Message[str] = message("Dismiss {eidolon}")
    dismiss_hint = _("It takes no action, and the eidolon keeps its pools.")
    breathe = _("Catch your breath")
    breathe_hint: Message[int] = plural("Regain {n} action die.", "Regain {n} action dice.")
    breathe_in_vain = _("It would regain no action dice.")
    end_turn = _("End turn")
    end_turn_hint = _("Keep your Awesome Tokens.")
    for_tokens: Message[Words, int] = plural("{label} ({n} token)", "{label} ({n} tokens)")


class Label(Messages, prefix="anima.label"):
    skill = _("Skill")
    marked_skill: Message[str, int] = message("{skill} {rating} ✓")
    already_marked = _("Already marked")
    action_dice = _("Action dice")
    strike_dice = _("Strike dice")
    charge_dice = _("Charge dice")
    story = _("What do you do?")
    target = _("Target")
    second_target = _("Second target")
    no_target = _("None")
    weakness: Message[Words, int] = plural("{weakness}: +{n} die", "{weakness}: +{n} dice")
    element = _("Element")
    goal = _("Goal")
    goal_choice: Message[Words, int] = message("{goal} ({difficulty})")
    powers = _("Powers")
    boosts = _("Boosts")
    power_choice: Message[str, int] = message("{power} ({cost} charge)")
    options = _("Options")
    option_choice: Message[str, int] = message("{option} (+{cost})")
    more_targets = _("Also on")
    recipient = _("Who receives it")
    who = _("Who")
    trait = _("Trait")
    trait_story = _("How does the trait show?")


class Odds(Messages, prefix="anima.odds"):
    dice_gained = _("Dice gained")
    token = _("Awesome Token")
    successes = _("Successes")
    goal_achieved = _("Goal achieved")
    hidden_wounds: Message[str] = message("Wounds to {who}")
    wounds: Message[str, int] = message("Wounds to {who} (defense {defense})")
    wound = _("Wound")
    defeat = _("Defeat")
    wound_whom: Message[str] = message("Wound {who}")
    defeat_whom: Message[str] = message("Defeat {who}")
    reroll: Message[int] = plural("If you reroll {n} die", "If you reroll {n} dice")
    new_six = _("A new 6")

    # The odds calculator.
    maneuver_question = _("Dice from a maneuver")
    strike_question = _("Wounds from a strike")
    dice_rolled = _("Dice rolled")
    defense = _("The target’s defense")


class Remark(Messages, prefix="anima.remark"):
    breath_in_vain: Message[str] = message("⚠ This uses the turn of {who}, who would regain no action dice.")
    power_cost: Message[int] = plural("Costs {n} charge die", "Costs {n} charge dice")
    costs: Message[Words] = message("Costs {price}.")
    exhaustion = _("a wound, as the Action Pool is empty")
    reward = _("This marks the third skill, which earns 2 more dice.")
    story: Message[Words] = message("Your story may {deeds}.")
    no_change = _("This would change nothing.")
    no_change_for: Message[Words] = message("This would change nothing for {who}.")
    immune: Message[str, Words] = message("{who} takes no wounds from {element}.")
    by_hand: Message[Words] = message("The GM applies {powers} by hand.")
    eidolon: Message[str, int, Words, Words] = message("{blurb} It has defense {defense}, {boxes}, {abilities}.")


# What the story of a maneuver may do to each type of enemy.
NARRATION = named(
    "anima.narration",
    {
        "individual": _("rattle an individual (not injure)"),
        "squad": _("scatter a squad (not kill)"),
        "swarm": _("cut down a swarm’s members freely"),
    },
)
