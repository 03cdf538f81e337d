"""A battle at one moment."""

from typing import Literal

from engine.api import OMITTED, Data, Decision, Fog, HouseRules, Mask, Omittable, Order, Plans, PlanStep, Refusal, Share
from engine.tactics.messages.refusals import Refused
from engine.tactics.model.commands import Plan
from engine.tactics.model.content import Hold, Sheet, Technique, TraitId
from engine.tactics.model.grid import Facing, Grid, Tile
from engine.tactics.model.options import Options
from engine.tactics.model.party import Party, Stakes

# In a view, a roll that would give hidden numbers away.
HIDDEN_ROLL = -1

# The Breaks within one attack. The attacker raises To Hit at "aim", or at "riposte" for a reaction, and the defender
# lowers it at "guard". "force" adds damage dice, "brace" adds Mitigation, and "venom" raises the Affliction Rate.
Moment = Literal["aim", "riposte", "guard", "force", "brace", "venom"]


class TimedCondition(Data, frozen=True):
    """A bane or a boon on a unit."""

    condition: TraitId
    turns: int
    # Gained during the unit's own turn, which does not count against it.
    fresh: bool = False


class Channel(Data, frozen=True):
    """A charged ability that has yet to go off."""

    ability: Technique
    # A unit's id, or a tile's name.
    target: str
    turns: int
    risky: bool = False
    # The turn in which it began has not ended, and will not count.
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
    conditions: tuple[TimedCondition, ...] = ()
    channel: Channel | None = None
    acted: bool = False
    reacted: bool = False
    # The way it came to its tile.
    path: tuple[Tile, ...] = ()
    # The GM has hidden its numbers from the other clans. In their views it is `blank`, and holds none of them.
    veiled: bool = False
    blank: bool = False
    # In a campaign, its id in its clan's record.
    member: str = ""

    @property
    def name(self) -> str:
        return self.sheet.name

    @property
    def standing(self) -> bool:
        return self.hp > 0

    def has(self, condition: str) -> bool:
        return any(timed.condition == condition for timed in self.conditions)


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
    # How many units a clan of the party may field.
    places: int = 0


class Bid(Data, frozen=True):
    clan: str
    # None only in a view, for a bid that is sealed.
    amount: int | None
    # The GM made it, and so may be shown it.
    by_gm: Omittable[bool] = OMITTED


class PastMove(Data, frozen=True):
    """What a Move or a Rush changed, so that it can be taken back."""

    tile: Tile
    facing: Facing
    rush: bool
    channel: Channel | None


class Turn(Data, frozen=True):
    unit: str
    moved: bool = False
    acted: bool = False
    strides: tuple[PastMove, ...] = ()
    # Something has happened that cannot be taken back, so no other unit can have this turn instead.
    committed: bool = False
    # What a move had cost when something unseen stopped it. The unit may go on with the rest.
    walked: int = 0


class Spend(Data, frozen=True):
    """Swagger for one Break."""

    moment: Moment
    clan: str
    amount: int


class Shot(Data, frozen=True):
    """How a clash went for one of its targets."""

    target: str
    chance: int | None = None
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
    # For a reaction, the attack that set it off, which stays on show beside it.
    provoked_by: "Omittable[Clash]" = OMITTED


class PendingReaction(Data, frozen=True):
    """A reaction that has been triggered, and fires once the clash is done."""

    unit: str
    attacker: str


class Outcome(Data, frozen=True):
    team: int | None
    reason: Literal["knockout", "leader", "hold", "rounds", "search", "gm"]


class TeamSight(Data, frozen=True):
    team: int
    ground: Mask
    units: tuple[str, ...]


