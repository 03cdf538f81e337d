"""Starts Firefox and WebKit by WebDriver. Nothing is downloaded: a missing program is an error."""

import os
import shutil
import subprocess
from contextlib import contextmanager

from selenium import webdriver

WIDTH, HEIGHT = 1366, 768


def _program(setting, names, how_to_install):
    path = os.environ.get(setting) or next(filter(None, map(shutil.which, names)), None)
    if not path:
        raise RuntimeError(f"There is no {names[0]}. Install it with `{how_to_install}`, or set {setting} to its path.")
    return path


@contextmanager
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = _program("FIREFOX", ("firefox-esr", "firefox"), "apt-get install firefox-esr")
    options.add_argument("--headless")
    driver = _program("GECKODRIVER", ("geckodriver",), "micromamba install -c conda-forge geckodriver")
    with webdriver.Firefox(options, webdriver.FirefoxService(driver)) as browser:
        browser.set_window_size(WIDTH, HEIGHT)
        yield browser


@contextmanager
def _virtual_screen():
    xvfb = _program("XVFB", ("Xvfb",), "apt-get install xvfb")
    command = [xvfb, "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", f"{WIDTH}x{HEIGHT}x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            yield f":{screen.stdout.readline().strip()}"
        finally:
            screen.terminate()


@contextmanager
def webkit():
    """WebKitGTK, which has Safari's engine. It has no headless mode."""
    driver = _program("WEBKITWEBDRIVER", ("WebKitWebDriver",), "apt-get install webkit2gtk-driver")
    with _virtual_screen() as screen:
        service = webdriver.WebKitGTKService(driver, env={**os.environ, "DISPLAY": screen, "GDK_BACKEND": "x11"})
        with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as browser:
            browser.set_window_size(WIDTH, HEIGHT)
            yield browser
