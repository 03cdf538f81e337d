"""The pages that a sample campaign starts with."""

from collections.abc import Sequence

from engine.core.game.campaign import SamplePage
from webapp.tables.documents import StepDocuments
from webapp.tables.journal.versions import Version
from webapp.tables.parts.journal import EVERYONE, Page
from webapp.tables.table import Table


def with_sample_pages(table: Table, samples: Sequence[SamplePage], documents: StepDocuments) -> Table:
    """For a table's first step. Their ids are below 0, since any other page's is the step that made it."""
    pages = []
    for page_id, sample in enumerate(samples, -len(samples)):
        written = documents.write(Version(1, sample.title, sample.text))
        shown_to = (EVERYONE,) if sample.shown else ()
        pages.append(Page(page_id, sample.title, "", "", shown_to, sample.folder, latest=written, latest_open=written))
    return table.with_journal(pages=tuple(pages))
