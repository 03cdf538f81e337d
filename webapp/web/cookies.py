"""The signed cookie that says who a browser is. Nothing about it depends on the server's clock."""

from contextlib import suppress
from typing import Any

from flask import Flask, Request, Response, request
from flask.sessions import SecureCookieSessionInterface, SessionMixin
from itsdangerous import BadSignature, URLSafeTimedSerializer
from werkzeug.http import dump_cookie

# The longest that browsers allow. Each visit starts it again.
KEPT_SECONDS = 400 * 24 * 3600
# These have no use for one, and a reply that anyone may cache must not set one.
WITHOUT_COOKIES = ("/api/", "/static/", "/healthz")


class Cookies(SecureCookieSessionInterface):
    def open_session(self, app: Flask, request: Request) -> Any:
        if request.path.startswith(WITHOUT_COOKIES):
            return self.make_null_session(app)
        # Flask would also check its age, and refuse one that seems to come from the future.
        with suppress(BadSignature):
            return self.session_class(self._signer(app).loads(request.cookies.get(self.get_cookie_name(app), "")))
        return self.session_class()

    def save_session(self, app: Flask, session: SessionMixin, response: Response) -> None:
        if session.accessed:
            response.vary.add("Cookie")
        if not (session and self.should_set_cookie(app, session)):
            return
        response.vary.add("Cookie")
        # A browser counts Max-Age by its own clock. With Expires, a server's wrong date would delete the cookie.
        cookie = dump_cookie(
            self.get_cookie_name(app),
            self._signer(app).dumps(dict(session)),
            max_age=KEPT_SECONDS,
            sync_expires=False,
            path=request.script_root or "/",
            # One server may be reached by HTTPS through a tunnel and by plain HTTP at home.
            secure=request.is_secure,
            httponly=True,
            samesite="Lax",
        )
        response.headers.add("Set-Cookie", cookie)

    def _signer(self, app: Flask) -> URLSafeTimedSerializer:
        signer = self.get_signing_serializer(app)
        assert signer is not None
        return signer
