"""What a browser can ask for."""

import asyncio
import mimetypes
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from http import HTTPStatus
from pathlib import Path
from typing import TypeVar

import msgspec
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response, StreamingResponse
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import Receive, Scope, Send

from grammar.names import BadName
from threeman.referee.call import Call, Reply
from threeman.storage.home import on_disk
from threeman.views import buttons, editor
from threeman.views.pad import Snapshot
from threeman.views.stats import Stats, stats
from threeman.web.feed import Feed
from threeman.web.taps import Sent, Trial

MOST_PAGES = 64
LARGEST_BODY = 4096
REFEREE_SECONDS = 5

mimetypes.add_type("text/javascript", ".js")  # some Windows registries say text/plain

T = TypeVar("T")
ToReferee = Callable[[Call], Future[Reply | None]]  # it is called on the server's thread, and does not block


class Streams:
    """An ASGI app that sends the feed to a limited number of pages."""

    def __init__(self, feed: Feed) -> None:
        self._feed = feed
        self._places = asyncio.Semaphore(MOST_PAGES)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        self._check_room()
        async with self._places:
            await StreamingResponse(self._feed.follow(), media_type="text/event-stream")(scope, receive, send)

    async def room(self, _: Request) -> Response:
        """What a stream would be told, for a page that cannot read the answer to one."""
        self._check_room()
        return Response(status_code=HTTPStatus.NO_CONTENT)

    def _check_room(self) -> None:
        if self._places.locked():
            raise HTTPException(HTTPStatus.SERVICE_UNAVAILABLE, "Too many pages are open.")


def site(feed: Feed, referee: ToReferee, more: Sequence[Route]) -> Starlette:
    one_at_a_time, streams = asyncio.Lock(), Streams(feed)

    def snapshot() -> Snapshot:
        if not feed.snapshot:
            raise HTTPException(HTTPStatus.SERVICE_UNAVAILABLE, "The referee is getting ready.")
        return feed.snapshot

    async def tap(request: Request) -> Response:
        sent = await _read(request, Sent)
        if feed.snapshot and feed.snapshot.pad.phase == "over" and not feed.snapshot.pad.answers:
            raise HTTPException(HTTPStatus.CONFLICT, f"“{sent.words}” was not counted: the game is over.")
        try:
            return await _answer(referee(sent.call()))
        except BadName as error:
            raise HTTPException(HTTPStatus.CONFLICT, str(error)) from None

    async def menu(request: Request) -> Response:
        pad, game, preferences = snapshot()
        match request.path_params["name"], request.query_params.get("player"):
            case "seat", str(player) if player in game.players:
                menus = buttons.for_a_lobby_seat if pad.phase == "lobby" else buttons.for_a_seat
                return _json(menus(game, player))
            case "table", _:
                return _json(buttons.for_the_table(game))
            case "settings", _:
                return _json(buttons.settings(game, preferences))
            case "help", _ if pad.phase == "playing":
                return _json(buttons.what_to_say(game, preferences))
            case "forgetting", _:
                return _json(buttons.forgetting(game, pad.table) if pad.phase == "playing" else [])
            case "editor", _:
                return _json(editor.choices(preferences))
        raise HTTPException(HTTPStatus.NOT_FOUND, "That is no longer there.")

    async def preview(request: Request) -> Response:
        trial = await _read(request, Trial)
        async with one_at_a_time:  # the odds take a while
            _, game, preferences = snapshot()
            return _json(await asyncio.to_thread(editor.preview, trial.command, game, preferences))

    async def history(_: Request) -> Response:
        async with one_at_a_time:
            return _json(await asyncio.to_thread(_stats, snapshot()))

    return Starlette(
        routes=[
            Route("/events", streams, methods=["GET"]),
            Route("/events/room", streams.room),
            Route("/tap", tap, methods=["POST"]),
            Route("/preview", preview, methods=["POST"]),
            Route("/menu/{name}", menu),
            Route("/stats", history),
            *more,
            Mount("/", StaticFiles(directory=Path(__file__).with_name("static"), html=True)),
        ],
        max_body_size=LARGEST_BODY,
    )


def _stats(shown: Snapshot) -> Stats:
    """From a connection of its own, so that a long history holds no roll up."""
    with on_disk() as home:
        return stats(shown.pad.table, home.games.results(shown.pad.table, shown.game.players))


async def _read(request: Request, shape: type[T]) -> T:
    try:
        return msgspec.json.decode(await request.body(), type=shape)
    except RecursionError:
        raise HTTPException(HTTPStatus.BAD_REQUEST, "That is nested too deeply.") from None
    except (msgspec.DecodeError, UnicodeError):
        raise HTTPException(HTTPStatus.BAD_REQUEST, "The referee can't take that.") from None


async def _answer(asked: Future[Reply | None]) -> Response:
    """Whatever counts is answered on the pad. The rest is explained to the page that sent it."""
    answered = asyncio.wrap_future(asked)
    await asyncio.wait([answered], timeout=REFEREE_SECONDS)  # unlike wait_for, it cancels nothing
    if not answered.done() or answered.cancelled():
        raise HTTPException(HTTPStatus.SERVICE_UNAVAILABLE, "The referee has not answered.")
    if (reply := answered.result()) and not reply.accepted:
        offer = {"Replace-At": str(reply.replace_at)} if reply.replace_at else None
        raise HTTPException(
            HTTPStatus.CONFLICT, " ".join(reply.said) or "That changes nothing just now.", offer
        )
    return Response(status_code=HTTPStatus.NO_CONTENT)


def _json(value: object) -> Response:
    return Response(msgspec.json.encode(value), media_type="application/json")
