"""What a player can ask for. A place is "x,y" in centimetres from the top left corner."""

from typing import Annotated, Literal

from msgspec import Meta

from engine.api import Answer, Command, Order, Reference

Pace = Literal["walk", "run", "cover", "pursue"]
Approach = Literal["charge", "engage", "pursue"]
MineKind = Literal["trap", "decoy"]
WayOut = Literal["initiative", "strength"]
Heading = Annotated[float, Meta(ge=-360, le=720)]
Altitude = Annotated[int, Meta(ge=0, le=2)]
Waypoints = Annotated[tuple[Reference, ...], Meta(max_length=12)]
References = Annotated[tuple[Reference, ...], Meta(max_length=400)]
# The choices of abilities that go with an action, each as "ability.choice.n" for the nth time that it is made.
Uses = Annotated[tuple[Annotated[str, Meta(max_length=200)], ...], Meta(max_length=40)]
Count = Annotated[int, Meta(ge=0, le=99)]


class Stamped(Command, frozen=True, kw_only=True):
    # The battle's stamp when this was offered. Left out, it is for whatever moment it arrives in.
    stamp: int | None = None


class ArmyCommand(Stamped, frozen=True, kw_only=True):
    army: Reference


class FigureCommand(Stamped, frozen=True, kw_only=True):
    figure: Reference


class Deploy(ArmyCommand, frozen=True, kw_only=True, tag="deploy"):
    # With none named, all that are left.
    card: Reference = ""
    # By Authority, it deploys the next card too.
    keep_lead: bool = False


class PassDeployment(ArmyCommand, frozen=True, kw_only=True, tag="pass_deployment"):
    """By Authority, the enemy deploys the next card."""


class OrderCards(ArmyCommand, frozen=True, kw_only=True, tag="order_cards"):
    cards: References
    commander: Reference = ""


class EndTurn(ArmyCommand, frozen=True, kw_only=True, tag="end_turn"):
    keep_lead: bool = False


class PlanTurn(ArmyCommand, frozen=True, kw_only=True, tag="plan_turn"):
    """By post, adds a turn to those planned ahead. If it plays cards, the commands up to `EndTurn` are part of it."""

    # As an answer to the question of which card to play.
    choice: Reference


class TakeBackPlan(ArmyCommand, frozen=True, kw_only=True, tag="take_back_plan"):
    """Takes back the last planned action, or else the last planned turn."""


class Split(ArmyCommand, frozen=True, kw_only=True, tag="split"):
    # Each is two figure ids joined by "+", which fight each other.
    pairs: Annotated[tuple[Annotated[str, Meta(max_length=200)], ...], Meta(max_length=1000)]


class PlaceDice(ArmyCommand, frozen=True, kw_only=True, tag="place_dice"):
    # A figure's id for each of its dice in attack. The rest go in defence.
    attack: References
    hand_over: bool = False
    # Meet the last attack on a figure with all the dice that it has left, unasked.
    brisk: bool = False


class HandOver(ArmyCommand, frozen=True, kw_only=True, tag="hand_over"):
    pass


class StayPut(ArmyCommand, frozen=True, kw_only=True, tag="stay"):
    pass


class EndInfiltration(ArmyCommand, frozen=True, kw_only=True, tag="end_infiltration"):
    """Those that have not moved stay where they are."""


class MeetExplorers(ArmyCommand, frozen=True, kw_only=True, tag="meet_explorers"):
    """The defender starts the fight with the groups that have been sighted, or lets it pass."""

    fight: bool = True


class StopExploring(ArmyCommand, frozen=True, kw_only=True, tag="stop_exploring"):
    """Ends the battle, which the score decides."""


class Infiltrate(FigureCommand, frozen=True, kw_only=True, tag="infiltrate"):
    to: Reference
    via: Waypoints = ()


class LayMine(FigureCommand, frozen=True, kw_only=True, tag="lay_mine"):
    to: Reference
    kind: MineKind = "trap"


class Place(FigureCommand, frozen=True, kw_only=True, tag="place"):
    to: Reference
    facing: Heading | None = None


class Move(FigureCommand, frozen=True, kw_only=True, tag="move"):
    to: Reference
    pace: Pace = "walk"
    via: Waypoints = ()
    # Left out, it faces the nearest enemy.
    facing: Heading | None = None
    # Left out, it stays at its level.
    altitude: Altitude | None = None


class Face(FigureCommand, frozen=True, kw_only=True, tag="face"):
    toward: Reference


class Assault(FigureCommand, frozen=True, kw_only=True, tag="assault"):
    target: Reference
    how: Approach = "charge"
    # It makes contact as near to here as it can.
    to: Reference = ""
    via: Waypoints = ()
    uses: Uses = ()


class Disengage(FigureCommand, frozen=True, kw_only=True, tag="disengage"):
    by: WayOut = "initiative"


class Fire(FigureCommand, frozen=True, kw_only=True, tag="fire"):
    # A figure's id, or for zone artillery a place.
    target: Reference
    uses: Uses = ()


class UseDoor(FigureCommand, frozen=True, kw_only=True, tag="door"):
    # Its place among the walls in the view, or else its middle, which stays the same as more walls become known.
    door: int = -1
    at: Reference = ""


class Cast(FigureCommand, frozen=True, kw_only=True, tag="cast"):
    spell: Reference
    target: Reference
    # Further gems, each for one more die, taken first from the element `spare`.
    mastery: Count = 0
    spare: Reference = ""
    uses: Uses = ()
    # Where a summoned figure is wanted.
    at: Reference = ""


class Call(FigureCommand, frozen=True, kw_only=True, tag="call"):
    miracle: Reference
    target: Reference
    # Further points of faith, each for one more die.
    bond: Count = 0
    uses: Uses = ()
    at: Reference = ""


class Use(FigureCommand, frozen=True, kw_only=True, tag="use"):
    """Makes one of an ability's choices. With `times` 0 it takes that back, where it still can."""

    ability: Reference
    choice: Reference = "chosen"
    times: Count = 1
    target: Reference = ""


class TakeGems(FigureCommand, frozen=True, kw_only=True, tag="take_gems"):
    air: Count = 0
    earth: Count = 0
    water: Count = 0
    fire: Count = 0
    light: Count = 0
    darkness: Count = 0


class FigureOrder(Order, frozen=True, tag="figure_order"):
    """A standing order for one figure, which comes before its army's."""

    figure: Reference


COMMANDS: tuple[type[Command], ...] = (
    Deploy, PassDeployment, OrderCards, EndTurn, Split, PlaceDice, HandOver, StayPut,
    EndInfiltration, Infiltrate, LayMine, MeetExplorers, StopExploring,
    Place, Move, Face, Assault, Disengage, Fire, UseDoor, Cast, Call, Use, TakeGems, Answer, Order,
    FigureOrder, PlanTurn, TakeBackPlan,
)  # fmt: skip
