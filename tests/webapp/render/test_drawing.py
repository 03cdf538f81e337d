"""Every game's templates must draw whatever its rules produce."""

import re
from collections import Counter
from fractions import Fraction
from importlib.resources import files
from itertools import islice

import msgspec
import pytest

from engine.core.game.viewer import GM, PUBLIC
from engine.core.random_play import meddled_game
from engine.core.vision.changes import FOG_CHANGES
from engine.registry import installed_games
from engine.tactics.data.samples import ROLES
from tests.engine.playthrough import random_game, seat_viewers
from tests.games import WITH_BOTS
from tests.soaks import Sampler, sized
from tests.webapp.kit import Browser
from webapp.folders import icon_files
from webapp.render.regions import regions
from webapp.render.renderer import PageRenderer, percent
from webapp.storage.store import Entry
from webapp.tables.access import Participant
from webapp.tables.commands import TABLE_COMMANDS
from webapp.tables.log import visible

GAMES = installed_games()


def draw_changes(renderer, live, who, had):
    page = regions(live, who, [who])
    for region_id, html in PageRenderer(renderer, page).changes(had).items():
        assert re.match(rf'<\w+ id="{re.escape(region_id)}"', html)
    return page


@pytest.mark.parametrize(
    ("ruleset", "sample"),
    [(each_game.id, sample) for each_game in GAMES.values() for sample in each_game.rules.samples],
)
def test_a_random_game_is_drawn_for_everyone_and_its_log_links_to_real_rules(site, ruleset, sample):
    table, game, renderer = site.table(ruleset, scenario=sample), GAMES[ruleset], site.services.renderer
    live, gm = site.services.registry.load(table.id), Browser(site)
    gm.open(f"/join/{table.keys['gm']}")
    cited, had, statuses = set(), {}, set()
    sampler = Sampler()
    for count, (_, step) in enumerate(random_game(game, game.rules.samples[sample], 3)):
        live.table, picked = live.table.with_game(step.state), sampler.picks(step)
        player = seat_viewers(game, step.state)[0]
        for who in (Participant("gm", GM), Participant("play", player), Participant("display", PUBLIC)):
            if picked:
                had[who] = draw_changes(renderer, live, who, had.get(who, {}))
            log = renderer.entries(ruleset, visible(iter([Entry(1, 0, "", step.events)]), who.viewer))
            cited |= set(re.findall(r'data-rule="([^"]+)"', log))
        # A freeform game is short here, and may start with no pieces.
        if count % (30 if game.rules.freeform else sized(short=120, long=40)) == 0:
            view = live.view(GM)
            forms = [gm.ask("compose", offer=offer.key) for offer in game.rules.menu(view) if offer.confirm]
            sheets = [gm.http.get(f"{gm.path}/sheet?piece={piece}") for piece in game.rules.pieces(view)]
            statuses |= {reply.status_code for reply in forms + sheets}
    assert statuses == {200}
    assert cited
    entries = Counter(re.findall(r' id="(rule-[^"]+)"', site.http.get(f"/rules/{ruleset}").text))
    assert cited <= set(entries)
    assert [rule for rule, count in entries.items() if count > 1] == []


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_every_kind_of_note_in_the_source_has_a_sentence(site, game):
    source = "".join(path.read_text("utf-8") for path in files(f"engine.{game.id}").rglob("*.py"))
    kinds = set(re.findall(r'(?:\b[nN]ote|\.tell|\.tell_army|\.report|\.confide)\(\s*"(\w+)"', source))
    kinds |= set(re.findall(r'\(Facts, frozen=True, tag="(\w+)"', source))
    assert kinds
    assert kinds <= set(vars(site.app.jinja_env.get_template(f"{game.id}/events.html").module))


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_every_emblem_is_among_the_vendored_icons(game):
    assert {game.emblem, *re.findall(r"emblem='([^']+)'", repr(game.rules.samples))} <= set(icon_files())


@pytest.mark.parametrize(
    ("chance", "shown"), [("0", "0%"), ("1/1000", "<1%"), ("2/3", "67%"), ("999/1000", ">99%"), ("1", "100%")]
)
def test_a_percentage_never_claims_certainty_that_is_not_there(chance, shown):
    assert percent(Fraction(chance)) == shown


