"""After a campaign's battle: items used, injuries and rewards."""

from collections import Counter
from collections.abc import Mapping

from msgspec.structs import replace

from engine.api import Rewarded, RollSpec, Words, event, listed
from engine.tactics.messages.party import Asset, News
from engine.tactics.model.content import Prize
from engine.tactics.model.events import ClanNews, UnitFate
from engine.tactics.model.numbers import Numbers
from engine.tactics.model.party import MAX_FUNDS, MAX_STORE, Earned, Member, Record, Reward, Stakes
from engine.tactics.model.state import Battle, Unit
from engine.tactics.rules.party import growth, store
from engine.tactics.rules.play import Play

DEATH_DIE = 6
# The oldest results are forgotten beyond this many.
_MAX_EARNED = 1000


def settle(play: Play) -> None:
    """For a battle that has just ended. One that was called off before its first round costs and earns nothing."""
    battle = play.state
    if not (battle.stakes and battle.outcome) or not (battle.round or battle.outcome.team):
        return
    units = {unit.member: unit for unit in (*battle.units, *battle.lurkers) if unit.member}
    for clan in battle.clans:
        if play.party.find(clan.id) and not clan.benched:
            # Rewards that still wait from the battle before are given as they stand.
            give(play, clan.id)
            _count_losses(play, clan.id, units)
            _reward(play, clan.id, battle.stakes, clan.team == battle.outcome.team, units)


def _count_losses(play: Play, seat: str, units: Mapping[str, Unit]) -> None:
    for member in play.party.record(seat).members:
        record = play.party.record(seat)
        if unit := units.get(member.id):
            passives = tuple(ability for ability in unit.sheet.abilities if ability.is_text_only)
            fought = replace(member, has_fought=True, injured=False, passives=passives)
            used = Counter(unit.used) & Counter(unit.items)
            play.keep(store.after_using(record, fought, used.elements()))
            if not unit.standing:
                _injure(play, seat, play.party.record(seat).member(member.id))
        elif member.injured:
            play.keep(record.with_member(replace(member, injured=False)))
            play.log(UnitFate(News.recovered(member.name)))


def _injure(play: Play, seat: str, member: Member) -> None:
    numbers, record = play.party.numbers, play.party.record(seat)
    if numbers.injuries == "none":
        return
    play.keep(record.with_member(replace(member, injured=True)))
    if numbers.injuries == "injured":
        play.log(UnitFate(News.injured(member.name)))
        return
    rolled = play.roll(RollSpec(Asset.death, 1, DEATH_DIE), seat)
    face = rolled.total or 0
    dies = face <= numbers.death_face
    if dies:
        play.keep(growth.without_member(record, member))
    fate = News.died if dies else News.survived
    play.log(event(UnitFate(fate(member.name, face)), rolled.faces))


def _reward(play: Play, seat: str, stakes: Stakes, won: bool, units: Mapping[str, Unit]) -> None:
    record = play.party.record(seat)
    before = next((earned for earned in record.earned if earned.battle == stakes.battle), None)
    record = replace(record, battles=record.battles + 1, wins=record.wins + won)
    if before and (before.won or not won):
        play.keep(record)
        play.log(ClanNews(News.no_reward(record.name)))
        return
    fielded = tuple(member.id for member in record.members if member.id in units)
    due = _earnings(play.state, play.party.numbers, record, won, lost_before=before is not None)
    earned = (*(each for each in record.earned if each != before), Earned(stakes.battle, won))
    play.keep(replace(record, due=replace(due, members=fielded), earned=earned[-_MAX_EARNED:]))
    if play.party.numbers.rewards == "at_once":
        give(play, seat)


def _earnings(battle: Battle, numbers: Numbers, record: Record, won: bool, lost_before: bool) -> Reward:
    """A win after a loss in the same battle earns only the difference."""
    tier = battle.clan(record.id).tier
    loss = Prize(numbers.loss_renown, numbers.loss_coin * tier, numbers.loss_training)
    if not won:
        return Reward(battle.title, won, loss.renown, loss.coin, loss.training, ())
    had = loss if lost_before else Prize()
    extra = (battle.stakes.prize if battle.stakes else None) or Prize()
    renown = max(0, numbers.win_renown - had.renown) + extra.renown
    coin = max(0, numbers.win_coin * tier - had.coin) + extra.coin
    training = max(0, numbers.win_training - had.training) + extra.training
    return Reward(battle.title, won, renown, coin, training, (), extra.items)


def give(play: Play, seat: str) -> None:
    """The rewards that wait for a clan, if any do."""
    record = play.party.record(seat)
    if (due := record.due) is None:
        return

    def trained(member: Member) -> Member:
        return replace(member, training=min(MAX_FUNDS, member.training + due.training * (member.id in due.members)))

    record = replace(
        store.stocked(record, due.items[: max(0, MAX_STORE - len(record.store))]),
        renown=min(MAX_FUNDS, record.renown + due.renown),
        coin=min(MAX_FUNDS, record.coin + due.coin),
        members=tuple(map(trained, record.members)),
        due=None,
    )
    play.keep(record)
    if parts := in_words(due):
        play.log(Rewarded(record.name, listed(parts)))


def in_words(reward: Reward) -> list[Words]:
    amounts = (
        (reward.renown, Asset.some_renown),
        (reward.coin, Asset.some_coin),
        (reward.training, Asset.training_each),
    )
    return [*(some(amount) for amount, some in amounts if amount), *(item.name for item in reward.items)]
