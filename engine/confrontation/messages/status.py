"""Where a battle stands, and what it waits for."""

from engine.api import Message, Messages, Msg, _, message, named


class Progress(Messages, prefix="confrontation.progress"):
    deployment = _("Deployment")
    round: Message[int, int, Msg] = message("Round {round} of {rounds} · {phase}")
    over = _("Battle over")
    combat: Message[Msg, Msg] = message("{ours} against {theirs}")
    invoking: Message[str, str] = message("{who}: {name}.")
    absorbed: Message[str, str] = message("{who} absorbs {name}.")


class Verdict(Messages, prefix="confrontation.verdict"):
    victory: Message[str] = message("Victory to {army}.")
    victory_on_points: Message[str, int, int] = message("Victory to {army}, {high} to {low} in points.")
    victory_on_objectives: Message[str, int, int] = message("Victory to {army}, {high} to {low} in objectives.")
    draw = _("A draw.")
    draw_on_points: Message[int, int] = message("A draw, {high} to {low} in points.")
    draw_on_objectives: Message[int, int] = message("A draw, {high} to {low} in objectives.")


class Task(Messages, prefix="confrontation.task"):
    """As in "Waiting for Ana to deploy"."""

    bring = _("bring an army")
    deploy = _("deploy")
    order_cards = _("put the cards in order")
    act: Message[Msg] = message("act with {cards}")
    split = _("split the frays")
    place_dice = _("place combat dice")
    pursue = _("pursue or stay")
    pick_gems = _("pick gems")


# By the kind of decision.
DECISION_TASKS: dict[str, Msg] = named(
    "confrontation.decision_task",
    {
        "six": _("decide on a 6"),
        "lead": _("say who starts"),
        "cards": _("play a card"),
        "cancel": _("cancel by Authority, or let it stand"),
        **dict.fromkeys(("declare", "free-die", "feint", "trade", "cry", "pick"), _("decide on an ability")),
        "oppose": _("oppose a spell or a miracle, or let it be"),
        "fray": _("pick the next combat"),
        "target": _("pick a target"),
        "block": _("block an attack"),
        "heal": _("pick whom to treat"),
        "upkeep": _("decide on upkeep"),
        "hidden": _("play on"),
    },
)
