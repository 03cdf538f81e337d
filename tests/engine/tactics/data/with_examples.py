"""What must hold once a worked example of the manual is in its data file. test_traits.py runs each on such a copy."""

from fractions import Fraction
from random import Random
from types import SimpleNamespace

from jinja2 import FileSystemLoader

from engine.core.content.drafts import checked
from engine.core.messages import worded
from engine.core.simulation import bot_command
from engine.tactics.game import GAME
from engine.tactics.model import changes
from engine.tactics.model import commands as c
from tests.engine.tactics.kit import HIT, Game, spell
from webapp.folders import TEMPLATES
from webapp.library.sources import sources
from webapp.render.environment import TemplateEnvironment
from webapp.render.renderer import Renderer

ENVIRONMENT = TemplateEnvironment(loader=FileSystemLoader(TEMPLATES), autoescape=True)
RENDERER = Renderer(ENVIRONMENT)
FORMS = GAME.content.forms


def reference():
    return ENVIRONMENT.get_template("tactics/rules.html").render(game=GAME)


def sheet(game, unit):
    return RENDERER.draw(GAME.ui.sheet(game.view(), unit)).striptags()


def bots_move(game):
    return bot_command(GAME, game.state, "home", Random(0))


def ability():
    empty_library = SimpleNamespace(items=lambda *_: [])
    found = sources(empty_library, GAME, FORMS["ability"], "ice lance")
    assert [str(source.name) for source in found] == ["Ice Lance"]
    imported, remarks = GAME.content.entry({"name": "A", "abilities": ("ice lance",)})
    assert remarks == []
    summary = "Range 1–4 · 5d6 (Major) damage · 50% Slow for 2 turns."
    assert f"Ice Lance</dt><dd>{summary}" in reference()

    game = Game("A> . . X<", a={"abilities": imported.abilities, "move": 0})
    assert f"Ice Lance 1 left{summary}" in sheet(game, "a")
    assert str(GAME.rules.offer(game.view(), "a.ability.ice-lance").hint) == f"{summary} It melts on the way out."
    command = bots_move(game)
    assert (command.ability, command.target) == ("ice-lance", "x")
    assert dict(game.forecast(command).parts[0].chances)["Knock-out"] == Fraction(8, 10) / 6**5
    game.do(command, HIT, 1, 1, 1, 1, 1, 50)
    assert (game["x"].hp, game["x"].has("slow")) == (25, True)


def bane():
    assert worded(FORMS["ability"].slots["bane"].field.words)["exposed"] == "Exposed"
    fields = {"id": "trip", "name": "Trip", "does": "nothing", "bane": "exposed", "rate": 100}
    assert checked(FORMS, "ability", fields).bane == "exposed"
    assert '<dt id="rule-exposed">Exposed</dt><dd>Takes double damage from melee' in reference()

    game = Game("A> X< Y<", a={"move": 0, "abilities": (spell(column="medium"),)})
    assert isinstance(bots_move(game), c.UseAbility)
    switches = GAME.gm.screen(game.view()).groups[1].rows[0].conditions
    [switch] = [switch for switch in switches if str(switch.label) == "Exposed"]
    assert switch.change == changes.SetCondition("x", "exposed")
    game.do(switch.change)
    assert "Exposed 2 turnsTakes double damage from melee" in sheet(game, "x")
    assert 'data-term="exposed">Exposed' in RENDERER.draw(GAME.ui.regions(game.view(), {})["unit-x"])

    # The sword's 2d6, doubled, now beats the ability's 3d6.
    attack = bots_move(game)
    assert isinstance(attack, c.Attack)
    assert dict(game.forecast(attack).parts[0].charts[0].outcomes)["24"] == Fraction(1, 36)
    assert game.do(attack, HIT, 3, 3).wait("a").wait("x")["x"].hp == 30 - 12 - 2
    log = [RENDERER.sentence("tactics", event).striptags() for event in game.events]
    assert {"X has Exposed for 2 turns.", "X loses 2 HP from Exposed."} <= set(log)
