"""What `PieceRules` adds to the moves that a small game offers."""

from engine import api
from engine.api import _


class Pick(api.Command, frozen=True, tag="pick"):
    number: int = 1


class PickRules(api.PieceRules[api.PieceState[api.Piece], api.BaseScenario, api.Data]):
    def lay_out(self, scenario, options):
        piece = api.Piece(id="ada", name="Ada", seat="ada")
        return api.PieceState(title="Picking", seats=(api.Seat("ada", "Ada"),), pieces=(piece,))

    def awaited(self, state):
        return [api.Wait("ada", _("pick"))]

    def moves(self, state, seat):
        number = api.Param("number", _("Number"), "number", low=1, high=3)
        return [
            api.Offer("one", _("Pick 1"), Pick(), seat),
            api.Offer("any", _("Pick any"), Pick(), seat, params=(number,)),
        ]

    def carry_out(self, play, command):
        play.finish()


def test_a_move_with_a_choice_opens_its_form_and_one_with_none_is_sent_at_once():
    rules = PickRules()
    view = rules.view(rules.lay_out(None, None), api.Viewer(("ada",)))
    assert {offer.key: offer.confirm for offer in rules.buttons(view)} == {"one": False, "any": True}
