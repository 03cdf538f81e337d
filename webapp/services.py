"""The long-lived objects that routes and sockets work with."""

from dataclasses import dataclass, field

from flask import Flask, current_app

from webapp.exposure import Exposure
from webapp.pictures.cutter import PictureCutter
from webapp.pictures.upload_worker import UploadWorker
from webapp.render.drawn_pages import DrawnPages
from webapp.render.renderer import Renderer
from webapp.settings import Settings
from webapp.simulator.runs import Simulator
from webapp.storage.libraries import Libraries
from webapp.storage.store import Store
from webapp.storage.upkeep import Upkeep
from webapp.tables.backlog import Backlog
from webapp.tables.registry import TableRegistry


@dataclass(frozen=True)
class Services:
    settings: Settings
    store: Store
    libraries: Libraries
    upkeep: Upkeep
    registry: TableRegistry
    renderer: Renderer
    exposure: Exposure
    backlog: Backlog
    drawn_pages: DrawnPages = field(default_factory=DrawnPages)
    simulator: Simulator = field(default_factory=Simulator)
    cutter: PictureCutter = field(default_factory=PictureCutter)
    upload_worker: UploadWorker = field(default_factory=UploadWorker)

    def attach(self, app: Flask) -> None:
        app.extensions["fraytable"] = self


def services() -> Services:
    found: Services = current_app.extensions["fraytable"]
    return found
