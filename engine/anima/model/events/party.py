"""The party between conflicts."""

from engine.api import Facts, Words


class SettingWritten(Facts, frozen=True, tag="setting_written"):
    rule = "campaign"


class OfferChanged(Facts, frozen=True, tag="offer_changed"):
    rule = "campaign"

    # Of one of the setting's own powers or eidolons.
    name: str
    offered: bool


class SeedWritten(Facts, frozen=True, tag="seed_written"):
    rule = "seeds"

    # Such as "the group seed".
    seed: Words
    text: str


class SeedSettled(Facts, frozen=True, tag="seed_settled"):
    rule = "seeds"

    seed: Words
    outcome: str
    dropped: bool


class CharacterMade(Facts, frozen=True, tag="character_made"):
    rule = "creation"

    who: str
    waived: bool


class Reworded(Facts, frozen=True, tag="reworded"):
    rule = "rewording"

    who: str


class PickWithdrawn(Facts, frozen=True, tag="pick_withdrawn"):
    rule = "advancement"

    who: str


class MethodSet(Facts, frozen=True, tag="method_set"):
    rule = "advancement"

    who: str
    by_seeds: bool


class PowerSwapped(Facts, frozen=True, tag="power_swapped"):
    rule = "rewording"

    who: str
    old: str
    new: str


class Equipped(Facts, frozen=True, tag="equipped"):
    rule = "power-slots"

    who: str
    powers: tuple[str, ...]


class WeaponFitted(Facts, frozen=True, tag="weapon_fitted"):
    who: str
    weapon: str
    # The Soulsmith who did it, if any.
    smith: str = ""


class RefitAsked(Facts, frozen=True, tag="refit_asked"):
    rule = "scenes"

    who: str
    weapon: str


class Died(Facts, frozen=True, tag="character_died"):
    rule = "attendance"

    who: str


class SceneAsked(Facts, frozen=True, tag="scene_asked"):
    rule = "scenes"

    who: str
    text: str


class SceneJoined(Facts, frozen=True, tag="scene_joined"):
    rule = "scenes"

    who: str
    joined: bool


class SceneClosed(Facts, frozen=True, tag="scene_closed"):
    rule = "scenes"

    # Otherwise it was only asked for.
    played: bool


class BenefitLapsed(Facts, frozen=True, tag="benefit_lapsed"):
    rule = "scenes"

    who: str


class GateFound(Facts, frozen=True, tag="gate_found"):
    rule = "scenes"

    who: str


class TraitStarred(Facts, frozen=True, tag="trait_starred"):
    rule = "scenes"

    who: str
    trait: str
