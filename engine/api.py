"""All that a game may import from Fraytable, besides `engine.testing`. Each has a docstring where it is defined."""

from engine.core.captions import Caption, captions
from engine.core.content.army_lists import ArmyBuilder, Limit, ReadEntry, ReadList
from engine.core.content.columns import (
    LANGUAGES,
    MAX_ROWS,
    NAME_COLUMN,
    NOTES_COLUMN,
    BadCell,
    Cells,
    Column,
    Language,
    UnclearCell,
)
from engine.core.content.drafts import Raw
from engine.core.content.emblems import choose_emblems
from engine.core.content.floor_plans import (
    MAX_LIGHT_RANGE,
    MAX_LIGHTS,
    MAX_SEGMENTS,
    MAX_SQUARES,
    Backdrop,
    Barrier,
    Light,
    Plan,
    Segment,
)
from engine.core.content.floors import Cell, CellStep, FloorLayout, find_floor, steps_crossed, steps_from
from engine.core.content.forms import (
    BACKDROP_FIELD,
    BLURB_FIELD,
    EMBLEM_FIELD,
    NAME_FIELD,
    OPTIONS_FIELD,
    TITLE_FIELD,
    Field,
    Form,
    Problem,
    namesakes,
    option_form,
    starting_name,
)
from engine.core.content.free_rows import FreeRow
from engine.core.content.schema import ContentSchema
from engine.core.contract import Game
from engine.core.data import MAX_NAME_LENGTH, MAX_TEXT_LENGTH, Change, Command, Data, Id, Large, Name, Reference, Text
from engine.core.dice.adjusting import as_adjusted, with_more_dice
from engine.core.dice.adjustments import OTHER_ROLLS, RollKind
from engine.core.dice.modifiers import Modifier, total_of
from engine.core.dice.notation.forecast import dice_forecast
from engine.core.dice.notation.formulas import Expression
from engine.core.dice.notation.inline import RolledSentence, read_sentence, roll_sentence
from engine.core.dice.notation.limits import dice_bounds
from engine.core.dice.notation.reading import read_dice
from engine.core.dice.notation.rolling import RolledDice, roll_dice
from engine.core.dice.odds import Chart, Forecast, OddsQuestion, at_least, chart, regroup
from engine.core.dice.roll_odds import average, chance_to_pass, outcomes, totals
from engine.core.dice.rolls import Faces, Rolled, RollSpec, explode
from engine.core.dice.sources import Dice, SeededDice
from engine.core.errors import Late, Malformed, NotYours, Refusal, require
from engine.core.game.bot import Bot
from engine.core.game.campaign import Campaign, SampleCampaign, SamplePage, SampleScene
from engine.core.game.changes import (
    AddOwn,
    AddPiece,
    CopyPiece,
    HidePiece,
    HidePieceNumbers,
    PieceChange,
    RemovePiece,
    RenamePiece,
    Substitute,
)
from engine.core.game.common_events import (
    NumberSet,
    Opening,
    OrderFollowed,
    PlanFollowed,
    PlanLapsed,
    Renumbered,
    Revealed,
)
from engine.core.game.details import Detail
from engine.core.game.events import OMITTED, Event, Facts, Omittable, event
from engine.core.game.gm import Gm
from engine.core.game.gm_screen import Button, GmScreen, Group, Row, ScreenNumber, Switch, hide_switch, secrecy_switches
from engine.core.game.offers import Choice, Offer, Param, why_not
from engine.core.game.open_scenes import Character, Company, OpenCampaign
from engine.core.game.orders import (
    ASK,
    PRIVATE,
    GivenAhead,
    Order,
    OrderKind,
    kinds_offered,
    standing_order,
    with_order,
)
from engine.core.game.party import Attendance, AttendanceSet, PartyChange, PartyCommand, Rewarded, SetAttendance
from engine.core.game.plans import (
    DropPlan,
    Plans,
    PlanStep,
    SeatPlan,
    check_drop,
    check_room,
    dropped,
    plan_followed,
    plan_lapsed,
    plan_of,
    plans_known_to,
    rewound_plans,
    with_step,
    without_pieces,
    without_steps,
)
from engine.core.game.rules import BaseScenario, BaseView, Rules, by_id
from engine.core.game.status import Result, Side, Status, Wait
from engine.core.game.steps import Step, StepBuilder
from engine.core.game.ui import Card, Place, Region, Sighting, Tab, Ui
from engine.core.game.viewer import GM, GM_ONLY, PUBLIC, Audience, Seat, Viewer, inherited, insiders
from engine.core.house.books import AskedNumber, Catalogue, HouseBook
from engine.core.house.contract import House, Reminder
from engine.core.house.data import HOUSE_CHANGES, GiveTrait, HouseRule, HouseRules, TraitGiven, rule_id
from engine.core.house.gm import HouseGm
from engine.core.house.log_names import with_own_names
from engine.core.house.vocabulary import Vocabulary, labels
from engine.core.language import current_language, sample_text
from engine.core.long_calls import long_call
from engine.core.messages import (
    Message,
    Messages,
    Msg,
    Words,
    _,
    capitalised,
    either,
    joined,
    listed,
    message,
    n_,
    named,
    np_,
    p_,
    plural,
    sentences,
)
from engine.core.pieces.fields import SECRET
from engine.core.pieces.gm import PieceGm
from engine.core.pieces.rules import PieceRules
from engine.core.pieces.state import Piece, PiecePlay, PieceState, PieceView
from engine.core.pieces.ui import PieceUi
from engine.core.reading import bundled
from engine.core.remembering import remembered
from engine.core.rules.decisions import Answer, Decision, answer_offers
from engine.core.rules.flow import Flow
from engine.core.rules.flow_gm import FlowGm
from engine.core.rules.flow_rules import FlowRules
from engine.core.rules.naming import BARE_IDS, COUNTED_IDS, NAMES, Label, Labels, Relabelling, new_id, number_in
from engine.core.rules.piece_changes import PieceChanges
from engine.core.rules.showing import own_decision, own_order, showing
from engine.core.rules.takebacks import check_takeback, with_takebacks
from engine.core.rules.trait_data import (
    ABOUT,
    RATING,
    AnyEffect,
    ChoiceEffect,
    EventEffect,
    Hooks,
    PermissionEffect,
    Trait,
    ValueEffect,
)
from engine.core.rules.traits import HeldTrait, Holding, Outcome, TraitBook, Traits, about
from engine.core.sample_texts import note_sample_texts, stock_name
from engine.core.vision.changes import FOG_CHANGES, DrawWall, FogChange, LetPass, PauseExploring, PutLight, StartFight
from engine.core.vision.editing import FogEdit, edit_fog
from engine.core.vision.events import CameIntoView, LockTried, UnseenTurn
from engine.core.vision.exploring import check_exploring, let_pass, opening_fog, resume_exploring, start_fight
from engine.core.vision.forms import FOG_FIELD, FOG_FORM
from engine.core.vision.joints import joints
from engine.core.vision.layout import Layout, MapWall
from engine.core.vision.looking import (
    Look,
    Walk,
    look,
    walk,
    with_exposed,
    with_lock_tried,
    with_memory,
    without_exposed,
)
from engine.core.vision.masks import Lattice, Mask, squared_distance
from engine.core.vision.refusals import FogRefused
from engine.core.vision.rooms import search_route
from engine.core.vision.shares import WITHHELD_PICTURE, Share, share_of
from engine.core.vision.sight import audience_of, sight_of, witnesses
from engine.core.vision.sighting import first_sighting
from engine.core.vision.state import Fog, FogMode, FogSetting, MapPiece, MapState, MapTeam
from engine.core.vision.tile_sight import BLOCKING_RISE, TileObstacle, line_obstacle
from engine.core.vision.ui import FogLayer, FogUi
from engine.core.vision.unseen_edits import with_walls_edited
from engine.core.vision.viewpoints import field_at
from engine.core.words import numbered, signed, slug

