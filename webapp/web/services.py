"""The long-lived objects that routes work with."""

from dataclasses import dataclass, field

from flask import Flask, current_app

from webapp.live.drawing import Artist
from webapp.live.gallery import Gallery
from webapp.pictures.darkroom import Darkroom
from webapp.settings import Settings
from webapp.simulator.runs import Simulator
from webapp.storage.libraries import Libraries
from webapp.storage.store import Store
from webapp.storage.upkeep import Upkeep
from webapp.tables.hall import Hall
from webapp.web.exposure import Exposure


@dataclass(frozen=True)
class Services:
    settings: Settings
    store: Store
    libraries: Libraries
    upkeep: Upkeep
    hall: Hall
    artist: Artist
    exposure: Exposure
    # By table id, for the tables that someone is watching.
    galleries: dict[str, Gallery] = field(default_factory=dict)
    simulator: Simulator = field(default_factory=Simulator)
    darkroom: Darkroom = field(default_factory=Darkroom)

    def attach(self, app: Flask) -> None:
        app.extensions["fraytable"] = self


def services() -> Services:
    found: Services = current_app.extensions["fraytable"]
    return found
