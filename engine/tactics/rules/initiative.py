"""The start of a round: sealed bids of Swagger, then the roll for the order."""

from msgspec.structs import replace

from engine.api import OMITTED, Choice, Decision, Modifier, RollSpec, event
from engine.tactics.messages.offers import Asked
from engine.tactics.messages.terms import Purpose, Reason
from engine.tactics.model.events import InitiativeRolled, OrderSet, RoundBegan
from engine.tactics.model.hooks import Occasion, Roll
from engine.tactics.model.state import Battle, Bid, Clan
from engine.tactics.rules import dice, effects, swagger, unseen_clans
from engine.tactics.rules.play import Play
from engine.tactics.rules.unit_traits import may_have_traits, traits_of


def start_round(play: Play) -> None:
    battle, number = play.state, play.state.round + 1
    units = tuple(replace(unit, acted=False, reacted=False) for unit in battle.units)
    play.set(phase="initiative", round=number, units=units, bids=(), order=(), taken_back=(), told_of_unseen=())
    if battle.lurkers:
        play.set(lurkers=tuple(replace(unit, acted=False, reacted=False) for unit in battle.lurkers))
    play.log(RoundBegan(number, last=number >= battle.round_limit))
    for unit in battle.fighting():
        if may_have_traits(play.state, unit):
            effects.happen(play, unit.id, Occasion.ROUND_STARTS)


def contenders(battle: Battle) -> list[Clan]:
    return [clan for clan in battle.clans if battle.fighting(clan.id)]


def questions(battle: Battle) -> list[Decision]:
    sealed = {bid.clan for bid in battle.bids}
    return [_question(battle, clan) for clan in contenders(battle) if clan.id not in sealed]


def _question(battle: Battle, clan: Clan) -> Decision:
    amounts = [Choice(str(amount), f"+{amount}") for amount in range(1, clan.swagger + 1)]
    question = Asked.bid(clan.name, battle.options.initiative_die)
    return Decision("bid", clan.id, "", question, (Choice("0", Asked.no_bid), *amounts), default="0")


def bid(play: Play, clan: str, amount: int) -> None:
    """The Swagger stays in the pool until the reveal, since the pool is public."""
    play.set(bids=(*play.state.bids, Bid(clan, amount)))


def mark_as_the_gms(play: Play, clan: str) -> None:
    play.set(bids=tuple(replace(bid, by_gm=True) if bid.clan == clan else bid for bid in play.state.bids))


def roll(battle: Battle, clan: str, amount_bid: int, *, tie_break: bool) -> RollSpec:
    """The traits of all of a clan's standing units count. A tie is broken without them, so that it does break."""
    modifiers = (Modifier(Reason.bid, amount_bid),)
    spec = RollSpec(Purpose.initiative, 1, battle.options.initiative_die, keep="highest", modifiers=modifiers)
    if not tie_break:
        for unit in battle.fighting(clan):
            spec = traits_of(battle, unit).shape(Roll.INITIATIVE, spec)
    return spec


def set_order(play: Play) -> None:
    """Reveals and pays the bids, and rolls."""
    sealed = {bid.clan: bid.amount or 0 for bid in play.state.bids}
    bids = {clan.id: min(clan.swagger, sealed.get(clan.id, 0)) for clan in contenders(play.state)}
    for clan, amount in bids.items():
        swagger.gain(play, clan, -amount)
    order = _ranked(play, bids, tie_break=False)
    play.set(phase="turns", bids=(), order=tuple(order))
    unseen_clans.log_naming(play, lambda names: event(OrderSet(tuple(names[clan] for clan in order))))


def _ranked(play: Play, bids: dict[str, int], tie_break: bool) -> list[str]:
    """Those who tie roll again among themselves, and their bids count again."""
    totals = {clan: _total(play, clan, amount, tie_break) for clan, amount in bids.items()}
    order = []
    for total in sorted(set(totals.values()), reverse=True):
        tied = {clan: bids[clan] for clan in totals if totals[clan] == total}
        order += _ranked(play, tied, tie_break=True) if len(tied) > 1 else list(tied)
    return order


def _total(play: Play, clan: str, amount_bid: int, tie_break: bool) -> int:
    spec = roll(play.state, clan, amount_bid, tie_break=tie_break)
    rolled = play.roll(spec, clan)
    die, total = dice.kept_die(rolled), dice.amount_of(rolled)
    changed_total = OMITTED if total == die.face + amount_bid else total
    facts = InitiativeRolled(play.state.clan(clan).name, die.face, amount_bid, tie_break, changed_total, die.sides)
    told = event(facts, die.faces, (Modifier(Reason.rolled, die.face), *rolled.spec.modifiers))
    if not unseen_clans.is_met_by_all(play.state, clan):
        unseen_clans.log_naming(play, lambda names: event(replace(facts, clan=names[clan]), die.faces), told)
        return total
    # The terms name traits, and so are for those who see the units that have them.
    holders = _holders_of_traits(play.state, clan) if play.state.fog.on and not tie_break else []
    audience = play.witnesses(*holders) if holders else None
    play.log(told.kept_for(audience, event(facts, die.faces)) if audience else told)
    return total


def _holders_of_traits(battle: Battle, clan: str) -> list[str]:
    """The ids of the units whose traits change their clan's roll."""
    plain = roll(battle, clan, 0, tie_break=True)
    return [unit.id for unit in battle.fighting(clan) if traits_of(battle, unit).shape(Roll.INITIATIVE, plain) != plain]
