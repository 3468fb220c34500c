"""What a browser can ask for: the page, the feed and a tap."""

import asyncio
import mimetypes
from collections.abc import Callable
from concurrent.futures import Future
from http import HTTPStatus
from pathlib import Path
from typing import Annotated, Any

import msgspec
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response, StreamingResponse
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import Receive, Scope, Send

from engine.values import Value
from threeman.web.feed import Feed

MOST_PAGES = 64
LONGEST_LINE = 200
LARGEST_BODY = 2048
REFEREE_SECONDS = 5

mimetypes.add_type("text/javascript", ".js")  # some Windows registries say text/plain

OnTap = Callable[[str, int], Future[Any]]


class Tap(Value):
    line: Annotated[str, msgspec.Meta(max_length=LONGEST_LINE, pattern=r"\A[^\x00-\x1f\x7f-\x9f]+\Z")]
    step: int


class Streams:
    """An ASGI app that sends the feed to a limited number of pages."""

    def __init__(self, feed: Feed) -> None:
        self._feed = feed
        self._places = asyncio.Semaphore(MOST_PAGES)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if self._places.locked():
            raise HTTPException(HTTPStatus.SERVICE_UNAVAILABLE, "Too many pages are open.")
        async with self._places:
            await StreamingResponse(self._feed.follow(), media_type="text/event-stream")(scope, receive, send)


def site(root: str, feed: Feed, referee: OnTap) -> Starlette:
    async def tapped(request: Request) -> Response:
        tap = await _read_tap(request)
        # Unlike wait_for, wait leaves the referee's future uncancelled when time runs out.
        counted = asyncio.wrap_future(referee(tap.line, tap.step))
        await asyncio.wait([counted], timeout=REFEREE_SECONDS)
        if not counted.done() or counted.cancelled():
            return PlainTextResponse("The referee has not answered.", HTTPStatus.SERVICE_UNAVAILABLE)
        if not counted.result():
            return PlainTextResponse("Someone got there first. Check the table.", HTTPStatus.CONFLICT)
        return Response(status_code=HTTPStatus.NO_CONTENT)

    routes = [
        Route("/events", Streams(feed), methods=["GET"]),
        Route("/tap", tapped, methods=["POST"]),
        Mount("/", StaticFiles(directory=Path(__file__).with_name("static"), html=True)),
    ]
    return Starlette(routes=[Mount(root, routes=routes)])


async def _read_tap(request: Request) -> Tap:
    body = b""
    async for chunk in request.stream():
        body += chunk
        if len(body) > LARGEST_BODY:
            raise HTTPException(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, "That is too long.")
    try:
        return msgspec.json.decode(body, type=Tap)
    except (msgspec.DecodeError, UnicodeError):
        raise HTTPException(HTTPStatus.BAD_REQUEST, "A tap is one short line and its step.") from None
