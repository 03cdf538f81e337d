"""The start of a round: sealed bids of Swagger, then the roll for the order."""

from msgspec.structs import replace

from engine.core.dice.modifiers import Modifier
from engine.core.game.events import Event, note
from engine.core.game.offers import Choice
from engine.core.rules.decisions import Decision
from engine.tactics.model.state import Battle, Bid, Clan, Play
from engine.tactics.rules import swagger


def start_round(play: Play) -> None:
    battle = play.state
    units = tuple(replace(u, acted=False, reacted=False) if u.acted or u.reacted else u for u in battle.units)
    play.set(phase="initiative", round=battle.round + 1, units=units, bids=(), order=(), taken_back=())
    play.log(note("round", "rounds", round=battle.round + 1, last=battle.round + 1 >= battle.round_limit))


def contenders(battle: Battle) -> list[Clan]:
    return [clan for clan in battle.clans if battle.standing(clan.id)]


def questions(battle: Battle) -> list[Decision]:
    sealed = {bid.clan for bid in battle.bids}
    return [
        Decision(
            "bid",
            clan.id,
            "",
            f"{clan.name}: add Swagger to your d{battle.options.initiative_die} for Initiative? Bids are secret.",
            tuple(Choice(str(n), f"+{n}" if n else "None") for n in range(clan.swagger + 1)),
            "0",
        )
        for clan in contenders(battle)
        if clan.id not in sealed
    ]


def bid(play: Play, clan: str, amount: int) -> None:
    """The Swagger stays in the pool until the reveal, since the pool is public."""
    play.set(bids=(*play.state.bids, Bid(clan, amount)))


def roll(play: Play) -> None:
    sealed = {bid.clan: bid.amount or 0 for bid in play.state.bids}
    bids = {clan.id: min(clan.swagger, sealed.get(clan.id, 0)) for clan in contenders(play.state)}
    for clan, amount in bids.items():
        swagger.gain(play, clan, -amount)
    order = _ranked(play, bids, again=False)
    play.set(phase="turns", bids=(), order=tuple(order))
    play.log(note("order", "initiative", clans=[play.state.clan(clan).name for clan in order]))


def _ranked(play: Play, bids: dict[str, int], again: bool) -> list[str]:
    """Those who tie roll again among themselves, and their bids count again."""
    totals = {}
    for clan, amount in bids.items():
        [face] = play.dice.roll(1, play.state.options.initiative_die, roller=clan, purpose="initiative")
        totals[clan] = face + amount
        facts = {"clan": play.state.clan(clan).name, "roll": face, "bid": amount, "again": again}
        play.log(
            Event("initiative", "initiative", facts, (), (Modifier("rolled", face), Modifier("Swagger bid", amount)))
        )
    order = []
    for total in sorted(set(totals.values()), reverse=True):
        tied = {clan: bids[clan] for clan in totals if totals[clan] == total}
        order += _ranked(play, tied, again=True) if len(tied) > 1 else list(tied)
    return order
