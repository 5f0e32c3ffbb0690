"""The web port's addresses, as an aiohttp application."""

import asyncio
import re
from collections.abc import Awaitable, Callable

from aiohttp import web

from yowzie.changes import take_a_turn
from yowzie.dialog.ending import Ending
from yowzie.errors import Problem
from yowzie.features import browser
from yowzie.features.browser import Cookie
from yowzie.features.caller import Caller
from yowzie.features.public_pages import PublicPages
from yowzie.game.services import Services
from yowzie.hosts.net.admission import CallerGroup, log_refusal
from yowzie.hosts.net.web import files, messages, origins
from yowzie.hosts.net.web.line import WebLine
from yowzie.store.credentials import Device
from yowzie.store.names import Realm

LONGEST_FORM = 4096
# A phone that is locked says nothing, and is noticed by its missing an answer to a ping.
PING_SECONDS = 20.0

_ADDRESS = re.compile(r"[a-z]+(/[0-9A-Za-z-]{1,64})?|")
_COOKIE = re.compile(r"[0-9A-Za-z_-]*")
_DEEPEST_PATH = 20
_FOREIGN = "That page is not this game's. Behind a proxy, set [server] web_url."
_POLICY = (
    "default-src 'none'; base-uri 'self'; form-action 'self'; script-src 'self'; style-src 'self';"
    " img-src 'self'; connect-src 'self'; manifest-src 'self'; require-trusted-types-for 'script'"
)

Handler = Callable[[web.Request], Awaitable[web.StreamResponse]]


def make_app(services: Services, way: str, is_blocked: Callable[[str], bool]) -> web.Application:
    routes = _Routes(services, way, is_blocked)
    app = web.Application(middlewares=[routes.answer], client_max_size=LONGEST_FORM)
    app.on_response_prepare.append(_add_headers)
    app.add_routes(files.routes())
    app.router.add_get("/socket", routes.socket, allow_head=False)
    app.router.add_get("/signin", routes.sign_in_form)
    app.router.add_post("/signin", routes.sign_in)
    app.router.add_get("/manifest.json", routes.manifest)
    app.router.add_get("/scores.json", routes.scores_json)
    app.router.add_get("/news.atom", routes.news_feed)
    app.router.add_get("/{address:.*}", routes.page)
    return app