# fmt: off
__all__ = [  # noqa: RUF022
    # Data and refusals
    "Change", "Command", "Data", "Id", "Large", "MAX_NAME_LENGTH", "Name", "Reference", "MAX_TEXT_LENGTH", "Text",
    "Late", "Malformed", "NotYours", "Refusal", "require", "Caption", "bundled", "numbered", "signed", "slug",
    "long_call", "captions",
    # Messages
    "Message", "Messages", "Msg", "Words", "_", "capitalised", "either", "joined", "listed", "message", "n_", "named",
    "np_", "p_", "current_language", "sample_text", "stock_name", "note_sample_texts",
    "plural", "sentences",
    # A game and its parts
    "Game", "BaseScenario", "BaseView", "Rules", "by_id", "Bot", "Campaign", "Result", "Side", "Status", "Wait",
    "Audience", "GM", "GM_ONLY", "PUBLIC", "Seat", "Viewer", "inherited", "insiders", "Choice", "Offer", "Param",
    "why_not", "Step", "StepBuilder", "Event", "Facts", "OMITTED", "Omittable", "event", "NumberSet", "Opening",
    "Renumbered", "Revealed",
    # Campaigns
    "Attendance", "AttendanceSet", "PartyChange", "PartyCommand", "Rewarded", "SampleCampaign", "SamplePage",
    "SampleScene", "SetAttendance", "Character", "Company", "OpenCampaign",
    # A small game of pieces
    "Piece", "PieceGm", "PiecePlay", "PieceRules", "PieceState", "PieceUi", "PieceView", "SECRET",
    # Dice and odds
    "OTHER_ROLLS", "RollKind", "as_adjusted", "with_more_dice", "SeededDice",
    "Chart", "Dice", "Faces", "Forecast", "Modifier", "OddsQuestion", "RollSpec", "Rolled", "at_least", "average",
    "chance_to_pass", "chart", "explode", "outcomes", "regroup", "total_of", "totals",
    "Expression", "RolledDice", "dice_bounds", "dice_forecast", "read_dice", "roll_dice",
    "RolledSentence", "read_sentence", "roll_sentence",
    # Traits
    "AnyEffect", "ChoiceEffect", "EventEffect", "HeldTrait", "Hooks", "Outcome", "PermissionEffect", "RATING",
    "Trait", "TraitBook", "Traits", "ValueEffect", "Holding", "about", "ABOUT",
    # House rules.
    "AskedNumber", "Catalogue", "GiveTrait", "HOUSE_CHANGES", "House", "HouseGm", "HouseBook", "HouseRule",
    "HouseRules", "Reminder", "TraitGiven", "Vocabulary", "labels", "rule_id", "with_own_names",
    # Interrupts and standing orders
    "Flow", "FlowGm", "FlowRules", "Answer", "Decision", "answer_offers", "ASK", "Order", "OrderKind", "standing_order",
    "with_order",
    # Play by post
    "GivenAhead", "OrderFollowed", "DropPlan", "Plans", "PlanStep", "SeatPlan", "check_drop", "check_room", "dropped",
    "plan_followed", "plan_lapsed", "plan_of", "plans_known_to", "rewound_plans", "with_step", "without_pieces",
    "without_steps", "PRIVATE", "kinds_offered", "PlanFollowed", "PlanLapsed",
    # Secrets
    "BARE_IDS", "COUNTED_IDS", "Label", "Labels", "NAMES", "Relabelling", "new_id", "own_decision", "own_order",
    "showing", "check_takeback", "with_takebacks",
    # The GM
    "Button", "Gm", "GmScreen", "Group", "Row", "ScreenNumber", "Switch", "hide_switch", "secrecy_switches", "AddOwn",
    "AddPiece", "CopyPiece", "HidePiece", "HidePieceNumbers", "PieceChange", "RemovePiece", "RenamePiece", "Substitute",
    "PieceChanges",
    # Pages
    "Card", "Place", "Region", "Sighting", "Tab", "Ui", "Detail", "number_in", "remembered",
    # Fog, sight and exploring
    "BLOCKING_RISE", "CameIntoView", "FOG_CHANGES", "Fog", "FogChange", "FogEdit", "FogLayer", "FogMode", "FogRefused",
    "FogSetting", "FogUi", "Lattice", "Layout", "LetPass", "Light", "LockTried", "Look", "MAX_LIGHTS", "MapPiece",
    "DrawWall", "PutLight", "audience_of", "with_walls_edited",
    "MapState", "MapTeam", "MapWall", "Mask", "PauseExploring", "Share", "StartFight", "TileObstacle", "UnseenTurn",
    "WITHHELD_PICTURE", "Walk", "check_exploring", "edit_fog", "field_at", "look", "opening_fog", "resume_exploring",
    "search_route", "share_of", "start_fight", "line_obstacle", "walk", "with_exposed", "with_lock_tried",
    "without_exposed", "witnesses", "FOG_FIELD", "FOG_FORM", "let_pass", "sight_of", "with_memory", "joints",
    "MAX_LIGHT_RANGE", "first_sighting", "squared_distance",
    # Editors and imports
    "ArmyBuilder", "FreeRow", "Limit", "ReadEntry", "ReadList", "UnclearCell", "choose_emblems",
    "BACKDROP_FIELD", "BLURB_FIELD", "Backdrop", "BadCell", "Barrier", "Cell", "CellStep", "Cells", "Column",
    "ContentSchema", "EMBLEM_FIELD", "Field", "FloorLayout", "Form", "LANGUAGES", "Language", "MAX_ROWS",
    "MAX_SEGMENTS", "MAX_SQUARES", "NAME_COLUMN", "NAME_FIELD", "NOTES_COLUMN", "OPTIONS_FIELD", "Plan", "Problem",
    "Raw", "Segment", "TITLE_FIELD", "find_floor", "namesakes", "option_form", "starting_name", "steps_crossed",
    "steps_from",
]
# fmt: on
