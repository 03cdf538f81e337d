"""Standing orders, for an army or for one figure, and the questions that each one answers."""

from collections.abc import Mapping
from itertools import starmap

from engine.api import (
    ASK,
    PRIVATE,
    Audience,
    Choice,
    Decision,
    Msg,
    Order,
    OrderFollowed,
    OrderKind,
    Viewer,
    event,
    kinds_offered,
    own_order,
    require,
)
from engine.confrontation.messages.post import RefusedAhead
from engine.confrontation.messages.questions import ORDER_LABELS, Always
from engine.confrontation.model.commands import FigureOrder
from engine.confrontation.model.state import Battle
from engine.confrontation.rules.play import Play

DEFAULT, NEVER = "default", "no"
# As `DEFAULT`, but it asks when a Character is involved.
CHARACTERS = "characters"
# A figure's order that leaves it to its army's.
AS_THE_ARMY = "army"
SECOND, IDLE, UNHURT, WEAKER = "second", "idle", "unhurt", "weaker"
ATTACK, DEFEND, CAREFUL = "attack", "defend", "careful"


def _kind(kind: str, by_post: str, live: Mapping[str, Msg], **post: Msg) -> OrderKind:
    """`live` are the choices that any table has, and `post` those that playing by post adds."""
    always = (Choice(ASK, Always.ask), *starmap(Choice, live.items()))
    return OrderKind(kind, ORDER_LABELS[kind], always, by_post, tuple(starmap(Choice, post.items())), not live)


ORDER_KINDS = (
    _kind("lead", SECOND, {DEFAULT: Always.start}, second=Always.go_second),
    _kind("cards", IDLE, {DEFAULT: Always.play_top}, idle=Always.play_idle),
    _kind("turn", DEFAULT, {DEFAULT: Always.end_turn}),
    _kind("engaged", DEFAULT, {}, default=Always.stay, unhurt=Always.stay_unhurt, characters=Always.ask_for_characters),
    _kind("thwarted", ASK, {}, default=Always.go_on),
    _kind("cancel", DEFAULT, {DEFAULT: Always.cancel, NEVER: Always.never_cancel}),
    _kind("frays", DEFAULT, {DEFAULT: Always.suggestion}),
    _kind(
        "dice", DEFAULT, {DEFAULT: Always.place},
        attack=Always.all_attack, defend=Always.all_defence, careful=Always.careful,
        characters=Always.ask_for_characters,
    ),
    _kind("blocks", DEFAULT, {DEFAULT: Always.choose}, characters=Always.ask_for_characters),
    _kind("pursuit", DEFAULT, {DEFAULT: Always.pursue, NEVER: Always.never_pursue}, weaker=Always.pursue_weaker),
    _kind("abilities", DEFAULT, {DEFAULT: Always.use_abilities, NEVER: Always.never_use}),
    _kind("six", DEFAULT, {DEFAULT: Always.keep_six, "again": Always.roll_again}),
    _kind(
        "oppose", DEFAULT, {DEFAULT: Always.oppose, NEVER: Always.never_oppose}, characters=Always.ask_for_characters
    ),
    _kind("gems", DEFAULT, {DEFAULT: Always.choose}),
)  # fmt: skip
_KINDS = {kind.id: kind for kind in ORDER_KINDS}
_FOR_A_FIGURE = ("engaged", "dice", "blocks", "pursuit", "abilities")
FIGURE_KINDS = kinds_offered((_KINDS[kind] for kind in _FOR_A_FIGURE), by_post=True)
# By kind of decision, where the two differ.
_COVERED_BY = {"fray": "frays", "target": "blocks", "block": "blocks", "upkeep": "gems", "heal": "gems"}
_COVERED_BY |= dict.fromkeys(("declare", "free-die", "feint", "trade", "cry", "pick"), "abilities")
_IN_A_FRAY = ("dice", "blocks", "pursuit", "six", "abilities")


def at_the_start(army_id: str) -> Order:
    return Order(army_id, "six", DEFAULT)


def kind_for(decision: Decision) -> str:
    return _COVERED_BY.get(decision.kind, decision.kind)


