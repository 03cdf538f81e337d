"""What a power held is put by when the power goes, and comes back with it."""

from engine.anima.model import party_commands as p
from engine.anima.rules.party import equipment
from tests.engine.anima.party_kit import ADA, Campaign
from tests.engine.scripted import seat

WEAPON, BOND = ("soulbound-weapon", "weapon-upgrade"), ("summoning", "open-bond", "empower-eidolons")


def equipped(*powers):
    game = Campaign(power_slots=True)
    game.do(p.FinishCharacter(seat=game.draft("Ada")))
    for power in powers:
        game.do(p.GiveModule(ADA, power))
    return equip(game, *powers)


def equip(game, *powers):
    return game.do(p.Equip(seat=ADA, powers=powers))


def weapon(game):
    held = game[ADA].sheet.weapon
    return held and (held.name, *(str(equipment.effect_name(each)) for each in held.effects))


def eidolons(game):
    return [(each.name, each.wounds) for each in game.state.eidolons(game[ADA])]


def test_a_weapon_comes_back_with_its_name_and_each_effect_with_its_slot():
    game = equipped(*WEAPON).do(p.FitWeapon(seat=ADA, name="Maul", effects=("keen", "piercing")))
    assert weapon(equip(game, WEAPON[0])) == ("Maul", "Keen")
    assert weapon(equip(game)) is None
    assert weapon(equip(game, WEAPON[0])) == ("Maul", "Keen")
    assert weapon(equip(game, *WEAPON)) == ("Maul", "Keen", "Piercing")


def test_an_effect_that_the_weapon_has_gained_since_does_not_come_back_twice():
    game = equipped(*WEAPON).do(p.FitWeapon(seat=ADA, name="Maul", effects=("keen", "piercing")))
    equip(game, WEAPON[0]).do(p.FitWeapon(seat=ADA, name="Maul", effects=("piercing",)))
    assert weapon(equip(game, *WEAPON)) == ("Maul", "Piercing")


def test_a_designed_eidolon_comes_back_with_its_wounds():
    game = equipped(*BOND[:2]).do(p.BondEidolon(seat=ADA, name="Owl", level=2, skill="Gliding", weakness="Weak Spot"))
    assert eidolons(equip(game.put("pc-1_owl", wounds=1))) == []
    assert eidolons(equip(game, *BOND[:2])) == [("Owl", 1)]
    assert game.record(ADA).spare_eidolons == ()


def test_a_strong_eidolon_waits_for_empower_eidolons_and_can_be_exchanged_back_in():
    game = equipped(*BOND).do(p.BondEidolon(seat=ADA, name="Titan", level=5, skill="Stamping", weakness="Weak Spot"))
    assert eidolons(equip(game, *BOND[:2])) == []
    game.do(p.BondEidolon(seat=ADA, ready="spring-hart"), by=seat(ADA))
    equip(game, *BOND).do(p.BondEidolon(seat=ADA, ready="titan", replaces="spring-hart"), by=seat(ADA))
    assert (eidolons(game), game.record(ADA).spare_eidolons) == ([("Titan", 0)], ())


def test_a_power_that_was_swapped_away_brings_its_weapon_back():
    game = Campaign("guardian")
    before = weapon(game)
    game.do(p.SwapPower(ADA, "soulbound-weapon", "heal")).gain(ADA, "soulbound-weapon")
    assert before
    assert weapon(game) == before