GM_CHANGES = {
    "anima": [
        {"type": "bench", "who": "crabs"},
        {"type": "copy", "who": "crabs"},
        {"type": "rename", "who": "wren", "name": "Lark"},
        {"type": "hide", "who": "harrow"},
        {"type": "award", "who": "harrow"},
        {"type": "adjust", "who": "pike", "number": "wounds", "by": 3},
        {"type": "adjust", "who": "pike", "number": "wounds", "by": -1},
        {"type": "adjust_skill", "who": "pike", "skill": 0, "by": 1},
        {"type": "mark_trait", "who": "pike", "trait": 0, "marked": False},
        {"type": "condition", "who": "pike", "condition": "hexed"},
        {"type": "passion", "who": "pike", "passion": "glory"},
        {"type": "teach", "who": "pike", "power": "shield"},
        {"type": "forget", "who": "pike", "power": "shield"},
        {"type": "make_power", "who": "pike", "name": "Wink", "text": "Charming."},
        {"type": "add", "kind": "harrow", "side": "foes", "hidden": True},
        {"type": "kind", "who": "wardens", "kind": "swarm"},
        {"type": "weakness", "who": "wardens", "weakness": "Vulnerable (fire)"},
        {"type": "bind", "who": "wardens", "to": "harrow"},
        {"type": "fit", "who": "wardens", "effect": "piercing"},
        {"type": "unfit", "who": "wardens", "slot": 0},
        {"type": "overarching", "condition": "slowed"},
        {"type": "add_ready_goal", "goal": "poison-everyone"},
        {"type": "hand_over", "who": "harrow", "seat": "wren"},
        {"type": "skip", "who": "wren"},
        {"type": "remove", "who": "harrow-2"},
        {"type": "darkness"},
        {"type": "add_goal", "name": "Run", "difficulty": 3},
        {"type": "remove_goal", "goal": "bell"},
        {"type": "extend"},
        {"type": "end"},
        {"type": "rule_on_goal", "goal": "winch", "ruling": "lost"},
        {"type": "scene"},
    ],
    "confrontation": [
        {"type": "add", "kind": "witch", "side": "brood", "hidden": True},
        {"type": "hide", "figure": "witch-1", "hidden": False},
        {"type": "veil", "figure": "witch-1"},
        {"type": "copy", "figure": "witch-1"},
        {"type": "transfer", "figure": "witch-2"},
        {"type": "stat", "figure": "witch-1", "stat": "move", "by": 2.5},
        {"type": "refusals", "army": "watch", "by": 1},
        {"type": "end", "winner": "brood"},
        {"type": "next_game", "scenario": "witchlight"},
        {"type": "deploy", "army": "watch"},
        {"type": "adjust", "figure": "prior-1", "number": "wound", "by": 2},
        {"type": "gems", "figure": "lamplighter-1", "element": "fire", "by": 1},
        {"type": "state", "figure": "prior-1", "state": "routed"},
        {"type": "modify", "figure": "prior-1", "stat": "move", "by": -3},
        {"type": "dispel", "figure": "prior-1", "effect": "−3 MOV"},
        {"type": "remove", "figure": "prior-1"},
        {"type": "put", "figure": "prior-1"},
        {"type": "rename", "figure": "prior-1", "name": "Abbot"},
        {"type": "extend"},
    ],
    "tactics": [
        {"type": "add", "kind": next(iter(ROLES)), "side": "second", "hidden": True},
        {"type": "hide", "unit": "nix"},
        {"type": "veil", "unit": "nix"},
        {"type": "copy", "unit": "brann"},
        {"type": "put", "unit": "nix", "to": "4,4"},
        {"type": "hand_over", "unit": "nix", "clan": "first"},
        {"type": "stat", "unit": "nix", "stat": "evade", "by": 5},
        {"type": "remove", "unit": "nix"},
        {"type": "end", "team": 1},
        {"type": "next_game", "scenario": "beacon-hill"},
        {"type": "bench", "clan": "fourth"},
        {"type": "team", "clan": "third", "team": 1},
        {"type": "swagger", "clan": "third", "by": 2},
        {"type": "hp", "unit": "corvin", "by": -999},
        {"type": "condition", "unit": "brann", "condition": "haste"},
        {"type": "rename", "unit": "brann", "name": "Bram"},
        {"type": "extend"},
    ],
}


def house_changes(piece, hook, options):
    rule = {"book": "conditions", "id": "muddy", "name": "Muddy", "kind": "bane"}
    return [
        {"type": "options", "options": options},
        {"type": "house_rule", "rule": {**rule, "effects": [{"hook": "value", "of": hook, "amount": -1}]}},
        {"type": "give_trait", "piece": piece, "book": "conditions", "rule": "muddy", "number": 2},
        {"type": "drop_house_rule", "book": "conditions", "rule": "muddy"},
    ]


