"""The page's routes: its files, one socket with the state, pictures, and a POST for each tap."""

import asyncio
import io
import json
import sys
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import Any

import segno
from aiohttp import web
from pydantic import BaseModel, Field, FiniteFloat, TypeAdapter, ValidationError

from ors3d_ros.apps.console.access import Access
from ors3d_ros.apps.console.actions import ACTIONS
from ors3d_ros.apps.console.link import AgentLink
from ors3d_ros.apps.console.pictures import Photographs, Picture, from_above
from ors3d_ros.apps.console.view import Json, instance, question_id, view
from ors3d_ros.errors import Refusal
from ors3d_ros.nodes.conversions.clouds import cloud_colors, cloud_points
from ors3d_ros.speech.files import FileTranscriber

Handler = Callable[[web.Request], Awaitable[web.StreamResponse]]

_PAGE = Path(__file__).with_name("page")
_LARGEST_REQUEST, _LARGEST_RECORDING = 2**17, 2**24  # bytes
_MOST_VIEWERS = 32
_REFRESH, _HEARTBEAT, _REDRAW = 0.15, 1.0, 3.0  # seconds
_SURROUNDINGS = 1.5  # metres that the photograph of a spot spans
_SPOT = 0.05  # metres round a tapped point
_BOX = TypeAdapter(
    tuple[FiniteFloat, FiniteFloat, FiniteFloat, FiniteFloat, FiniteFloat, FiniteFloat]
)
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-store",
}


class _Login(BaseModel):
    secret: str


class _Tap(BaseModel):
    picture: str
    across: float = Field(ge=0, le=1)
    down: float = Field(ge=0, le=1)


