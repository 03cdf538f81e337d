"""A battle as plain data."""

from typing import Literal

from msgspec.structs import replace

from engine.api import (
    OMITTED,
    PUBLIC,
    Audience,
    Data,
    Decision,
    Fog,
    HouseRules,
    Modifier,
    Omittable,
    Order,
    Refusal,
    Rolled,
    RollSpec,
    Share,
    Viewer,
    Words,
    insiders,
)
from engine.confrontation.messages.refusals import Refused
from engine.confrontation.model.bases import SHAPES
from engine.confrontation.model.basics import SIZES, Ability
from engine.confrontation.model.content import Ground, Objective, Outline, Profile
from engine.confrontation.model.footprint import Footprint, Shape, placed
from engine.confrontation.model.geometry import Point
from engine.confrontation.model.magic import Effect, Gems
from engine.confrontation.model.options import FREE_MEASURING, SQUARE, Options
from engine.confrontation.model.series import OwnArmy, Series
from engine.confrontation.model.usage import Condition, Pick, Record, Usage

Stage = Literal[
    "deploy", "muster", "rally", "order", "tactical", "lead", "activation", "split", "combat",
    "mana", "heal", "upkeep", "arrive", "explore", "over",
]  # fmt: skip
# What a figure can do in a round. "free" and "stuck" are succeeding and failing to disengage.
Deed = Literal[
    "turn", "walk", "run", "cover", "charge", "engage", "fire", "cast", "call", "free", "stuck", "flee", "pursue"
]
DamageResult = Literal["none", "stun", "light", "serious", "critical", "killed"]

# Each of these takes a figure's whole activation.
EXCLUSIVE_MOVES: tuple[Deed, ...] = ("cover", "charge", "engage")
ACTIONS: tuple[Deed, ...] = ("fire", "cast", "call")
MOVES: tuple[Deed, ...] = ("walk", "run", "stuck", "flee", *EXCLUSIVE_MOVES)
# The best die counts. A 1 fails, and a 6 may be rolled again and added.
PLAIN_TEST = RollSpec("", keep="highest", fails_up_to=1, explodes=True)


class Figure(Data, frozen=True, cache_hash=True):
    id: str
    name: str
    army: str
    card: str
    profile: Profile
    at: Point
    facing: float
    # "coming" has yet to arrive, "placing" is being deployed, and "fallen" is dead but may rise.
    fate: Literal["coming", "placing", "standing", "hidden", "fallen", "killed", "fled"] = "standing"
    # 1 to 3 are Light, Serious and Critical.
    wound: int = 0
    structure: int = 0
    routed: bool = False
    stunned: bool = False
    # Has the charge penalty.
    reeling: bool = False
    # The STR of the poison in it.
    poison: int = 0
    # The highest FEAR that it has stood against.
    braved: int = 0
    risen: bool = False
    # What it has done this round, in order, and the spell or miracle among that.
    deeds: tuple[Deed, ...] = ()
    invoked: str = ""
    authority_used: bool = False
    gems: Gems = ()
    # Recovered, but their elements not yet picked.
    gems_owed: int = 0
    # It has had the gems and faith that it starts with.
    endowed: bool = False
    faith: int = 0
    # The way that it last came, for the board to draw.
    trail: tuple[Point, ...] = ()
    # The GM has hidden its numbers from the other army. In their view it is `blank`, and holds none of them.
    veiled: bool = False
    blank: bool = False
    # The abilities that it has gained in this battle, and any conditions besides those above.
    gained: tuple[Ability, ...] = ()
    conditions: tuple[Condition, ...] = ()
    usage: Usage = Usage()
    record: Record = Record()
    # Its base is square or oblong, as the table's options say.
    square: bool = False
    # 0 is the ground.
    altitude: int = 0
    # As on its `Troop`.
    group: str = ""
    light: float = 0
    dark_sight: float = 0

    @property
    def shape(self) -> Shape:
        return SHAPES[self.square, self.profile.size, self.profile.base]

    @property
    def footprint(self) -> Footprint:
        return placed(SHAPES[self.square, self.profile.size, self.profile.base], self.at, self.facing)

    @property
    def radius(self) -> float:
        """Half the width of its base."""
        return self.shape.half_width

    @property
    def stature(self) -> int:
        """Its size as a number, to compare."""
        return SIZES.index(self.profile.size)

    @property
    def standing(self) -> bool:
        return self.fate == "standing"

    @property
    def lost(self) -> bool:
        """It counts toward the enemy's score."""
        return self.fate in ("fallen", "killed", "fled")

    @property
    def has_moved(self) -> bool:
        """It has had its move this round. Turning on the spot is not counted."""
        return any(deed in MOVES for deed in self.deeds)

    @property
    def has_acted(self) -> bool:
        """It has fired, cast or called this round."""
        return any(deed in ACTIONS for deed in self.deeds)

    @property
    def is_machine(self) -> bool:
        return bool(self.profile.structure) and not self.profile.scenery

    def gap(self, other: "Figure") -> float:
        """Edge to edge, on the flat."""
        return self.footprint.gap(other.footprint)


