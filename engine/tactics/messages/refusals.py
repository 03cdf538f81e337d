"""Why a command cannot be played."""

from engine.api import Message, Messages, Words, _, message, plural


class Refused(Messages, prefix="tactics.refused"):
    no_such_unit = _("There is no such unit in this battle.")
    no_such_clan = _("There is no such clan in this battle.")
    no_such_tile = _("There is no such unit or tile on this map.")
    knocked_out: Message[str] = message("{who} is knocked out.")
    under_condition: Message[str, Words] = message("{who} is under {condition}.")


class BadSetup(Messages, prefix="tactics.setup"):
    not_in_battle: Message[str] = message("{clan} is not in this battle.")
    already_in_battle: Message[str] = message("{clan} is already in this battle.")
    already_deployed: Message[str] = message("{clan} has finished deploying.")
    outside_zone: Message[str] = message("That tile is outside the deployment zone of {clan}.")
    other_clans_tile = _("Another clan’s unit is standing there.")
    too_many_abilities: Message[int, int] = message("A unit readies at most {most} abilities, not {chosen}.")
    too_many_items: Message[int, int] = message("A unit readies at most {most} items, not {chosen}.")
    unknown_abilities: Message[str] = message("{who} does not have those abilities.")
    unknown_items: Message[str] = message("{who} does not have those items.")
    no_units: Message[str] = message("{clan} has no units.")
    zone_too_small: Message[int, int] = message("The zone has room for {room} units, not {units}.")
    next_zone_too_small: Message[str] = message("{clan} has more units than its next zone has tiles.")
    no_room_for_zone: Message[str] = message("There is no room for {clan} near the other clans’ zones.")
    no_free_tile = _("There is no free tile on the map.")
    too_many_units: Message[int] = message("A battle holds at most {most} units.")
    too_many_clans: Message[int] = message("A battle holds at most {most} clans. Bench another first.")
    clans_settled = _("Clans and teams are settled once the battle has begun.")
    unfinished = _("End this battle before starting the next.")


class BadChange(Messages, prefix="tactics.change"):
    swagger_bounds: Message[int] = message("A Swagger Pool holds 0 to {most}.")
    stat_bounds: Message[Words, int, int] = message("{number} runs from {least} to {most}.")
    hp_bounds: Message[str, int] = message("{who}’s HP runs from 0 to {most}.")
    no_such_team = _("There is no such team in this battle.")
    no_such_condition = _("There is no such bane or boon.")
    one_team = _("A battle needs at least two teams.")
    no_door = _("There is no door there. Click a tile beside one.")
    not_its_turn: Message[str] = message("It is not {who}’s turn.")
    benched: Message[str] = message("{clan} is on the bench.")
    cannot_take: Message[str, str] = message("{clan} cannot take {who}.")
    falls_hidden: Message[str] = message("{who} is hidden. Reveal it or remove it instead.")
    too_many_hidden: Message[int] = message("At most {most} units can be hidden.")


class BadTurn(Messages, prefix="tactics.turn"):
    over = _("The battle is over.")
    stale = _("Too late: the battle has moved on since that was chosen.")
    deploying = _("The clans are still deploying.")
    exploring = _("There is no fight now. Units can move, use doors and help their friends.")
    ambush_between_turns = _("An ambush is sprung between turns, or while the players explore.")
    not_the_enemy = _("Only the GM decides that.")
    group_waits: Message[str] = message("{who} is not in the fight yet.")
    no_seat = _("Take a seat to play.")
    no_initiative = _("Initiative has not been rolled yet.")
    break_pending = _("A Break must be settled first.")
    had_turn: Message[str] = message("{who} has had its turn this round.")
    other_clans: Message[str] = message("It is the turn of {clan}.")
    other_units: Message[str] = message("{who} is in the middle of its turn.")


