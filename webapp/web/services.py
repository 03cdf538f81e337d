"""The long-lived objects that routes work with."""

from dataclasses import dataclass, field

from flask import Flask, current_app

from webapp.live.broadcaster import Broadcaster
from webapp.pictures.upload_worker import UploadWorker
from webapp.render.renderer import Renderer
from webapp.settings import Settings
from webapp.simulator.runs import Simulator
from webapp.storage.libraries import Libraries
from webapp.storage.store import Store
from webapp.storage.upkeep import Upkeep
from webapp.tables.registry import TableRegistry
from webapp.web.exposure import Exposure


@dataclass(frozen=True)
class Services:
    settings: Settings
    store: Store
    libraries: Libraries
    upkeep: Upkeep
    registry: TableRegistry
    renderer: Renderer
    exposure: Exposure
    # By table id, for the tables that someone is watching.
    broadcasters: dict[str, Broadcaster] = field(default_factory=dict)
    simulator: Simulator = field(default_factory=Simulator)
    upload_worker: UploadWorker = field(default_factory=UploadWorker)

    def attach(self, app: Flask) -> None:
        app.extensions["fraytable"] = self


def services() -> Services:
    found: Services = current_app.extensions["fraytable"]
    return found