class Card(Data, frozen=True):
    id: str
    name: str
    army: str
    arrives: int = 0


class Army(Data, frozen=True):
    id: str
    name: str
    emblem: str
    blurb: str
    zone: Outline
    ordered: bool = False
    # Card ids, the top one first. A viewer who may not know one gets "".
    pile: tuple[str, ...] = ()
    reserve: tuple[str, ...] = ()
    # How many cards it has put in reserve this round.
    reserved: int = 0
    refusals: int = 0
    # Whose DIS makes the Tactical roll.
    commander: str = ""
    # Its own player ordered the pile, rather than the GM.
    sealed: bool = False
    # It has no figures until its player brings an army.
    to_bring: bool = False
    # In a view under fog: it may have figures and cards that the view does not show.
    veiled: bool = False
    # For one that is veiled: the battle waits for it.
    awaited: bool = False
    # Under fog, how many questions it has been asked.
    asked: int = 0
    # Under fog, the enemy has read that it is moving, and has neither seen a turn of it nor had one since.
    moving_unseen: bool = False
    # In this round, it has had the turn that an army gets when all its figures are hidden.
    had_hidden_turn: bool = False


class Trial(Data, frozen=True, tag="test"):
    """A test. Each throw after the first is the 6s of the one before, rolled again."""

    army: str
    figure: str
    purpose: Words
    modifiers: tuple[Modifier, ...]
    throws: tuple[tuple[int, ...], ...]
    difficulty: int | None = None
    # Its player has chosen not to roll a 6 again.
    kept: bool = False
    # The other figures whose numbers went into it. In a view it is `blank` if any of those numbers are hidden.
    about: tuple[str, ...] = ()
    blank: bool = False
    # The armies whose hidden numbers went into it when it was first thrown. A stored test may not say.
    veiled: tuple[str, ...] | None = None

    # Its dice and how they are read, where an ability has changed that. Nothing else of this spec is used.
    reading: Omittable[RollSpec] = OMITTED
    # The dice of a first try, if it had a second chance.
    discarded: Omittable[tuple[int, ...]] = OMITTED

    @property
    def rolled(self) -> Rolled:
        spec = replace(
            self.reading or PLAIN_TEST, purpose=self.purpose, modifiers=self.modifiers, target=self.difficulty
        )
        return Rolled(spec, self.throws, self.discarded or ())

    @property
    def total(self) -> int | None:
        """None is an outright failure."""
        return self.rolled.total

    @property
    def passed(self) -> bool:
        return self.rolled.passed


class Blow(Data, frozen=True, tag="damage"):
    """A damage roll."""

    target: str
    # The two dice that count.
    faces: tuple[int, ...]
    total: int
    result: DamageResult
    # What that comes to, on top of the wounds that it had.
    leaves: Words
    by: str = ""
    # How many rows further down the wound table it was read, where an ability moved it.
    rows: Omittable[int] = OMITTED


class Turn(Data, frozen=True):
    """One player's go in the Activation phase."""

    cards: tuple[str, ...]
    # The target and the Force of each charge so far.
    charges: tuple[tuple[str, int], ...] = ()
    # Hidden figures are acting. It does not end by itself, since that would tell whether any more could.
    ambush: bool = False


class Hand(Data, frozen=True):
    """A figure's combat dice. `placed` is its attack and defence dice as they were put down."""

    figure: str
    dice: int
    attack: int = 0
    defence: int = 0
    placed: tuple[int, int] | None = None
    # Left unplaced, to be spent either way.
    free: int = 0
    # Its last defence was a sustained one.
    sustaining: bool = False
    # What its player has answered for the rest of this combat: how it meets attacks, and that it will not Feint.
    manner: Literal["", "block", "counter"] = ""
    feintless: bool = False


