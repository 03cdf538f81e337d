"""Playing Confrontation by pointing at the table."""

import re

from playwright.sync_api import expect

from e2e.support.harness import Person

WATCH, BROOD = "The Lantern Watch", "The Fen Brood"


def begin(server, person, scenario="The Ford at Dusk", armies=(WATCH, BROOD), **device):
    """Ana hosts as the first army, with no GM, and Tom joins as the second."""
    ana = person()
    ana.page.goto(server.url)
    ana.button(f"Start {scenario}").click()
    ana.join(ana.page.url, "Ana", armies[0])
    tom = person(**device).join(ana.link("Invite link"), "Tom", armies[1])
    ana.reach(tom.seq)
    ana.tab("Log")
    return ana, tom


def figure(player: Person, name):
    return player.page.locator("#figures").get_by_role("button", name=name, exact=True)


def place_of(player, name):
    return tuple(map(float, figure(player, name).get_attribute("data-at").split(",")))


def pixel(player, where):
    """Where a place in centimetres, or a figure, is on this player's screen."""
    x, y = place_of(player, where) if isinstance(where, str) else where
    script = "(world, [x, y]) => new DOMPoint(x, y).matrixTransform(world.getScreenCTM()).toJSON()"
    point = player.page.locator("#world").evaluate(script, [x, y])
    return point["x"], point["y"]


def click(player, where):
    player.page.mouse.click(*pixel(player, where))


def hold(player, name, where):
    """Picks a base up and carries it there, without letting go."""
    player.page.mouse.move(*pixel(player, name))
    player.page.mouse.down()
    player.page.mouse.move(*pixel(player, where), steps=4)


def drop(player):
    before = player.seq
    player.page.mouse.up()
    player.reach(before + 1)


def drag(player, name, where):
    hold(player, name, where)
    drop(player)


def charge(player, name, target):
    hold(player, name, target)
    player.page.mouse.up()
    expect(player.composer).to_contain_text(re.compile("Charge|Engage|Pursue"))
    player.confirm()


def card(player, name):
    return player.page.locator("[data-hand]").get_by_role("button", name=re.compile(name))


def stack(player, *names):
    """Drags these cards to the top of the pile, in this order, and seals it."""
    for name in reversed(names):
        card(player, name).drag_to(player.page.locator("[data-hand] .card").first)
    for place, name in enumerate(names):
        expect(player.page.locator("[data-hand] .card").nth(place)).to_contain_text(name)
    player.send("Seal the order")


def in_step(*players):
    latest = max(player.seq for player in players)
    for player in players:
        player.reach(latest)


def deploy(ana, tom, armies=(WATCH, BROOD)):
    for player, army in zip((ana, tom), armies, strict=True):
        player.send(f"Deploy all of {army}")
        in_step(ana, tom)


def start(first, second):
    """Whoever won the Tactical roll lets `first` start."""
    in_step(first, second)
    if first.button("We start").count():
        first.send("We start")
    else:
        second.send("They start")
    in_step(first, second)


def awaited(*players):
    in_step(*players)
    return next((player for player in players if "Your move" in player.banner.inner_text()), None)


def is_open(player, move):
    return player.dock.locator(".moves[data-ui-on] .move:not(.closed)", has_text=move).count() > 0


def badges(player, name):
    return player.page.locator(f"#badges-{figure(player, name).get_attribute('data-figure')}")
