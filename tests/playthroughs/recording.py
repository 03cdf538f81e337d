"""Records one seeded game of each sample: python -m tests.playthroughs.recording [--full FOLDER] [GAME ...]

A recording has a line for each step, with a hash of every viewer's view, offers and log, and then the GM's log.
After a change of behaviour that was meant, run this and read the diff. `--full` writes what was hashed instead.
"""

import argparse
import hashlib
from pathlib import Path
from random import Random

import msgspec
from jinja2 import FileSystemLoader

from engine.core.dice.sources import SeededDice
from engine.core.errors import Refusal
from engine.core.game.viewer import GM, PUBLIC, Viewer
from engine.core.messages import worded
from engine.core.random_play import meddling, seat_viewers, varied
from engine.core.simulation import bot_command
from engine.registry import installed_games
from tests.engine.open.test_any_command import any_command, played
from webapp.folders import TEMPLATES
from webapp.render.environment import TemplateEnvironment
from webapp.render.renderer import Renderer
from webapp.storage.store import Entry
from webapp.tables.log import visible

FOLDER = Path(__file__).parent
GAMES = {game_id: installed_games()[game_id] for game_id in ("anima", "confrontation", "tactics", "open")}
RENDERER = Renderer(TemplateEnvironment(loader=FileSystemLoader(TEMPLATES), autoescape=True))
GM_CHANGES, RANDOM_MOVES = 0.06, 0.25
OPEN_STEPS = 120


def as_json(value):
    return msgspec.json.Encoder(enc_hook=str, order="sorted").encode(worded(value)).decode()


def steps(game, scenario):
    """Each command with its forecast, and its step or refusal. Most are the bot's, and some are random or the GM's."""
    rng, dice = Random(scenario.id), SeededDice(scenario.id.encode())
    step = game.rules.start(scenario, scenario.options, dice)
    state = step.state
    yield None, None, step
    while not (status := game.rules.status(view := game.rules.view(state, GM))).over:
        forecast, seat, luck = None, rng.choice(status.waiting).seat, rng.random()
        own_view = game.rules.view(state, Viewer((seat,)))
        try:
            if luck < GM_CHANGES:
                command = meddling(game.gm.screen(view), rng)
                step = game.gm.override(state, command, dice)
            else:
                if luck < GM_CHANGES + RANDOM_MOVES:
                    command = varied(rng.choice(game.rules.offers(own_view)), rng)
                else:
                    command = bot_command(game, state, seat, rng)
                forecast = game.rules.forecast(own_view, command)
                step = game.rules.play(state, Viewer((seat,)), command, dice)
        except Refusal as refusal:
            yield command, None, refusal
            continue
        state = step.state
        yield command, forecast, step


def open_steps(game, scenario):
    """The open table has no end and no bot. Half of its commands are offers, and half are of any kind at all."""
    rng, rules = Random(scenario.id), game.rules
    step = rules.start(scenario, scenario.options, SeededDice(scenario.id.encode()))
    yield None, None, step
    for number in range(OPEN_STEPS):
        viewer = rng.choice([GM, Viewer(("red",)), Viewer(("blue",))])
        view = rules.view(step.state, viewer)
        command = rng.choice(rules.offers(view)).command
        if number % 2:
            viewer, view, command = GM, rules.view(step.state, GM), any_command(step.state, rng)
        try:
            forecast, step = rules.forecast(view, command), played(step.state, viewer, command, number)
        except Refusal as refusal:
            yield command, None, refusal
            continue
        yield command, forecast, step


def log_lines(game, step, viewer):
    seen = [event for entry in visible([Entry(0, 0, "", step.events)], viewer) for event in entry.events]
    return seen, [RENDERER.plain_text(game.id, Entry(0, 0, "", (event,))) for event in seen]


def seen_by_each(game, step):
    for viewer in (GM, PUBLIC, *seat_viewers(game, step.state)):
        name, view = (
            "the GM" if viewer.gm else "".join(viewer.seats) or "the public",
            game.rules.view(step.state, viewer),
        )
        yield f"view of {name}: {as_json(view)}"
        # The GM's offers are those of all the seats together.
        for offer in [] if viewer.gm else game.rules.offers(view):
            shown = (offer.label, offer.command, offer.piece, offer.question, offer.params, offer.hint, offer.cost)
            yield f"offer to {name}: {as_json(shown)}"
        yield f"log of {name}: {as_json(log_lines(game, step, viewer))}"


def recording(game, scenario, full=False):
    lines = []
    for command, forecast, step in (open_steps if game.id == "open" else steps)(game, scenario):
        kind = command.__struct_config__.tag if command else "start"
        if isinstance(step, Refusal):
            lines.append(f"{kind} is refused: {step}")
            continue
        details = [f"command: {as_json(command)}", f"forecast: {as_json(forecast)}", *seen_by_each(game, step)]
        lines.append(f"{kind} {hashlib.sha256(''.join(details).encode()).hexdigest()[:8]}")
        lines += [f"  {line}" for line in (details if full else log_lines(game, step, GM)[1])]
    return lines


def path_of(game, scenario, folder=FOLDER):
    return folder / game.id / f"{scenario.id}.txt"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=GAMES)
    parser.add_argument("--full", type=Path, metavar="FOLDER")
    options = parser.parse_args()
    for game in map(GAMES.get, options.games):
        for scenario in game.rules.samples.values():
            path = path_of(game, scenario, options.full or FOLDER)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text("\n".join(recording(game, scenario, bool(options.full))) + "\n", "utf-8")


if __name__ == "__main__":
    main()
