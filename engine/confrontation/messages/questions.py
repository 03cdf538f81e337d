"""The questions that interrupt play, their answers, and the standing orders that give those answers unasked."""

from engine.api import Message, Messages, Msg, Words, _, message, named, p_, plural


class Question(Messages, prefix="confrontation.question"):
    six: Message[str, Words, int] = message(
        "{who} rolls a 6 for {purpose}, making {total}. Roll it again and add? A 1 would fail."
    )
    safe_six: Message[str, Words, int] = message(
        "{who} rolls a 6 for {purpose}, making {total}. Roll it again and add?"
    )
    lead = _("You won the Tactical roll. Who plays the first card?")
    cards = _("Your turn to play a card.")
    cancel: Message[str] = message("{army} refuses to play. Use Authority to make them?")
    fray = _("Which combat is fought next?")
    target: Message[str, int, int] = plural(
        "{who} has {n} attack die for {opponents} opponents. Whom does it attack?",
        "{who} has {n} attack dice for {opponents} opponents. Whom does it attack?",
    )
    pairing: Message[str, int] = plural(
        "{who} has {n} attack die left. How does it attack?", "{who} has {n} attack dice left. How does it attack?"
    )
    block: Message[str, str] = message("{attacker} attacks {target}.")
    block_total: Message[str, str, int] = message("{attacker} attacks {target} with {total}.")
    spell: Message[str, str, str] = message("{who} casts {name} on {target}.")
    miracle: Message[str, str, str] = message("{who} calls {name} on {target}.")
    overrule: Message[str] = message("{army} has used Authority. Cancel it with your own?")
    declare: Message[str] = message("Does {who} declare anything before Initiative?")
    free_die: Message[str] = message("Does {who} attack with its unplaced die now?")
    feint: Message[str, str] = message("The attack of {attacker} gets through to {target}.")
    trade: Message[str, str] = message("{attacker} misses. Does {who} trade its defence die for an attack?")
    cry: Message[str, int] = plural(
        "Does {who} give its Rallying Cry, for {n} figure in rout?",
        "Does {who} give its Rallying Cry, for {n} figures in rout?",
    )
    pick: Message[str, Words] = message("What does {who} gain by {ability}?")
    treat: Message[str] = message("Whom does {healer} treat?")
    upkeep: Message[str, str] = message("Does {who} keep up {name}?")


class Reply(Messages, prefix="confrontation.reply"):
    keep_six: Message[int] = message("Keep {total}")
    roll_again = _("Roll it again")
    we_start = _("We start")
    they_start = _("They start")
    top_card = _("the top card")
    reserved_card: Message[int] = message("reserved card {number}")
    play: Message[Msg] = message("Play {cards}")
    reserve: Message[Words] = message("Reserve {card}")
    reserve_hint = _("Reserve: it waits in secret for a later turn.")
    refuse: Message[int] = message("Refuse ({left} left)")
    refuse_hint = _("Refuse: the enemy plays instead.")
    pass_turn = _("Pass, by Authority")
    pass_hint: Message[str] = message("Pass: the enemy plays instead. {who} allows it once a round.")
    cancel_refusal = _("Cancel the Refusal")
    allow_refusal = _("Let it stand")
    block: Message[int] = plural("Block with {n} die", "Block with {n} dice")
    sustain = _("Sustained defence")
    sustain_hint = _("at −2, but a success keeps the die for the next attack.")
    counter_attack: Message[int] = plural("Counter-attack with {n} die", "Counter-attack with {n} dice")
    counter_hint: Message[int] = message("it must beat the attack by {margin}, and then attacks back.")
    block_each = _("Block every attack")
    counter_each = _("Counter-attack every attack")
    overrule = _("Cancel it")
    nothing = _("Nothing")
    attack_now = p_("verb", "Attack")
    paired: Message[str, Words] = message("{target}, with {ability}")
    unpaired: Message[str] = message("{target}, with one die")
    keep_die = _("Keep the die")
    roll_damage = _("Roll damage")
    always_roll_damage = _("Roll damage every time")
    take_attack_die = _("Feint: take an attack die")
    take_defence_die = _("Feint: take a defence die")
    cry = _("Give the cry")
    save_it = _("Save it")
    take_blow = _("Take the blow")
    absorb: Message[Msg] = message("Absorb with {gems}")
    counter: Message[Msg] = message("Counter with {gems}")
    by_magician: Message[str, Msg] = message("{who}: {answer}")
    censure: Message[str, int] = message("{who} censures it, for {fervour} faith")
    let_be = _("Let it be")
    pay_upkeep: Message[Msg] = message("Pay {gems}")
    let_end = _("Let it end")


# By the kind of standing order.
ORDER_LABELS: dict[str, Msg] = named(
    "confrontation.order",
    {
        "lead": _("Who starts, when I win the Tactical roll"),
        "cards": _("My turn to play a card"),
        "turn": _("When each of my figures has moved"),
        "engaged": _("A figure that can only disengage"),
        "thwarted": _("A planned action that cannot be done"),
        "cancel": _("Cancelling with Authority"),
        "frays": _("Splitting frays and picking the next"),
        "dice": _("Placing combat dice"),
        "blocks": _("Targets and blocks"),
        "pursuit": _("Pursuit"),
        "abilities": _("Abilities that ask a question"),
        "six": _("A 6 with no number to beat"),
        "oppose": _("Enemy spells and miracles"),
        "gems": _("Gems, upkeep and healers"),
    },
)


class Always(Messages, prefix="confrontation.always"):
    ask = _("Ask me")
    start = _("Always start")
    play_top = _("Always play the top card")
    go_second = _("Let the enemy start")
    play_idle = _("Play it if I have nothing to decide")
    stay = _("Stay and fight")
    stay_unhurt = _("Ask only if it is wounded")
    ask_for_characters = _("Ask only for a Character")
    go_on = _("Go on without it")
    all_attack = _("All in attack")
    all_defence = _("All in defence")
    careful = _("All in defence if wounded or outnumbered")
    pursue_weaker = _("The same, but not against a costlier enemy")
    end_turn = _("End the turn, unless one can still act")
    cancel = _("Always cancel")
    never_cancel = _("Never cancel")
    suggestion = _("Take the suggestion")
    place = _("Always place them for me")
    choose = _("Always choose for me")
    pursue = _("Join a combat if it is safe")
    never_pursue = _("Never pursue")
    use_abilities = _("Use them as suggested")
    never_use = _("Never use them")
    keep_six = _("Always keep it")
    roll_again = _("Always roll it again")
    oppose = _("Oppose when it is worth it")
    never_oppose = _("Never oppose")