HOUSE_CHANGES = {
    "anima": house_changes("wren", "defense", {"halving": "up"}),
    "confrontation": house_changes("troll-1", "move", {"stacking": "add levels"}),
    "tactics": house_changes("brann", "move", {"channeling": "own"}),
}


@pytest.mark.parametrize("ruleset", GM_CHANGES)
def test_each_of_the_gms_changes_is_in_the_log_and_can_be_drawn(site, ruleset):
    table, changes = site.table(ruleset), HOUSE_CHANGES[ruleset] + GM_CHANGES[ruleset]
    # A skip needs a turn under way and a swing needs a door, so those have tests of their own, as fog has.
    assert {"skip", "swing", *(change["type"] for change in changes)} >= {
        kind.__struct_config__.tag for kind in GAMES[ruleset].gm.changes if kind not in FOG_CHANGES
    }
    for change in changes:
        seq = table.do("gm", **change)
        last = table.get().json["log"][-1]
        assert (last["seq"], last["by"], bool(last["text"])) == (seq, "GM", True)
        assert [Browser(site).open(f"/join/{table.keys[who]}").status_code for who in ("gm", "display")] == [200, 200]


@pytest.mark.parametrize("game", WITH_BOTS.values(), ids=WITH_BOTS)
def test_a_skipped_turn_is_in_the_log_and_moves_the_game_on(site, game):
    table = site.table(game.id)
    live = site.services.registry.load(table.id)
    while not (skips := game.gm.screen(live.view(GM)).skips):
        table.do("gm", **table.get().json["offers"][0]["command"])
    table.do("gm", **msgspec.to_builtins(skips[0].change))
    assert "skip" in table.get("display").json["log"][-1]["text"]
    assert skips[0] not in game.gm.screen(live.view(GM)).skips


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_no_two_commands_share_a_type(game):
    tags = [kind.__struct_config__.tag for kind in (*TABLE_COMMANDS, *game.rules.commands, *game.gm.changes)]
    assert len(tags) == len(set(tags))


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_a_game_full_of_overrides_is_drawn_for_everyone(site, game):
    live, renderer = site.services.registry.load(site.table(game.id).id), site.services.renderer
    had, hidden, sampler = {}, 0, Sampler()
    for _, step in meddled_game(game, next(reversed(game.rules.samples.values())), 5):
        live.table, picked = live.table.with_game(step.state), sampler.picks(step)
        player = seat_viewers(game, step.state)[0]
        for who in (Participant("gm", GM), Participant("play", player), Participant("handouts", player)):
            if picked:
                had[who] = draw_changes(renderer, live, who, had.get(who, {}))
            renderer.entries(game.id, visible(iter([Entry(1, 0, "", step.events)]), who.viewer))
        hidden += any(event.audience for event in step.events)
    for viewer in (GM, player):
        assert all(
            renderer.draw(game.ui.sheet(live.view(viewer), piece)) for piece in game.rules.pieces(live.view(viewer))
        )
    assert hidden


def test_the_gm_swings_a_door_on_the_grid(site):
    table = site.table("tactics", scenario="crow-keep")
    before = table.get("display").json["view"]
    table.do("gm", type="swing", to="5,5")
    assert "door" in table.get("display").json["log"][-1]["text"]
    assert table.get("display").json["view"] != before


def test_the_gm_swings_a_door_on_the_table(site):
    table = site.table("confrontation", scenario="mill")
    table.do("gm", type="swing", to="60,22")
    assert "door" in table.get("display").json["log"][-1]["text"]
    assert table.get("display").json["view"]["battle"]["open_doors"] == [1]


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_every_term_on_a_board_or_a_sheet_is_explained_and_every_piece_is_described(site, game):
    renderer, terms, sampler = site.services.renderer, set(), Sampler()
    for _, step in meddled_game(game, next(reversed(game.rules.samples.values())), 5):
        if not sampler.picks(step):
            continue
        for view in (game.rules.view(step.state, GM), game.rules.view(step.state, PUBLIC)):
            page = game.ui.regions(view, {})
            sheets = (renderer.draw(game.ui.sheet(view, piece)) for piece in islice(game.rules.pieces(view), 1))
            drawn = "".join((PageRenderer(renderer, page).region("board"), *sheets))
            terms |= set(re.findall(r'data-term="([^"]+)"', drawn))
            described = {seen.piece for seen in game.ui.board_text(view)} - {""}
            assert described == set(re.findall(r'data-(?:piece|figure)="([^"]+)"', drawn))
    # A freeform game has no terms of its own.
    assert len(terms) > 10 or game.rules.freeform
    assert terms <= set(re.findall(r'<dt id="(?:term|rule)-([^"]+)"', site.http.get(f"/rules/{game.id}").text))
