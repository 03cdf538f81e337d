import pytest
from msgspec.structs import replace

from engine.anima.data.catalogue import WEAPON_EFFECTS, with_power
from engine.anima.data.house_rules import OF_LEVELS, OF_TEMPLATES
from engine.anima.data.powers import POWERS
from engine.anima.model import changes
from engine.anima.model.content import Goal, GoalEffect
from engine.anima.rules import builds, designs, next_conflict, threat, wounds
from engine.api import AddPiece, HouseRule, ValueEffect
from tests.engine.anima.kit import Game, ada, bo, ogre, scenario, sheet

EIDOLONS = designs.ready_eidolons()


def numbers(of):
    return of.skills[0].rating, of.action_cap, of.defense, of.wound_boxes, len(of.powers)


def test_the_ready_made_eidolons_are_legal_and_have_the_numbers_of_their_levels():
    rows = [(3, 4, 2, 1, 1), (3, 6, 2, 2, 2), (4, 6, 3, 2, 3), (4, 8, 3, 3, 4), (5, 10, 4, 3, 5)]
    assert [numbers(each) for each in EIDOLONS.values()] == rows
    assert not [problem for each in EIDOLONS.values() for problem in designs.eidolon_problems((), each)]


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        ({"level": 6}, "from 1 to 5"),
        ({"level": 1}, "At this level it has 1 power"),
        ({"weaknesses": ()}, "one weakness"),
        ({"passion": "anger"}, "no passion"),
        ({"powers": (POWERS["toughness"],)}, "Toughness needs Resilience"),
        *(
            ({"powers": (POWERS[power],)}, "An eidolon cannot have")
            for power in ("summoning", "open-bond", "soulbound-weapon", "soulsmith", "regeneration")
        ),
    ],
)
def test_a_design_that_breaks_a_rule_is_told_which(change, complaint):
    [(_field, problem)] = designs.eidolon_problems((), replace(EIDOLONS["spring-hart"], **change))
    assert complaint in str(problem)


def test_picks_need_their_prerequisites_and_repeat_only_where_allowed():
    def problems(*ids):
        return [str(problem) for problem in builds.power_problems([POWERS[each] for each in ids])]

    assert not problems("toughness", "resilience", "elemental-lance-fire", "elemental-lance-frost")
    assert problems("empower-eidolons", "open-bond") == ["Open Bond needs Summoning."]
    assert problems("heal", "heal") == ["Heal can be taken only once."]
    assert problems("soulbound-weapon", *["weapon-upgrade"] * 3) == ["Weapon Upgrade can be taken only 2 times."]


def test_powers_give_weapon_slots_bonds_and_their_highest_level():
    hero = ada(powers=["soulbound-weapon", "weapon-upgrade", "summoning", "open-bond"])
    for again in ("weapon-upgrade", "open-bond"):
        hero = with_power(hero, POWERS[again])
    assert (builds.weapon_slots((), hero), builds.bonds((), hero)) == (3, 2)
    assert "only up to level 3" in str(builds.why_not_bond((), hero, EIDOLONS["thunder-roc"]))
    assert not builds.why_not_bond((), with_power(hero, POWERS["empower-eidolons"]), EIDOLONS["furnace-drake"])
    twice = [WEAPON_EFFECTS["warding-fire"], WEAPON_EFFECTS["warding-frost"]]
    assert [str(each) for each in builds.weapon_problems(twice, 2)] == ["A weapon can have Warding only once."]


def summoned(*more):
    summoner = ada(powers=["summoning"], charge=6, eidolons=(EIDOLONS["rime-pack"], *more))
    return Game([summoner, bo()], [ogre(strike=6)]).power("ada", "summoning", "ada_rime-pack")