class Strike(Data, frozen=True):
    """An attack that has been aimed, and has yet to be resolved."""

    attacker: str
    target: str
    roll: Trial | None = None
    # The defence dice committed against it.
    guard: int | None = None
    sustained: bool = False
    # Two attack dice went into it.
    paired: bool = False
    # The defender has declared a Counter-attack.
    countered: bool = False
    # It has missed or got through, and somebody has yet to say what follows.
    result: Literal["", "missed", "landed"] = ""


class Fray(Data, frozen=True):
    """One combat: a figure against one or several."""

    id: int
    figures: tuple[str, ...]
    stage: Literal["waiting", "declare", "initiative", "place", "aim", "strike", "pursuit"] = "waiting"
    # The army that won Initiative, and later the one whose turn it is to attack.
    lead: str = ""
    hands: tuple[Hand, ...] = ()
    strikes: tuple[Strike, ...] = ()
    # The armies that have left the rest of it to their defaults.
    handed_over: tuple[str, ...] = ()
    # Those that are not asked about a block when there is nothing to save dice for.
    brisk: tuple[str, ...] = ()
    # The figures that have passed up a choice at this stage.
    declined: tuple[str, ...] = ()
    # An attack of this exchange has been rolled.
    exchanging: bool = False

    def hand(self, figure_id: str) -> Hand:
        return next(hand for hand in self.hands if hand.figure == figure_id)


class Rite(Data, frozen=True):
    """A spell or a miracle that has been paid for, and that the enemy may yet oppose."""

    figure: str
    invocation: str
    target: str
    difficulty: int
    dice: int
    # Where a summoned figure is wanted.
    at: Point | None = None


class Lasting(Data, frozen=True):
    """A spell, a miracle or a modifier added by hand, for as long as it lasts."""

    id: int
    # A command to end it gives this. For a modifier added by hand it is a code, such as "+1 ATT".
    name: str
    text: str
    caster: str
    figures: tuple[str, ...]
    effects: tuple[Effect, ...]
    # Counting this one. 0 lasts for as long as its upkeep is paid.
    rounds: int
    upkeep: Gems = ()


class Mine(Data, frozen=True):
    """A counter that lies face down: a trap or its decoy."""

    army: str
    layer: str
    at: Point
    strength: int
    # Empty until its player or a die has said, and always in the view of anyone else.
    kind: Literal["", "trap", "decoy"] = ""
    # Until its layer has deployed, it may be moved, and only its player sees it.
    laid: bool = False


class Ending(Data, frozen=True):
    winner: str
    scores: tuple[int, ...]
    by_gm: bool = False


