"""Play by post: the turns that a Tactician plans, and the orders that answer for them."""

from engine.api import Message, Messages, Words, _, message, plural


class Planning(Messages, prefix="tactics.planning"):
    button: Message[Words] = message("Plan: {move}")
    hint = _("It is played on a later turn if it still can be. Otherwise you are asked.")
    move_hint = _("It goes as near as it can, and faces the nearest enemy.")
    approach = _("Moving")
    advance = _("Close in")
    advance_hint = _("It moves to the best tile for this. If none is in reach, it moves toward the target.")
    reach = _("Only to reach it")
    reach_hint = _("It moves to the best tile for this. If none is in reach, the step is dropped.")
    stay = _("Stay put")
    rush = _("Rush as well, if need be")
    most_aim = _("Swagger To Hit, up to")
    as_things_stand = _("These are the odds as things stand, from the best tile that it can reach.")
    out_of_reach = _("As things stand, it cannot do this in one turn.")
    not_fighting = _("Turns can be planned once your clan is deployed, and until the fight ends.")
    own_turn = _("Play your turn first.")
    pick_target = _("Pick a unit or a tile on the board.")
    target_gone = _("Its target is out of sight.")
    harms_a_friend = _("It would harm a friend.")
    no_use = _("It would do no good.")
    channeling: Message[str] = message("It would cancel what {who} is channeling.")
    stopped = _("Its move was cut short.")


class Step(Messages, prefix="tactics.step"):
    attack: Message[str, Words] = message("{who} attacks {target}.")
    use: Message[str, str, Words] = message("{who} uses {technique} on {target}.")
    charge: Message[str, str, Words] = message("{who} charges {technique} at {target}.")
    move: Message[str, Words] = message("{who} moves toward {target}.")
    rush: Message[str, Words] = message("{who} rushes toward {target}.")
    wait: Message[str] = message("{who} waits.")
    tile: Message[int, int] = message("the tile in column {column}, row {row}")
    reach = _("Only if it is in reach.")
    stay = _("Without moving.")
    risky = _("Risky.")
    swagger: Message[int] = message("With up to {swagger} Swagger.")


class ByPost(Messages, prefix="tactics.by_post"):
    likely = _("1, against a chance over half")
    lethal = _("1, if a hit would knock out")
    lethal_all = _("All I can, if a hit would knock out")
    to_stand = _("Enough to stay standing")
    to_fell = _("Enough for a knock-out")
    on_average = _("A knock-out is judged by the average roll of the dice.")
    reserve = _("Swagger that my orders keep in reserve")
    no_reserve = _("None")
    keep: Message[int] = plural("Keep {n} in reserve", "Keep {n} in reserve")
    lapse = _("When a planned turn cannot be played")
    drop_all = _("Drop the plan, and ask me")
    go_on = _("Go on to the next step")