class Server:
    def __init__(
        self, link: AgentLink, access: Access, transcriber: FileTranscriber, params_file: str
    ) -> None:
        self._link, self._access, self._transcriber = link, access, transcriber
        self._params_file, self._photographs = params_file, Photographs(link)
        self._maps: list[tuple[Picture, list[float]]] = []  # the last few, for taps on their way
        self._viewers, self._listening, self._checking = 0, asyncio.Lock(), asyncio.Lock()
        self.app = web.Application(middlewares=[self._guard], client_max_size=_LARGEST_REQUEST)
        self.app.on_response_prepare.append(_add_headers)
        self.app.add_routes(
            [
                web.get("/", _index),
                web.static("/page", _PAGE),
                web.post("/login", self._login),
                web.get("/api/state", self._state),
                web.post("/api/do", self._do),
                web.get("/api/objects", self._objects),
                web.get("/api/map/{id}", self._map_image),
                web.get("/api/photo", self._photo),
                web.get("/api/photo/{id}", self._kept_photo),
                web.get("/api/choice/{question}/{number:[0-9]{1,3}}", self._choice),
                web.post("/api/tap", self._tap),
                web.post("/api/listen", self._listen),
                web.post("/api/doctor", self._doctor),
                web.get("/api/invitation", self._invitation),
            ]
        )

    async def keep_drawing(self) -> None:
        """Draw the map anew when the cloud has changed, while anyone is looking."""
        drawn = None
        while True:
            await asyncio.sleep(_REFRESH)
            if self._viewers and (cloud := self._link.latest["scene/cloud"]) is not drawn:
                drawn, began, maps = cloud, time.monotonic(), []
                if cloud.width:
                    new = await asyncio.to_thread(
                        from_above, cloud_points(cloud), cloud_colors(cloud)
                    )
                    maps = [*self._maps[-2:], new]
                self._maps = maps
                await asyncio.sleep(max(_REDRAW, 10 * (time.monotonic() - began)) if maps else 0)

    @web.middleware
    async def _guard(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        self._access.check_origin(request)
        if request.path.startswith("/api/"):
            self._access.check_secret(request)
        # A form on another site cannot send these types without asking first.
        if request.method == "POST" and not request.content_type.startswith(
            ("application/json", "audio/")
        ):
            raise web.HTTPUnsupportedMediaType(
                text="send application/json, or a recording as audio/*"
            )
        try:
            return await handler(request)
        except Refusal as refusal:
            raise web.HTTPConflict(text=str(refusal)) from None
        except ValidationError as error:
            first = error.errors()[0]
            where = " ".join(map(str, first["loc"])) or "the request"
            raise web.HTTPBadRequest(text=f"{where}: {first['msg']}") from None

    async def _login(self, request: web.Request) -> web.Response:
        response = web.json_response({})
        self._access.admit(_Login.model_validate_json(await request.read()).secret, response)
        return response

    async def _state(self, request: web.Request) -> web.StreamResponse:
        """Send the state whenever it changes, and a beat in between. A plain GET gets it once."""
        socket = web.WebSocketResponse(heartbeat=10, max_msg_size=64)
        if not socket.can_prepare(request):
            return web.json_response(self._view())
        if self._viewers >= _MOST_VIEWERS:
            raise web.HTTPServiceUnavailable(text=f"{_MOST_VIEWERS} pages are open already")
        await socket.prepare(request)
        self._viewers, sent, sent_at = self._viewers + 1, "", 0.0
        try:
            with suppress(ConnectionError):
                while not socket.closed:
                    state = json.dumps(self._view())
                    if state != sent or time.monotonic() > sent_at + _HEARTBEAT:
                        await socket.send_str(state if state != sent else "null")
                        sent, sent_at = state, time.monotonic()
                    with suppress(asyncio.TimeoutError):
                        await socket.receive(_REFRESH)
        finally:
            self._viewers -= 1
        return socket

    def _view(self) -> Json:
        state = view(self._link) | {"invites": self._access.needs_a_secret, "map": None}
        if self._maps and state["agent"]:
            state["map"] = {"id": self._maps[-1][0].id, "bounds": self._maps[-1][1]}
        return state

    async def _do(self, request: web.Request) -> web.Response:
        action = ACTIONS.validate_json(await request.read())
        # A pause is always worth trying. Nothing else may reach an agent that comes back later.
        if not (self._link.executor_is_up or action.model_dump() == {"do": "pause"}):
            raise Refusal("the agent is not running")
        return web.json_response({"message": await action.run(self._link)})

    async def _objects(self, _: web.Request) -> web.Response:
        return web.json_response([instance(own) for own in self._link.latest["objects"].objects])

    async def _map_image(self, request: web.Request) -> web.Response:
        if not (picture := self._map(request.match_info["id"])):
            raise web.HTTPNotFound(text="that map is out of date")
        return web.Response(body=picture.image, content_type="image/png")

    def _map(self, name: str) -> Picture | None:
        return next((picture for picture, _ in self._maps if picture.id == name), None)

    async def _photo(self, request: web.Request) -> web.Response:
        picture = await self._photographs.of(
            _BOX.validate_python(request.query.get("box", "").split(","))
        )
        return web.Response(body=picture.image, content_type="image/jpeg")

    async def _kept_photo(self, request: web.Request) -> web.Response:
        picture = self._photographs.with_id(request.match_info["id"])
        return web.Response(body=picture.image, content_type="image/jpeg")

    async def _choice(self, request: web.Request) -> web.Response:
        question, number = self._link.latest["question"], int(request.match_info["number"])
        if request.match_info["question"] != question_id(question) or not 0 < number <= len(
            question.choices
        ):
            raise web.HTTPNotFound(text="that question is no longer open")
        return web.Response(
            body=bytes(question.choices[number - 1].photo.data), content_type="image/jpeg"
        )

    async def _tap(self, request: web.Request) -> web.Response:
        """Return the point under a tap on a map or a photograph, and a photograph round it."""
        tap, photo = _Tap.model_validate_json(await request.read()), None
        picture = self._map(tap.picture) or self._photographs.with_id(tap.picture)
        point = picture.point_at(tap.across, tap.down)
        box = tuple(value + side for side in (-_SPOT, _SPOT) for value in point)
        with suppress(Refusal):
            photo = (await self._photographs.of(box, _SURROUNDINGS)).id
        return web.json_response({"point": point, "photo": photo})

    async def _listen(self, request: web.Request) -> web.Response:
        if self._listening.locked():
            raise Refusal("I am still listening to another recording")
        async with self._listening:
            sound = await request.clone(client_max_size=_LARGEST_RECORDING).read()
            return web.json_response({"text": await asyncio.to_thread(self._transcribe, sound)})

    def _transcribe(self, sound: bytes) -> str:
        with NamedTemporaryFile() as file:
            file.write(sound)
            file.flush()
            try:
                return self._transcriber.transcribe(Path(file.name))
            except Refusal as refusal:
                raise Refusal(str(refusal).replace(file.name, "the recording")) from None

    async def _doctor(self, _: web.Request) -> web.Response:
        """It runs as a process of its own, since it loads every library that it checks."""
        if self._checking.locked():
            raise Refusal("the checks are running already")
        async with self._checking:
            command = [
                "-m",
                "ors3d_ros.cli",
                "doctor",
                "--json",
                "--wait",
                "3",
                "--namespace",
                self._link.namespace,
            ]
            command += ["--params", self._params_file] if self._params_file else []
            doctor = await asyncio.create_subprocess_exec(
                sys.executable, *command, stdout=asyncio.subprocess.PIPE
            )
            lines = (await doctor.communicate())[0].splitlines()
        return web.json_response([json.loads(line) for line in lines])

    async def _invitation(self, _: web.Request) -> web.Response:
        segno.make(self._access.link).save(png := io.BytesIO(), kind="png", scale=6)
        return web.Response(body=png.getvalue(), content_type="image/png")


async def _index(_: web.Request) -> web.FileResponse:
    return web.FileResponse(_PAGE / "index.html")


async def _add_headers(_: Any, response: web.StreamResponse) -> None:
    response.headers.update(_HEADERS)
