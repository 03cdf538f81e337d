"""A battle as plain data."""

from typing import Literal

from msgspec.structs import replace

from engine.api import (
    PUBLIC,
    Audience,
    Data,
    Decision,
    Fog,
    HouseRules,
    Order,
    Refusal,
    Share,
    Viewer,
    Words,
    insiders,
)
from engine.confrontation.messages.refusals import Refused
from engine.confrontation.model.armies import Army, Card
from engine.confrontation.model.commands import FigureOrder
from engine.confrontation.model.content import Ground, Objective
from engine.confrontation.model.figures import Figure
from engine.confrontation.model.frays import Fray
from engine.confrontation.model.geometry import Point
from engine.confrontation.model.magic import Effect, Gems
from engine.confrontation.model.options import FREE_MEASURING, SQUARE, Options
from engine.confrontation.model.plans import PlannedTurn
from engine.confrontation.model.series import OwnArmy, Series
from engine.confrontation.model.trials import Blow, Trial
from engine.confrontation.model.usage import Pick

Stage = Literal[
    "deploy", "muster", "rally", "order", "tactical", "lead", "activation", "split", "combat",
    "mana", "heal", "upkeep", "arrive", "explore", "over",
]  # fmt: skip


class Turn(Data, frozen=True):
    """One player's go in the Activation phase."""

    cards: tuple[str, ...]
    # The target and the Force of each charge so far.
    charges: tuple[tuple[str, int], ...] = ()
    # Hidden figures are acting. It does not end by itself, since that would tell whether any more could.
    ambush: bool = False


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
    figure_orders: tuple[FigureOrder, ...] = ()
    # The armies whose own players have given orders by post.
    private_orders: tuple[str, ...] = ()
    by_post: bool = False
    # By post: the army whose player answered the latest wait, and so is taken to be at the table.
    acting: str = ""
    # By post: the turns that have been given ahead. Each army's are in the order in which they come.
    plans: tuple[PlannedTurn, ...] = ()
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