def test_an_eidolon_comes_with_its_level_in_strike_dice_and_carries_only_wounds():
    game = summoned()
    assert game.pools("ada_rime-pack") == (6, 3, 0)
    game.put("ada_rime-pack", action=1, strike=5, charge=4, wounds=1).do(changes.End())
    game.state = next_conflict.following(game.state, scenario([], [ogre()]))
    assert (*game.pools("ada_rime-pack"), game["ada_rime-pack"].wounds) == (6, 3, 0, 1)


def test_an_eidolon_s_tokens_go_to_its_summoner_and_it_leaves_when_they_fall():
    game = summoned().do(changes.Award("ada_rime-pack"))
    assert (game["ada"].tokens, game["ada_rime-pack"].tokens) == (1, 0)
    game.breathe("bo").strike("ogre", "ada", 6, *[3] * 6)
    assert game["ada_rime-pack"].place == "away"


def test_empower_eidolons_gives_a_wound_box_up_to_level_three():
    def boxes():
        return [wounds.boxes(game.state.table_rules, each) for each in game.state.eidolons(game["ada"])]

    game = summoned(EIDOLONS["thunder-roc"]).do(changes.Teach("ada", "empower-eidolons"))
    assert boxes() == [3, 3]
    game.do(changes.Forget("ada", "empower-eidolons"))
    assert boxes() == [2, 3]


@pytest.mark.parametrize(
    ("template", "kind", "row", "listed_threat"),
    [
        ("critters", "swarm", (2, 4, 1, 3, 0), 1), ("horde", "swarm", (3, 8, 1, 6, 1), 2),
        ("guards", "squad", (3, 6, 2, 3, 1), 2), ("veterans", "squad", (4, 8, 3, 3, 2), 3),
        ("champion", "individual", (4, 10, 3, 3, 3), 4), ("rival", "individual", (4, 10, 2, 3, 9), 4),
        ("colossus", "individual", (5, 14, 5, 4, 5), 8),
    ],
)  # fmt: skip
def test_the_gm_adds_a_template_on_the_spot(template, kind, row, listed_threat):
    game = Game().do(AddPiece(f"template-{template}", "foes"))
    added = game[template].sheet
    assert (added.kind, numbers(added), game.pools(template)) == (kind, row, (row[1], 0, 0))
    assert threat.of_sheet((), added) == listed_threat
    assert threat.of_sheet((), with_power(added, POWERS["acts-twice"])) == listed_threat + 3


def test_a_house_rule_changes_a_template_and_a_level():
    def row(book, row_id, **set_to):
        return HouseRule(book, row_id, effects=tuple(ValueEffect(of, n, "set") for of, n in set_to.items()))

    rules = (row(OF_TEMPLATES, "guards", defense=4, wound_boxes=2, threat=6), row(OF_LEVELS, "level-1", wound_boxes=2))
    guards = designs.adversary(rules, "guards")
    assert (guards.defense, guards.wound_boxes, threat.of_sheet(rules, guards)) == (4, 2, 6)
    assert designs.as_played(rules, EIDOLONS["ember-moths"]).wound_boxes == 2


@pytest.mark.parametrize(
    ("total", "powers", "expected"),
    [(6, 9, "easy. For this party, 6 is easy, 9 is even and 12"), (9, 11, "even. For this party, 6"),
     (12, 9, "12: hard"), (16, 9, "more than hard"), (8, 12, "easy. For this party, 7 is easy, 10 is even and 13")],
)  # fmt: skip
def test_the_guide_weighs_the_total_threat_against_the_party(total, powers, expected):
    party = [sheet(name, list(POWERS)[:powers]) for name in "ABC"]
    assert expected in str(threat.guide((), party, scenario([], [ogre(threat=total)])))


def test_the_guide_asks_for_a_goal_against_defense_five():
    def guide(defense, *goals):
        return str(threat.guide((), [ada()], scenario([], [ogre(defense=defense)], goals=goals)))

    assert "lowers the defense of Ogre" in guide(5)
    assert "lowers" not in guide(4) + guide(
        5, Goal("crack", "Crack it", 4, effects=(GoalEffect("defense", "ogre", -1),))
    )
