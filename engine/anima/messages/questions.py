"""The questions that a conflict asks, their answers, and the standing orders that skip them."""

from engine.api import Message, Messages, Words, _, message, p_, plural


class Question(Messages, prefix="anima.question"):
    who_opens = _("Begin the conflict when everyone is here. Who opens?")
    roll_now: Message[str] = message("Allies may give {who} a die each. Roll when you are ready.")
    give: Message[str] = message("{who} is about to roll. Help?")
    reroll: Message[str, Words, int] = plural(
        "{who} has {successes}. Spend a trait to reroll {n} failed die?",
        "{who} has {successes}. Spend a trait to reroll {n} failed dice?",
    )
    pick: Message[str, int] = message("{who} can keep only {limit} of these dice. Which?")
    reward: Message[str] = message("{who} has marked all three skills. Take a reward.")
    step_in: Message[str, Words, str] = message("{target} is about to take {wounds}. Does {who} step in?")
    scene: Message[str] = message("What does {who} take from the scene?")


class Reply(Messages, prefix="anima.reply"):
    party_first = _("Party first")
    foes_first = _("Adversaries first")
    roll_off = _("Roll off")
    roll = p_("verb", "Roll")
    withdraw = _("Take it back")
    give: Message[str] = message("{who} gives a die")
    give_hint = _("One die from your Action Pool joins the roll.")
    keep = _("Keep the roll")
    reroll: Message[str] = message("Reroll: {trait}")
    starred_reroll: Message[str] = message("Reroll: {trait} ★ (+1 die)")
    describe_reroll = _("Describe it, for +1 die…")
    describe_reroll_hint = _("Work the trait into the action. The GM may overrule it.")
    reroll_hint: Message[str] = message("Unmarks this trait of {who}")
    split: Message[int, int] = message("{strike} strike, {charge} charge")
    best_split: Message[int, int] = message("{strike} strike, {charge} charge (best)")
    reward_charge = _("2 charge dice")
    reward_strike = _("2 strike dice")
    reward_both = _("One of each")
    step_in: Message[int] = plural("Step in ({n} token)", "Step in ({n} tokens)")
    stand_by = _("Stay back")
    heal = _("Heal a wound")
    heal_eidolon: Message[str] = message("Heal {eidolon}")
    refill = _("Refill the Action Pool")
    regain: Message[str] = message("Regain {trait}")


class Standing(Messages, prefix="anima.order"):
    ask = _("Ask me")
    always = _("Always")
    never = _("Never")
    gifts = _("Rolling a maneuver")
    wait_for_gifts = _("Let allies give dice")
    roll_at_once = _("Roll at once")
    reroll = _("Rerolling with a trait")
    ask_if_failed = _("Ask only if the roll fails")
    pick = _("Keeping five dice of a maneuver")
    take_best = _("Take the best")
    reward = _("The reward for three skill marks")
    step_in = _("Stepping in for an ally")
    extra = _("Spending tokens after my action")
    end_turn = _("Just end my turn")
