"""The buttons, fields and questions that a Tactician is offered."""

from engine.api import Message, Messages, Words, _, message, named, p_, plural

# By the kind of standing order.
ORDERS = named(
    "tactics.order",
    {
        "bid": _("Swagger on Initiative"),
        "guard": _("Swagger against an enemy’s To Hit"),
        "brace": _("Swagger on Mitigation"),
        "riposte": _("Swagger on a reaction’s To Hit"),
        "aim": _("Swagger on my To Hit"),
        "force": _("Swagger on my damage"),
        "venom": _("Swagger on my Affliction Rate"),
        "facing": _("Facing, after a Move and an Action"),
    },
)


class OrderChoice(Messages, prefix="tactics.order_choice"):
    ask = _("Ask me")
    never = _("Never")
    one = _("Always 1")
    all = _("All I can")
    nearest_enemy = _("Nearest enemy")


class Offered(Messages, prefix="tactics.offer"):
    deployed: Message[str] = message("{clan} is ready")
    how_to_deploy = _("Pick a unit, then a lit tile to place it. Pick it again to turn it.")
    must_ready: Message[Words] = message("Choose what is readied for {units}.")
    place = _("Place")
    place_hint = _("Onto a friend’s tile, the two change places.")
    muster = _("Pick and ready for me")
    muster_hint = _("Fields the best-trained units, readies what they know, and hands out the store’s items.")
    ready = _("Ready abilities and items")
    ready_hint = _("Only what is readied can be used.")
    attack = p_("verb", "Attack")
    move = _("Move")
    move_hint = _("Go up to this unit’s Move.")
    rush = _("Rush")
    rush_hint = _("Spend the Action on a second Move.")
    wait = _("Wait")
    end_turn = _("End turn")
    wait_hint = _("End the turn facing the nearest enemy. To face another way, click the unit and then an arrow.")
    open_door = _("Open the door")
    close_door = _("Close the door")
    door_hint = _("It costs nothing.")
    free_move_hint = _("There are no turns now. It stops if it sights an enemy.")
    explore_on = _("Explore on")
    explore_on_hint = _(
        "The whole clan goes toward the nearest ground that it has not seen, and opens doors on the way."
    )
    sighted = _("The players have sighted an enemy.")
    engage = _("Start the fight")
    stand_by = _("Let it pass")
    ambush: Message[str] = message("Ambush with {who}")
    ambush_hint = _("It comes out of hiding and takes the next turn.")
    take_back = _("Take back")
    take_back_hint = _("Undo the last move.")


class FieldLabel(Messages, prefix="tactics.field"):
    tile = _("Tile")
    facing = _("Facing")
    abilities: Message[int] = message("Abilities, up to {most}")
    items: Message[int] = message("Items, up to {most}")
    destination = _("To")
    target = _("Target")
    charge = _("Charge it")
    risky = _("Risky: −20 To Hit, +1 Swagger")
    aim = _("Swagger To Hit")
    force = _("Swagger dice")
    venom: Message[Words] = message("Swagger on {bane}")
    ask = _("Ask")
    as_ordered = _("As ordered")
    later_hint = _("Leave it until its moment.")


class Asked(Messages, prefix="tactics.ask"):
    bid: Message[str, int] = message("{clan}: add Swagger to your d{sides} for Initiative? Bids are secret.")
    no_bid = _("None")
    aim: Message[str, str, Words] = message("{who}’s {technique} is going off at {targets}. Spend Swagger to hit?")
    riposte: Message[str, Words] = message("{who} reacts against {targets}. Spend Swagger to hit?")
    guard: Message[str, str, Words] = message("{who} aims {technique} at {targets}. Spend Swagger to lower its chance?")
    guard_boosted: Message[str, str, Words, int] = message(
        "{who} aims {technique} at {targets}, with {swagger} Swagger behind it. Spend Swagger to lower its chance?"
    )
    force: Message[str, Words] = message("{who} hits {targets}. Spend Swagger for more dice?")
    brace: Message[str, Words, str] = message("{who} hits {targets} for {dice}. Spend Swagger on Mitigation?")
    brace_boosted: Message[str, Words, str, int] = message(
        "{who} hits {targets} for {dice}, with {swagger} Swagger behind it. Spend Swagger on Mitigation?"
    )
    venom: Message[str, str, Words, Words] = message(
        "{who}’s {technique} may inflict {bane} on {targets}. Spend Swagger on the chance?"
    )
    spend: Message[int, str] = message("{swagger}: {result}")
    spend_nothing: Message[str] = message("None: {result}")


class Summary(Messages, prefix="tactics.summary"):
    """The parts of the line that sums up a technique."""

    melee: Message[str] = message("Melee, range {span}")
    ranged: Message[str] = message("Range {span}")
    around_itself = _("Around itself")
    on_itself = _("On itself")
    line = _("a line")
    cross: Message[int] = message("a cross of {size}")
    burst: Message[int] = message("a burst of {size}")
    everyone = _("friend and foe alike")
    column_dice: Message[str, Words] = message("{dice} ({column})")
    damage: Message[Words] = message("{dice} damage")
    heals: Message[Words] = message("heals {dice}")
    revives: Message[Words] = message("revives with {dice}")
    bane: Message[int, Words, int] = plural("{rate}% {bane} for {n} turn", "{rate}% {bane} for {n} turns")
    boon: Message[Words, int] = plural("{boon} for {n} turn", "{boon} for {n} turns")
    cures = _("cures all banes")
    as_sentence: Message[Words] = message("{summary}.")
