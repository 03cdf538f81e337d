"""The numbers of a campaign, which its GM can change. docs/tactics-campaign.md gives the rules that use them."""

from typing import Annotated, Literal

from msgspec import Meta

from engine.api import Caption, Data, Name
from engine.tactics.messages.party import Asset, Setting
from engine.tactics.messages.terms import Term

MAX_MEMBERS = 24

Few = Annotated[int, Meta(ge=0, le=6)]
Small = Annotated[int, Meta(ge=0, le=99)]
Price = Annotated[int, Meta(ge=0, le=9999)]
Percent = Annotated[int, Meta(ge=0, le=100)]

_REWARDS = Caption(Setting.rewards, values={"by_gm": Setting.by_gm, "at_once": Setting.at_once})
_INJURIES = Caption(
    Setting.injuries, values={"injured": Setting.injured, "none": Setting.unharmed, "death": Setting.may_die}
)


class Numbers(Data, frozen=True):
    rewards: Annotated[Literal["by_gm", "at_once"], _REWARDS] = "by_gm"
    injuries: Annotated[Literal["injured", "none", "death"], _INJURIES] = "injured"
    death_face: Annotated[Few, Caption(Setting.death_face, Setting.death_face_hint)] = 1
    healing_coin: Annotated[Price, Caption(Setting.healing_coin, Setting.times_tier)] = 20

    win_renown: Annotated[Small, Caption(Setting.win_renown)] = 3
    loss_renown: Annotated[Small, Caption(Setting.loss_renown)] = 1
    win_coin: Annotated[Price, Caption(Setting.win_coin, Setting.times_tier)] = 50
    loss_coin: Annotated[Price, Caption(Setting.loss_coin, Setting.times_tier)] = 25
    win_training: Annotated[Small, Caption(Setting.win_training, Setting.each_fielded)] = 2
    loss_training: Annotated[Small, Caption(Setting.loss_training, Setting.each_fielded)] = 1

    tier_renown: Annotated[Small, Caption(Setting.tier_renown, Setting.plus_tier)] = 3
    hp_per_tier: Annotated[int, Meta(ge=0, le=50), Caption(Setting.hp_per_tier)] = 4
    tiers_per_die: Annotated[int, Meta(ge=1, le=10), Caption(Setting.tiers_per_die)] = 3
    learning: Annotated[Small, Caption(Setting.learning)] = 3
    class_change: Annotated[Small, Caption(Setting.class_change)] = 2
    recruit_coin: Annotated[Price, Caption(Setting.recruit_coin, Setting.times_tier)] = 50
    sale_percent: Annotated[Percent, Caption(Setting.sale_percent)] = 50

    readied_abilities: Annotated[Few, Caption(Setting.readied_abilities)] = 4
    borrowed_abilities: Annotated[Few, Caption(Setting.borrowed_abilities)] = 1
    readied_items: Annotated[Few, Caption(Setting.readied_items)] = 3

    max_units: Annotated[int, Meta(ge=1, le=MAX_MEMBERS), Caption(Setting.max_units)] = 12
    starting_units: Annotated[int, Meta(ge=1, le=12), Caption(Setting.starting_units)] = 5
    starting_abilities: Annotated[Few, Caption(Setting.starting_abilities)] = 2
    starting_coin: Annotated[Price, Caption(Setting.starting_coin)] = 100


class ClassNumbers(Data, frozen=True):
    """A class at Tier 1."""

    role: Name
    hp: Annotated[int, Meta(ge=1, le=500), Caption(Term.hp)]
    move: Annotated[int, Meta(ge=0, le=30), Caption(Term.move)]
    jump: Annotated[Small, Caption(Term.jump)]
    accuracy: Annotated[int, Meta(ge=0, le=200), Caption(Term.accuracy)]
    evade: Annotated[Percent, Caption(Term.evade)]
    shield: Annotated[Percent, Caption(Term.shield)]
    mitigation: Annotated[Small, Caption(Term.mitigation)]
    dice: Annotated[int, Meta(ge=1, le=20), Caption(Asset.weapon_dice)]