class Battle(Data, frozen=True, cache_hash=True):
    title: str
    blurb: str
    options: Options
    ground: Ground
    armies: tuple[Army, ...]
    cards: tuple[Card, ...]
    figures: tuple[Figure, ...]
    rounds: int
    objectives: tuple[Objective, ...] = ()
    # By their place among the walls.
    open_doors: tuple[int, ...] = ()
    stage: Stage = "deploy"
    round: int = 0
    # The army that won the Tactical roll, and the one whose go it is.
    tactician: str = ""
    lead: str = ""
    turn: Turn | None = None
    # The lead has spent a Refusal, which Authority may yet cancel.
    refusing: bool = False
    # That Refusal was cancelled, and the lead cannot spend another this turn.
    compelled: bool = False
    # What a counter of Authority has just been spent on, which the enemy's may yet cancel.
    contested: Literal["", "keep", "pass", "cancel"] = ""
    # The armies that have spent one in this turn.
    spent_authority: tuple[str, ...] = ()
    # Not yet fought, and being fought.
    frays: tuple[Fray, ...] = ()
    fray: Fray | None = None
    # Tests with no known difficulty, while a 6 may yet be rolled again.
    open: tuple[Trial, ...] = ()
    rite: Rite | None = None
    lasting: tuple[Lasting, ...] = ()
    # The healers, or the spells, that this step of Maintenance has yet to deal with.
    queue: tuple[str, ...] = ()
    picks: tuple[Pick, ...] = ()
    mines: tuple[Mine, ...] = ()
    # The latest dice, for the board.
    shown: tuple[Trial | Blow, ...] = ()
    showing: int = 0
    # What happened instead, when something ended with no roll.
    caption: Words = ""
    decisions: tuple[Decision, ...] = ()
    orders: tuple[Order, ...] = ()
    outcome: Ending | None = None
    # The figures that have taken a move back in this phase.
    taken_back: tuple[str, ...] = ()
    # Changes whenever the game moves on, so that a command meant for an earlier moment is late.
    stamp: int = 0
    serial: int = 0
    house_rules: HouseRules = ()
    series: Series = Series()
    # The armies that sit this battle out, while another has their seat.
    set_aside: tuple[OwnArmy, ...] = ()
    fog: Fog = Fog()
    # The army whose groups wait on the table.
    defender: str = ""
    # Exploring moves in a row that have shown nothing new. The bot gives up after too many.
    idle_moves: int = 0
    # In a view: what its viewer sees and knows, but for the walls, which are in `ground`.
    share: Share | None = None

    @property
    def is_halted(self) -> bool:
        """The explorers have sighted a group, and wait for the fight to start or to be let pass."""
        return self.stage == "explore" and bool(self.share.halted if self.share else self.fog.sighted)

    def is_waiting(self, figure: Figure) -> bool:
        """Its group is not yet in the fight."""
        return bool(figure.group) and figure.group in self.fog.waiting

    @property
    def measured(self) -> bool:
        return self.options.measuring == FREE_MEASURING

    @property
    def has_square_bases(self) -> bool:
        return self.options.bases == SQUARE

    def find(self, figure_id: str) -> Figure | None:
        for figure in self.figures:
            if figure.id == figure_id:
                return figure
        return None

    def figure(self, figure_id: str) -> Figure:
        if figure := self.find(figure_id):
            return figure
        raise Refusal(Refused.no_figure)

    def with_figure(self, changed: Figure) -> "Battle":
        return replace(self, figures=tuple(changed if other.id == changed.id else other for other in self.figures))

    def army(self, army_id: str) -> Army:
        for army in self.armies:
            if army.id == army_id:
                return army
        raise Refusal(Refused.no_army)

    def side(self, army_id: str) -> int:
        """0 for the first army, and 1 for the second."""
        return int(army_id != self.armies[0].id)

    def other(self, army_id: str) -> Army:
        return next(army for army in self.armies if army.id != army_id)

    def name_of(self, trial: Trial) -> str:
        """Who makes a test: a figure, or an army that has no figure able to."""
        return self.figure(trial.figure).name if trial.figure else self.army(trial.army).name

    def card(self, card_id: str) -> Card:
        for card in self.cards:
            if card.id == card_id:
                return card
        raise Refusal(Refused.no_card)

    def standing(self, army_id: str = "") -> list[Figure]:
        return [figure for figure in self.figures if figure.fate == "standing" and army_id in ("", figure.army)]

    def fighters(self, army_id: str = "") -> list[Figure]:
        return [figure for figure in self.standing(army_id) if not figure.profile.scenery]

    def enemies(self, of: Figure) -> list[Figure]:
        return [figure for figure in self.figures if figure.fate == "standing" and figure.army != of.army]

    def on_card(self, *card_ids: str) -> list[Figure]:
        return [figure for figure in self.figures if figure.fate == "standing" and figure.card in card_ids]

    def lasting_on(self, figure: Figure) -> tuple[Lasting, ...]:
        return tuple(lasting for lasting in self.lasting if figure.id in lasting.figures) if self.lasting else ()

    def is_hidden_from(self, figure: Figure, viewer: Viewer) -> bool:
        """No player has the defender's seat, so the computer that plays it may know its hidden figures."""
        is_defenders_own = figure.army == self.defender and self.defender in viewer.seats
        return figure.fate == "hidden" and not (viewer.gm or is_defenders_own)

    def cards_in_view(self, viewer: Viewer = PUBLIC) -> list[Card]:
        """A card that is in play was known before its figures were hidden."""
        known = {figure.card for figure in self.figures if not self.is_hidden_from(figure, viewer)}
        known.update(card for army in self.armies for card in (*army.pile, *army.reserve))
        known.update(self.turn.cards if self.turn else ())
        return [card for card in self.cards if card.id in known]

    def veiled_armies(self, *figure_ids: str) -> tuple[str, ...]:
        """The armies of those among these figures whose numbers are hidden."""
        return tuple(sorted({figure.army for figure in self.figures if figure.veiled and figure.id in figure_ids}))

    def insiders(self, trial: Trial) -> Audience | None:
        """Who may see a test's dice, or None for everyone."""
        if trial.veiled is None:
            return insiders(self.veiled_armies(trial.figure, *trial.about))
        return insiders(trial.veiled)
