"""Finds a Chromium or Chrome for the browser tests. Run as a program, it installs one if there is none."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

# The headless shell comes first: it has no window to draw, and opens a page for far less.
NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")
PLACES = (
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
)
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


def find(playwright):
    candidates = (os.environ.get("CHROMIUM"), *map(shutil.which, NAMES), *PLACES, playwright.chromium.executable_path)
    return next((path for path in candidates if path and Path(path).exists()), None)


def launch(playwright):
    path = find(playwright)
    if path is None:
        raise RuntimeError("There is no Chromium or Chrome. ./check installs one, or set CHROMIUM to its path.")
    return playwright.chromium.launch(executable_path=path, args=QUIET)


def installers():
    # The system's package brings the libraries that a browser needs, but only root can install it.
    if shutil.which("apt-get") and os.geteuid() == 0:
        yield [["apt-get", "update", "-qq"], ["apt-get", "install", "-y", "-qq", "chromium-headless-shell"]]
    yield [[sys.executable, "-m", "playwright", "install", "--no-shell", "chromium"]]


def ensure():
    with sync_playwright() as playwright:
        attempts = installers()
        while not find(playwright):
            commands = next(attempts, None) or sys.exit(
                "Could not install Chromium. Install it or Chrome, and try again."
            )
            print("Installing Chromium for the browser tests…", flush=True)
            for command in commands:
                subprocess.run(command, check=False, env={**os.environ, "DEBIAN_FRONTEND": "noninteractive"})


if __name__ == "__main__":
    ensure()
