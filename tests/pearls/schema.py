"""Its editors and its spreadsheet."""

from engine.core.content import columns
from engine.core.content.forms import BLURB, NAME, OPTIONS, TITLE, Field, Form, option_form
from engine.core.content.schema import ROSTER, SCENARIO, ContentSchema

from .state import Options, Roster, Scenario, Sheet, View

LAGOON = Scenario("lagoon", "The Lagoon", "Two divers, three dives each.", (Sheet("isa", "Isa"), Sheet("rua", "Rua")))
_DIVERS = Field("divers", "Divers", form="diver")
_FORMS = (
    Form(SCENARIO, "scenario", LAGOON, (TITLE, BLURB, _DIVERS, OPTIONS), kept=True),
    Form(ROSTER, "roster", Roster("New roster"), (NAME, _DIVERS), kept=True),
    Form("diver", "diver", Sheet("diver", "New diver"), (NAME, Field("breath", "Breath")), kept=True, piece=True),
    option_form(Options),
)


class PearlsSchema(ContentSchema):
    forms = {form.id: form for form in _FORMS}  # noqa: RUF012
    side, piece, entries = "diver", "diver", "divers"
    columns = (columns.NAME, columns.Column("Breath", high=9))

    def entry(self, cells: dict) -> tuple[Sheet, list[str]]:
        return Sheet("diver", cells["name"], cells.get("breath", 1)), []

    def cells(self, entry: Sheet) -> dict:
        return {"name": entry.name, "breath": entry.breath}

    def own(self, view: View, seat: str) -> Sheet:
        diver = view.reef.diver(seat)
        return Sheet(diver.id, diver.name, diver.breath)