class Battle(Data, frozen=True):
    title: str
    blurb: str
    options: Options
    grid: Grid
    clans: tuple[Clan, ...]
    units: tuple[Unit, ...]
    round_limit: int
    hold: Hold | None = None
    # The units that the GM has hidden. They are not among `units`.
    lurkers: tuple[Unit, ...] = ()
    open_doors: tuple[int, ...] = ()
    # A new campaign has "none", with no ground and no units.
    phase: Literal["none", "deploy", "explore", "initiative", "turns", "over"] = "deploy"
    round: int = 0
    bids: tuple[Bid, ...] = ()
    # The clans in Initiative order, turned so that the one whose go it is comes first.
    order: tuple[str, ...] = ()
    turn: Turn | None = None
    clash: Clash | None = None
    last_clash: Clash | None = None
    triggers: tuple[PendingReaction, ...] = ()
    decisions: tuple[Decision, ...] = ()
    orders: tuple[Order, ...] = ()
    by_post: bool = False
    plans: Plans[Plan] = ()
    # The step that the present turn is following. It is in no view.
    planned_turn: PlanStep[Plan] | None = None
    # By post: the clan that last moved by hand, which is asked rather than given its defaults. It is in no view.
    present: str = ""
    # The clans whose Tacticians have given orders themselves. A GM who knew those could work out their bids.
    private_orders: tuple[str, ...] = ()
    outcome: Outcome | None = None
    # The units that have taken a move back this round.
    taken_back: tuple[str, ...] = ()
    # Counts the moves made. A command quotes it, so that a stale one is refused.
    stamp: int = 0
    # The last id given to a clash or a decision.
    serial: int = 0
    house_rules: HouseRules = ()
    party: Party | None = None
    # A battle that has none is a one-off, even at a table that has a party.
    stakes: Stakes | None = None
    fog: Fog = Fog()
    # Only in a view, which has this in place of the fog's secrets.
    share: Share | None = None
    # Under fog, the units that the players have ever seen.
    met: tuple[str, ...] = ()
    # Each players' team, with each of the GM's clans of which it has seen a unit.
    met_clans: tuple[tuple[str, str], ...] = ()
    # Each players' team, with what it saw of the last clash that it saw.
    seen_clashes: tuple[tuple[str, Clash], ...] = ()
    # Only in a player's view: the clans of which it sees no unit, and so does not know the Swagger.
    unseen_clans: tuple[str, ...] = ()
    # Only in the GM's view, which shows more than a unit can aim at.
    sights: tuple[TeamSight, ...] = ()
    # The teams that have read "the enemy moves" since the last turn that they saw.
    told_of_unseen: tuple[str, ...] = ()
    # The free moves since the last new ground, fight or change by the GM.
    idle_moves: int = 0

    def find(self, unit_id: str) -> Unit | None:
        for unit in self.units:
            if unit.id == unit_id:
                return None if self.clan(unit.clan).benched else unit
        return None

    def unit(self, unit_id: str) -> Unit:
        if found := self.find(unit_id):
            return found
        raise Refusal(Refused.no_such_unit)

    def find_hidden(self, unit_id: str) -> Unit | None:
        """The unit, if the GM has hidden it."""
        return next((unit for unit in self.lurkers if unit.id == unit_id), None)

    def clan(self, clan_id: str) -> Clan:
        for clan in self.clans:
            if clan.id == clan_id:
                return clan
        raise Refusal(Refused.no_such_clan)

    def fielded(self) -> tuple[Unit, ...]:
        """The units in view whose clans are not on the bench."""
        benched = [clan.id for clan in self.clans if clan.benched]
        return tuple(unit for unit in self.units if unit.clan not in benched) if benched else self.units

    def units_of(self, clan_id: str) -> list[Unit]:
        """Those in view, standing or not, and even if the clan is on the bench."""
        return [unit for unit in self.units if unit.clan == clan_id]

    def standing(self, clan_id: str = "") -> list[Unit]:
        return [unit for unit in self.fielded() if unit.hp > 0 and clan_id in ("", unit.clan)]

    def fighting(self, clan_id: str = "") -> list[Unit]:
        """Those standing whose groups do not wait."""
        standing, waiting = self.standing(clan_id), self.fog.waiting
        return [unit for unit in standing if unit.sheet.group not in waiting] if waiting else standing

    def hostile(self, a: Unit, b: Unit) -> bool:
        return a.clan != b.clan and self.clan(a.clan).team != self.clan(b.clan).team

    def enemies(self, of: Unit) -> list[Unit]:
        team = self.clan(of.clan).team
        others = [clan.id for clan in self.clans if clan.team != team]
        return [unit for unit in self.standing() if unit.clan in others]

    def tier(self, of: Unit) -> int:
        return self.clan(of.clan).tier

    def occupant(self, tile: Tile) -> Unit | None:
        return next((unit for unit in self.fielded() if unit.tile == tile and unit.hp > 0), None)
