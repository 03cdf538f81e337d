"""What waits for a viewer on the Party page, and how a prepared battle compares with the party."""

from engine.api import Viewer, Words, _, n_
from engine.tactics.model.content import MAX_TIER
from engine.tactics.model.party import Party, Record
from engine.tactics.model.state import Battle
from engine.tactics.rules.party import growth, members
from engine.tactics.rules.unit_traits import full_hp

# By the enemy's HP in all, in percent of the party's.
_VERDICTS = ((70, _("Easy")), (100, _("Fair")), (130, _("Hard")))


def task(battle: Battle, viewer: Viewer) -> Words:
    party = battle.party
    if party is None:
        return ""
    if viewer.gm:
        return _("give the rewards") if any(record.due for record in party.records) else ""
    own = [record for record in party.records if record.id in viewer.seats and record.attendance != "retired"]
    if not own:
        return _("found a clan") if viewer.person and all(map(party.find, viewer.seats)) else ""
    if battle.phase not in ("none", "deploy", "over"):
        return ""
    return next(filter(None, (_to_spend(party, record) for record in own)), "")


def _to_spend(party: Party, record: Record) -> Words:
    if record.tier < MAX_TIER and record.renown >= growth.tier_price(party, record):
        return _("rise a Tier")
    for member in record.members:
        if member.training >= party.numbers.learning and set(members.of_class(member)) - set(member.learned):
            return _("learn an ability")
    can_heal = any(member.injured for member in record.members) and record.coin >= growth.healing_price(party, record)
    return _("heal the injured") if can_heal else ""


def comparison(battle: Battle) -> Words:
    """For a battle that has just been laid out. The first of the party's clans gives the point of view."""
    team = battle.clans[0].team
    ours = [unit for unit in battle.fielded() if unit.member and battle.clan(unit.clan).team == team]
    theirs = [unit for unit in battle.fielded() if battle.clan(unit.clan).team != team]
    if not (ours and theirs):
        return ""
    own_hp, enemy_hp = (sum(full_hp(battle, unit) for unit in side) for side in (ours, theirs))
    verdict = next((words for limit, words in _VERDICTS if 100 * enemy_hp <= limit * own_hp), _("Very hard"))
    return n_(
        "{verdict}: {n} enemy with {enemy_hp} HP, against {units} of the party with {own_hp} HP.",
        "{verdict}: {n} enemies with {enemy_hp} HP, against {units} of the party with {own_hp} HP.",
        len(theirs),
        verdict=verdict,
        enemy_hp=enemy_hp,
        units=len(ours),
        own_hp=own_hp,
    )