def of_figure(battle: Battle, army_id: str, kind: str, figure_id: str) -> str:
    """The order that it has of its own, or else `AS_THE_ARMY`."""
    wanted = (army_id, kind, figure_id)
    own = (order.choice for order in battle.figure_orders if (order.seat, order.kind, order.figure) == wanted)
    return next(own, AS_THE_ARMY)


def is_away(battle: Battle, army_id: str) -> bool:
    return battle.by_post and battle.acting != army_id


def standing(battle: Battle, army_id: str, kind: str, figure_id: str = "") -> str:
    """The figure's order, or else its army's. A default stands in only for a player who is away."""
    order = of_figure(battle, army_id, kind, figure_id)
    if battle.by_post and order != AS_THE_ARMY:
        return order
    return _KINDS[kind].holding(battle.orders, army_id, by_post=battle.by_post, present=not is_away(battle, army_id))


def given(battle: Battle, army_id: str, kind: str, figure_id: str = "") -> str:
    """What holds just now."""
    order = standing(battle, army_id, kind, figure_id)
    if order == CHARACTERS:
        order = ASK if _involves_a_character(battle, figure_id) else DEFAULT
    return DEFAULT if order == ASK and _is_handed_over(battle, army_id, kind) else order


def unasked_answer(battle: Battle, question: Decision) -> str | None:
    order = given(battle, question.seat, kind_for(question), question.piece)
    if order in (ASK, IDLE) and len(question.choices) > 1:
        return None
    if order == SECOND:
        return battle.other(question.seat).id
    return order if any(choice.id == order for choice in question.choices) else question.default


def note_use(play: Play, army_id: str, kind: str, figure_id: str = "") -> None:
    """By post, tells its player which order has answered. Once in a step is enough."""
    battle = play.state
    order = standing(battle, army_id, kind, figure_id)
    if not battle.by_post or order == ASK or _is_handed_over(battle, army_id, kind):
        return
    is_its_own = of_figure(battle, army_id, kind, figure_id) != AS_THE_ARMY
    who = battle.figure(figure_id).name if is_its_own else battle.army(army_id).name
    if (army_id, who, kind) not in play.orders_noted:
        play.orders_noted |= {(army_id, who, kind)}
        followed = OrderFollowed(who, _KINDS[kind].label, _KINDS[kind].label_of(order))
        play.log(event(followed).kept_for(Audience((army_id,), gm=army_id not in battle.private_orders)))


def are_known_to(battle: Battle, viewer: Viewer, army_id: str) -> bool:
    """By post a GM may be the opponent, so does not know the orders of an army whose player has given any."""
    if battle.by_post and army_id in battle.private_orders:
        return army_id in viewer.seats and not viewer.borrowed
    return viewer.controls(army_id)


def in_view(battle: Battle, viewer: Viewer) -> tuple[Order, ...]:
    known = [own_order(order) for order in battle.orders if are_known_to(battle, viewer, order.seat)]
    kept = [army for army in battle.private_orders if viewer.controls(army) and not are_known_to(battle, viewer, army)]
    return (*known, *(Order(army, kind, PRIVATE) for army in kept for kind in _KINDS))


def check_for_figure(battle: Battle, order: FigureOrder) -> None:
    require(battle.by_post, RefusedAhead.orders_need_post)
    require(battle.figure(order.figure).army == order.seat, RefusedAhead.not_for_a_figure)
    choices = (choice.id for kind in FIGURE_KINDS if kind.id == order.kind for choice in kind.choices)
    require(order.choice in (*choices, AS_THE_ARMY), RefusedAhead.not_for_a_figure)


def give_to_figure(play: Play, order: FigureOrder) -> None:
    others = [old for old in play.state.figure_orders if (old.kind, old.figure) != (order.kind, order.figure)]
    play.set(figure_orders=tuple(others if order.choice == AS_THE_ARMY else (*others, order)))


def _is_handed_over(battle: Battle, army_id: str, kind: str) -> bool:
    return kind in _IN_A_FRAY and battle.fray is not None and army_id in battle.fray.handed_over


def _involves_a_character(battle: Battle, figure_id: str) -> bool:
    """In the combat, as the target of the spell or the miracle, or else as the figure itself."""
    involved = battle.fray.figures if battle.fray else (battle.rite.target if battle.rite else figure_id,)
    return any(figure.profile.character for figure in battle.figures if figure.id in involved)