class BadMove(Messages, prefix="tactics.move"):
    rush_after_action: Message[str] = message("{who} has used its Action, so it cannot Rush.")
    rush_before_move: Message[str] = message("A Rush is a second Move, and {who} has not made its first.")
    has_moved: Message[str] = message("{who} has moved.")
    may_only_rush: Message[str] = message("{who} has moved. Rush spends its Action to move again.")
    nobody_to_follow = _("No unit can get any closer to those clans.")
    nowhere: Message[str] = message("{who} has nowhere to go.")
    occupied: Message[str] = message("{who} is standing there.")
    impassable = _("That tile is impassable.")
    too_high: Message[int, str, int] = plural(
        "{n} level up: {who}’s Jump is {jump}.", "{n} levels up: {who}’s Jump is {jump}."
    )
    too_low: Message[int, str, int] = plural(
        "{n} level down: {who}’s Jump is {jump}.", "{n} levels down: {who}’s Jump is {jump}."
    )
    too_costly: Message[int, str, int] = message("The way there costs {cost}, and {who}’s Move is {move}.")
    too_far: Message[int, str, int] = plural(
        "That is {n} tile away, and {who}’s Move is {move}.", "That is {n} tiles away, and {who}’s Move is {move}."
    )
    barred: Message[int] = message("Walls, enemies or steps higher than a Jump of {jump} bar the way there.")
    showed_something = _("That showed something new, so it cannot be taken back.")
    nothing_to_take_back = _("There is no move to take back. One stands after an Action, a door or a change by the GM.")
    start_occupied = _("Someone now stands where that move began.")
    not_at_door: Message[str] = message("{who} is not at that door.")


class BadAction(Messages, prefix="tactics.action"):
    has_acted: Message[str] = message("{who} has used its Action.")
    no_such_ability: Message[str] = message("{who} has no such ability.")
    no_such_item: Message[str] = message("{who} has no such item.")
    not_readied: Message[str, str] = message("{who} has not readied {technique}.")
    used_up: Message[str] = message("{technique} is used up for this battle.")
    cannot_charge: Message[str] = message("{technique} has no dice to raise, so it cannot be charged.")
    breaks_come_later = _("A charged ability’s Breaks come when it goes off.")
    no_risk = _("To be Risky, an action needs a chance above 0 of hitting an enemy.")
    no_to_hit: Message[str] = message("{technique} does not roll To Hit.")
    no_damage: Message[str] = message("{technique} rolls no damage.")
    no_bane: Message[str] = message("{technique} inflicts no bane.")
    too_little_swagger: Message[int, str, int] = message("That takes {total} Swagger, and {clan} has {swagger}.")
    no_swagger: Message[int, str] = message("That takes {total} Swagger, and {clan} has none.")


class BadTarget(Messages, prefix="tactics.target"):
    no_enemy: Message[str] = message("No enemy is in reach of {technique}.")
    no_enemy_far_enough: Message[str, int] = message(
        "No enemy is in reach of {technique}, which cannot hit closer than {least} tiles."
    )
    nobody: Message[str] = message("Nobody is in reach of {technique}.")
    nobody_far_enough: Message[str, int] = message(
        "Nobody is in reach of {technique}, which cannot hit closer than {least} tiles."
    )
    charge_instead = _("You can still charge it at a tile.")
    out_of_range: Message[int, str, Words] = plural(
        "{n} tile away: the range of {technique} is {span}.", "{n} tiles away: the range of {technique} is {span}."
    )
    span: Message[int, int] = message("{least} to {most}")
    not_in_line: Message[str] = message("{technique} runs along a row or a column.")
    too_high: Message[int] = message("{levels} levels up: melee cannot reach.")
    too_low: Message[int] = message("{levels} levels down: melee cannot reach.")
    behind_wall = _("The line is blocked by a wall or a closed door.")
    behind_hill = _("The line is blocked by higher ground.")
    already_down: Message[str] = message("{who} is already knocked out.")
    stood_on: Message[str] = message("Someone is standing where {who} fell.")
    unaffected: Message[str, Words, str] = message("{technique} affects {whom}, and so not {who}.")
    none_affected: Message[str, Words] = message("{technique} affects {whom}, and there are none there.")
    enemies = _("enemies")
    allies = _("allies")
    everyone = _("standing units")
    fallen = _("knocked-out allies")
