"""A battle at one moment."""

from typing import Any, Literal

from msgspec.structs import replace

from engine.core.data import Data
from engine.core.errors import Refusal
from engine.core.game.events import Event, note
from engine.core.game.orders import Order
from engine.core.game.steps import StepBuilder
from engine.core.game.viewer import GM_ONLY, Audience, insiders
from engine.core.rules.decisions import Decision
from engine.tactics.model.content import Condition, Hold, Sheet, Technique
from engine.tactics.model.grid import Facing, Grid, Tile
from engine.tactics.model.options import Options

# An amount of Swagger that is left to be decided at its moment.
LATER = -1

# The Breaks within one attack, named for what they do: To Hit, damage and the bane, each side in turn.
Moment = Literal["aim", "riposte", "guard", "force", "brace", "venom"]


class Lasting(Data, frozen=True):
    condition: Condition
    turns: int
    # Gained during the unit's own turn, which does not count against it.
    fresh: bool = False


class Channel(Data, frozen=True):
    ability: Technique
    # A unit's id, or a tile's name.
    target: str
    turns: int
    risky: bool = False
    fresh: bool = True


class Unit(Data, frozen=True):
    id: str
    sheet: Sheet
    clan: str
    tile: Tile
    facing: Facing
    hp: int
    abilities: tuple[str, ...] = ()
    items: tuple[str, ...] = ()
    # An ability's or item's id, once for each time that it has been used.
    used: tuple[str, ...] = ()
    conditions: tuple[Lasting, ...] = ()
    channel: Channel | None = None
    acted: bool = False
    reacted: bool = False
    # The way it came to its tile.
    path: tuple[Tile, ...] = ()
    # The GM has hidden its numbers from the other clans. In their views it is `blank`, and holds none of them.
    veiled: bool = False
    blank: bool = False

    @property
    def name(self) -> str:
        return self.sheet.name

    @property
    def standing(self) -> bool:
        return self.hp > 0

    def has(self, condition: Condition) -> bool:
        return any(lasting.condition == condition for lasting in self.conditions)


class Clan(Data, frozen=True):
    """A Tactician's side. Its id is also its seat."""

    id: str
    name: str
    team: int
    tier: int
    zone: tuple[Tile, ...]
    emblem: str
    blurb: str
    gm: bool
    swagger: int = 0
    deployed: bool = False
    benched: bool = False


class Bid(Data, frozen=True):
    clan: str
    # None only in a view, for a bid that is sealed.
    amount: int | None


class Stride(Data, frozen=True):
    """What a Move or a Rush changed, so that it can be taken back."""

    tile: Tile
    facing: Facing
    rush: bool
    channel: Channel | None


class Turn(Data, frozen=True):
    unit: str
    moved: bool = False
    acted: bool = False
    strides: tuple[Stride, ...] = ()
    # Something has happened that cannot be taken back, so no other unit can have this turn instead.
    committed: bool = False


class Spend(Data, frozen=True):
    moment: Moment
    clan: str
    amount: int


class Shot(Data, frozen=True):
    """How a clash went for one of its targets."""

    target: str
    chance: int | None = None
    # In a view, -1 is a roll that would give hidden numbers away.
    roll: int | None = None
    hit: bool = False
    amount: int = 0


class Clash(Data, frozen=True):
    """A technique on its way from being aimed to being done."""

    id: int
    user: str
    technique: Technique
    shots: tuple[Shot, ...]
    stage: Moment | Literal["done"] = "aim"
    area: tuple[Tile, ...] = ()
    risky: bool = False
    charged: bool = False
    reaction: bool = False
    # Offensive Breaks that were set ahead, and those paid so far by either side.
    planned: tuple[Spend, ...] = ()
    spent: tuple[Spend, ...] = ()
    faces: tuple[int, ...] = ()


class Trigger(Data, frozen=True):
    unit: str
    attacker: str


class Outcome(Data, frozen=True):
    team: int | None
    reason: Literal["knockout", "leader", "hold", "rounds", "gm"]


