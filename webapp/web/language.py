"""Chooses each request's language: the one that the person picked, or else the best that their browser asks for."""

from contextlib import ExitStack

from flask import Blueprint, Flask, Response, g, redirect, request
from flask.typing import ResponseReturnValue
from flask_babel import Babel, get_locale

from engine.core.errors import require
from engine.core.language import ENGLISH, current_language, in_language, sparing
from engine.core.messages import _
from webapp.i18n import languages, samples
from webapp.services import services
from webapp.tables import own_names
from webapp.web.cookies import KEPT_SECONDS, WITHOUT_COOKIES

blueprint = Blueprint("language", __name__)

_COOKIE = "fraytable-language"
_OF_OWN_CONTENT = ("editor", "imports", "pasting", "sharing")


def install(app: Flask) -> None:
    """Before the guards, whose refusals are in the reader's language too."""
    # Pushes are drawn with no request, so the renderer brings its own gettext to the templates.
    Babel(app, configure_jinja=False, locale_selector=_chosen)
    app.before_request(_enter)
    app.after_request(_with_headers)
    app.teardown_request(_leave)
    app.jinja_env.globals.update(languages=languages.available, language_tag=languages.tag_of)


def spare_own_names() -> None:
    """At a table, and in one's library, a name that a user chose is not translated. It runs after the guards."""
    language, table_id = current_language(), (request.view_args or {}).get("table_id")
    if not language.samples:
        return
    if table_id:
        language = own_names.language_at(services().registry.load(table_id).table, language)
    elif request.blueprint in _OF_OWN_CONTENT:
        language = sparing(language, samples.copied_into_libraries())
    _entered().enter_context(in_language(language))


@blueprint.post("/language")
def pick() -> ResponseReturnValue:
    code, path = request.form.get("language", ""), request.form.get("next", "")
    require(code in languages.available(), _("This server does not have that language."))
    is_ours = path.startswith("/") and path[1:2] not in ("/", "\\") and path.isprintable()
    response = redirect(request.script_root + (path if is_ours else "/"), 303)
    root = request.script_root or "/"
    response.set_cookie(_COOKIE, code, KEPT_SECONDS, path=root, httponly=True, samesite="Lax")
    return response


def _chosen() -> str:
    if request.path.startswith(WITHOUT_COOKIES):
        return ENGLISH.code
    codes = languages.available()
    if (picked := request.cookies.get(_COOKIE, "")) in codes:
        return picked
    # In the browser's own order. Werkzeug would put an exact second choice before a first choice such as fr-CA.
    for tag, quality in sorted(request.accept_languages, key=lambda asked: -asked[1]):
        wanted = tag.replace("-", "_").lower()
        exact = (code for code in codes if code.lower() == wanted)
        alike = (code for code in codes if code.partition("_")[0] == wanted.partition("_")[0])
        if quality and (code := next(exact, None) or next(alike, None)):
            return code
    return ENGLISH.code


def _enter() -> None:
    code = str(get_locale())
    if code != ENGLISH.code:
        _entered().enter_context(languages.in_language_of(code))


def _entered() -> ExitStack:
    stack: ExitStack = g.setdefault("in_language", ExitStack())
    return stack


def _leave(_error: BaseException | None) -> None:
    if entered := g.pop("in_language", None):
        entered.close()


def _with_headers(response: Response) -> Response:
    if response.mimetype in ("text/html", "text/plain", "application/json", "application/x-ndjson"):
        response.headers["Content-Language"] = languages.tag_of(languages.current_code())
        if not request.path.startswith(WITHOUT_COOKIES):
            response.vary.update(("Accept-Language", "Cookie"))
    return response