class _Routes:
    def __init__(self, services: Services, way: str, is_blocked: Callable[[str], bool]) -> None:
        self._services, self._way, self._is_blocked = services, way, is_blocked
        self._pages = PublicPages(services)
        self._requesting = asyncio.Lock()

    @web.middleware
    async def answer(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        """Answer a request in its turn, with a compressed page or with a refusal."""
        await take_a_turn(self._requesting)
        try:
            # Behind a web proxy, only the request can say who is calling.
            if self._is_blocked(self._group(request).place):
                raise web.HTTPForbidden(text=Ending.BLOCKED.farewell)
            if (request.content_length or 0) > LONGEST_FORM:
                raise web.HTTPRequestEntityTooLarge(LONGEST_FORM, request.content_length or 0)
            response = await handler(request)
        except Problem as problem:
            why = f"Sorry, {problem}. Try again soon."
            response = _html(self._pages.notice(why, _depth(request)), status=503)
        if response.status == 200 and "gzip" in request.headers.get("Accept-Encoding", ""):
            response.enable_compression(web.ContentCoding.gzip)
        return response

    async def page(self, request: web.Request) -> web.Response:
        address = request.match_info["address"]
        if address.endswith("/") and address[:-1] and _ADDRESS.fullmatch(address[:-1]):
            raise web.HTTPMovedPermanently(f"../{address[:-1].rpartition('/')[2]}")
        page = await self._pages.page(
            address if _ADDRESS.fullmatch(address) else "?", _depth(request)
        )
        return _html(page.html, status=200 if page.found else 404)

    async def scores_json(self, request: web.Request) -> web.Response:
        body = (await self._pages.scores_json()).encode()
        return web.Response(body=body, content_type="application/json")

    async def news_feed(self, request: web.Request) -> web.Response:
        body = await self._pages.news_feed()
        return web.Response(body=body, content_type="application/atom+xml", charset="utf-8")

    async def manifest(self, request: web.Request) -> web.Response:
        return web.json_response(self._pages.manifest, content_type="application/manifest+json")

    async def sign_in_form(self, request: web.Request) -> web.Response:
        going_to = _address_in(request.query.get("next", ""))
        if await browser.is_signed_in(self._services, _device(request)):
            raise web.HTTPSeeOther(f"./{going_to}")
        return _html(
            browser.sign_in_page(self._services, self._pages.site, self._caller(request), going_to)
        )

    async def sign_in(self, request: web.Request) -> web.Response:
        caller = self._caller_on_our_page(request)
        if request.content_type != "application/x-www-form-urlencoded":
            raise web.HTTPUnsupportedMediaType
        try:
            fields = {name: str(value) for name, value in (await request.post()).items()}
        except (ValueError, LookupError, web.RequestPayloadError):  # of its encoding
            raise web.HTTPBadRequest from None
        fields["next"] = _address_in(fields.get("next", ""))
        outcome = await browser.sign_in(
            self._services, self._pages.site, caller, _device(request), fields
        )
        if not isinstance(outcome, Cookie):
            return _html(outcome)
        response = web.Response(status=303, headers={"Location": f"./{fields['next']}#named"})
        _set_cookie(request, response, outcome, caller)
        return response

    async def socket(self, request: web.Request) -> web.WebSocketResponse:
        caller = self._caller_on_our_page(request)
        socket = web.WebSocketResponse(max_msg_size=messages.LONGEST_MESSAGE, compress=False)
        device = _device(request)
        cookie = await browser.renewed_cookie(self._services, device)
        caller = caller._replace(device=device._replace(secret=cookie.secret))
        _set_cookie(request, socket, cookie, caller)
        await socket.prepare(request)
        await WebLine.of(request).carry(socket, caller, PING_SECONDS)
        return socket

    def _group(self, request: web.Request) -> CallerGroup:
        peer = WebLine.of(request).peer
        return CallerGroup.at(origins.address_behind(request, peer.address, self._services.config))

    def _caller(self, request: web.Request) -> Caller:
        config = self._services.config
        group, origin = self._group(request), request.headers.get("Origin", "").lower()
        return Caller(
            Realm.PORT,
            self._way,
            group.place,
            address=group.address,
            ties_up_a_line=False,
            encrypted=origins.is_https(request, config),
            site_url=origin,
        )

    def _caller_on_our_page(self, request: web.Request) -> Caller:
        """Refuse a request that another site's page has made, with the player's cookie."""
        caller = self._caller(request)
        if not origins.is_our_page(request, self._services.config):
            log_refusal(self._way, caller.place, _FOREIGN)  # browsers hide a socket's refusal
            raise web.HTTPForbidden(text=_FOREIGN)
        return caller


def _html(text: str, status: int = 200) -> web.Response:
    return web.Response(text=text, status=status, content_type="text/html")


def _depth(request: web.Request) -> int:
    """How many folders down from the site's own the request's path lies."""
    return min(request.rel_url.raw_path.count("/") - 1, _DEEPEST_PATH)


def _address_in(text: str) -> str:
    """The text, if it has the shape of one of the site's addresses, or else the front page's."""
    return text if _ADDRESS.fullmatch(text) else ""


def _device(request: web.Request) -> Device:
    cookie = request.cookies.get(_cookie_name(request), "")
    user_agent = request.headers.get("User-Agent", "")
    return browser.device_of(cookie if _COOKIE.fullmatch(cookie) else "", user_agent)


def _cookie_name(request: web.Request) -> str:
    """Browsers share cookies among the ports of a host, and each may be another game's."""
    port = re.search(r":([0-9]{1,5})\Z", request.headers.get("Host", ""))
    return f"yowzie-{port[1]}" if port else "yowzie"


def _set_cookie(
    request: web.Request, response: web.StreamResponse, cookie: Cookie, caller: Caller
) -> None:
    # With no path it is for the request's folder, which is the site's, wherever a proxy puts that.
    response.set_cookie(
        _cookie_name(request),
        cookie.secret,
        max_age=cookie.seconds,
        path="",
        httponly=True,
        samesite="Lax",
        secure=caller.encrypted,
    )


async def _add_headers(request: web.Request, response: web.StreamResponse) -> None:
    response.force_close()  # after one answer, since the limits count connections
    if response.status != 101:
        response.headers["Connection"] = "close"
    # A sysop may put the boards in a frame on their own site. There the page starts no call.
    framing = "" if request.path == "/scores" else "; frame-ancestors 'none'"
    response.headers["Content-Security-Policy"] = _POLICY + framing
    response.headers["Cache-Control"] = "no-store" if request.path == "/signin" else "no-cache"
    response.headers["Vary"] = "Accept-Encoding"
    response.headers["X-Content-Type-Options"] = "nosniff"
    response.headers["Referrer-Policy"] = "same-origin"  # with less, a form's Origin is null
    response.headers["Server"] = "Yowzie"