class Battle(Data, frozen=True):
    title: str
    blurb: str
    options: Options
    grid: Grid
    clans: tuple[Clan, ...]
    units: tuple[Unit, ...]
    round_limit: int
    hold: Hold | None = None
    # Hidden by the GM, and not among the units.
    lurkers: tuple[Unit, ...] = ()
    open_doors: tuple[int, ...] = ()
    phase: Literal["deploy", "initiative", "turns", "over"] = "deploy"
    round: int = 0
    bids: tuple[Bid, ...] = ()
    # The clans in Initiative order, turned so that the one whose go it is comes first.
    order: tuple[str, ...] = ()
    turn: Turn | None = None
    clash: Clash | None = None
    last_clash: Clash | None = None
    triggers: tuple[Trigger, ...] = ()
    decisions: tuple[Decision, ...] = ()
    orders: tuple[Order, ...] = ()
    # The clans whose Tacticians have given orders themselves. A GM who knew those could work out their bids.
    private_orders: tuple[str, ...] = ()
    outcome: Outcome | None = None
    # The units that have taken a move back this round.
    taken_back: tuple[str, ...] = ()
    # Counts the moves made. A command quotes it, so that a stale one is refused.
    stamp: int = 0
    # The last id given to a clash or a decision.
    serial: int = 0

    def find(self, unit_id: str) -> Unit | None:
        return next((unit for unit in self.fielded() if unit.id == unit_id), None)

    def unit(self, unit_id: str) -> Unit:
        if found := self.find(unit_id):
            return found
        raise Refusal("There is no such unit in this battle.")

    def lurker(self, unit_id: str) -> Unit | None:
        return next((unit for unit in self.lurkers if unit.id == unit_id), None)

    def clan(self, clan_id: str) -> Clan:
        for clan in self.clans:
            if clan.id == clan_id:
                return clan
        raise Refusal("There is no such clan in this battle.")

    def fielded(self) -> tuple[Unit, ...]:
        benched = [clan.id for clan in self.clans if clan.benched]
        return tuple(unit for unit in self.units if unit.clan not in benched) if benched else self.units

    def units_of(self, clan_id: str) -> list[Unit]:
        """Those in view, standing or not, and even if the clan is on the bench."""
        return [unit for unit in self.units if unit.clan == clan_id]

    def standing(self, clan_id: str = "") -> list[Unit]:
        return [unit for unit in self.fielded() if unit.hp > 0 and clan_id in ("", unit.clan)]

    def hostile(self, a: Unit, b: Unit) -> bool:
        return self.clan(a.clan).team != self.clan(b.clan).team

    def enemies(self, of: Unit) -> list[Unit]:
        team = self.clan(of.clan).team
        others = [clan.id for clan in self.clans if clan.team != team]
        return [unit for unit in self.standing() if unit.clan in others]

    def occupant(self, tile: Tile) -> Unit | None:
        return next((unit for unit in self.fielded() if unit.tile == tile and unit.hp > 0), None)


def insiders_of(*units: Unit) -> Audience | None:
    """Who may know what is worked out from these units' numbers, or None for everyone."""
    return insiders(unit.clan for unit in units if unit.veiled)


class Play(StepBuilder[Battle]):
    """A battle while a command is being worked out."""

    def __getitem__(self, unit_id: str) -> Unit:
        return self.state.lurker(unit_id) or self.state.unit(unit_id)

    def update(self, unit_id: str, **changes: Any) -> None:
        among = "lurkers" if self.state.lurker(unit_id) else "units"
        self.set(**{among: tuple(replace(u, **changes) if u.id == unit_id else u for u in getattr(self.state, among))})

    def update_clan(self, clan_id: str, **changes: Any) -> None:
        self.set(clans=tuple(replace(c, **changes) if c.id == clan_id else c for c in self.state.clans))

    @property
    def clash(self) -> Clash:
        assert self.state.clash is not None
        return self.state.clash

    def update_clash(self, **changes: Any) -> None:
        self.set(clash=replace(self.clash, **changes))

    @property
    def turn(self) -> Turn:
        assert self.state.turn is not None
        return self.state.turn

    def update_turn(self, **changes: Any) -> None:
        self.set(turn=replace(self.turn, **changes))

    def tell(self, kind: str, rule: str, unit_id: str, **facts: Any) -> None:
        self.log(self.secret(note(kind, rule, who=self[unit_id].name, **facts), unit_id))

    def secret(self, told: Event, unit_id: str) -> Event:
        return told.kept_for(GM_ONLY if self.state.lurker(unit_id) else None)

    def confide(self, told: Event, cover: Event | None, *units: Unit) -> None:
        """Logs what was worked out from these units' numbers. Whoever may not know those reads `cover`."""
        if any(self.state.lurker(unit.id) for unit in units):
            self.log(told.kept_for(GM_ONLY))
        else:
            self.log(told.kept_for(insiders_of(*units), cover))
