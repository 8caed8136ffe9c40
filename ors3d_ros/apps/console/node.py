"""The console's node: rclpy on the main thread, and the web server on another."""

import asyncio
import socket
import sys
import threading

import segno
from aiohttp import web

from ors3d_ros.apps.console.access import Access
from ors3d_ros.apps.console.config import ConsoleConfig
from ors3d_ros.apps.console.link import AgentLink
from ors3d_ros.apps.console.server import Server
from ors3d_ros.errors import Refusal
from ors3d_ros.nodes import base
from ors3d_ros.resources import state_folder
from ors3d_ros.speech.config import WhisperConfig
from ors3d_ros.speech.files import FileTranscriber


class ConsoleNode(base.AgentNode):
    def __init__(self) -> None:
        super().__init__("console")
        config, transcriber = (
            self.configure(ConsoleConfig),
            FileTranscriber(self.configure(WhisperConfig)),
        )
        self._access = access = Access(config, state_folder() / "console.secret")
        link = AgentLink(self, config.base_frame)
        self.every(0.2, link.locate_robot)
        server = Server(link, access, transcriber, config.params_file)
        serving = self._serve(server, _listening_socket(config.console_host, config.console_port))
        self._thread = threading.Thread(target=asyncio.run, args=[serving], daemon=True)
        self._thread.start()
        # Not through the logger, which would publish the secret on /rosout.
        print(f"The console is at {access.link}", file=sys.stderr, flush=True)
        if access.needs_a_secret:
            segno.make(access.link).terminal(sys.stderr, compact=True)

    def health(self) -> base.Health:
        if not self._thread.is_alive():
            sys.exit("The console's server has stopped")  # so that the launch starts it again
        return base.OK, f"serving {self._access.link.partition('#')[0]}", {}

    async def _serve(self, server: Server, listening: socket.socket) -> None:
        runner = web.AppRunner(server.app, access_log=None)
        await runner.setup()
        await web.SockSite(runner, listening, ssl_context=self._access.tls).start()
        await server.keep_drawing()


def _listening_socket(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET
        )
    except OSError as error:
        cause = (error.strerror or "").partition(" (while")[0]
        raise Refusal(f"cannot serve the console on {host}:{port}: {cause}") from None


def main() -> None:
    base.run(ConsoleNode)
