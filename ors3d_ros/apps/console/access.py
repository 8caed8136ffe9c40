"""Who may use the console: it shows the inside of a home, and moves a robot."""

import hmac
import os
import secrets
import socket
import ssl
from contextlib import suppress
from ipaddress import ip_address
from pathlib import Path

import psutil
from aiohttp import web
from yarl import URL

from ors3d_ros.apps.console.config import ConsoleConfig
from ors3d_ros.errors import Refusal

_LOOPBACK = {"localhost", "127.0.0.1", "::1"}
_EVERY_ADDRESS = "0.0.0.0", "::"
_SHORTEST_SECRET = 16
_YEAR = 365 * 86400  # seconds


class Access:
    def __init__(self, config: ConsoleConfig, secret_file: Path) -> None:
        self._host, self._port = config.console_host.lower(), config.console_port
        self._names = [
            own.strip().lower() for own in config.console_names.split(",") if own.strip()
        ]
        self._cookie = f"ors3d_{self._port}"  # a browser shares cookies between ports
        self.tls = _tls(config.console_certificate, config.console_key)
        # Other names for a loopback address mean that a proxy passes visitors on.
        private = _is_loopback(self._host) and not self._names
        self._secret = "" if private else _secret_in(secret_file)

    @property
    def link(self) -> str:
        """The address to open. The secret is in its fragment, which no server or log is sent."""
        host = next(iter(self._names), self._host)
        if host in _EVERY_ADDRESS:
            host = next(
                (own for own in _addresses() if "." in own and not _is_loopback(own)), "localhost"
            )
        url = URL.build(
            scheme="https" if self.tls else "http", host=host, port=self._port, path="/"
        )
        return str(url.with_fragment(f"secret={self._secret}") if self._secret else url)

    @property
    def needs_a_secret(self) -> bool:
        return bool(self._secret)

    def check_origin(self, request: web.Request) -> None:
        """Refuse a page of another site, and a name that was pointed at this machine."""
        try:
            own = URL(f"//{request.headers.get('Host', '')}")
            origin = URL(request.headers.get("Origin", f"//{own.raw_authority}"))
        except ValueError:
            raise web.HTTPForbidden(text="the Host or the Origin is not valid") from None
        if own.user or not self._is_ours(own.host or ""):
            raise web.HTTPForbidden(text="that Host is not this console's: see console_names")
        embedded = request.headers.get("Sec-Fetch-Site") in ("cross-site", "same-site")
        if origin.raw_authority != own.raw_authority or (embedded and request.path != "/"):
            raise web.HTTPForbidden(text="a page from another Origin may not use this console")

    def check_secret(self, request: web.Request) -> None:
        if self._secret and not self._knows(request.cookies.get(self._cookie, "")):
            raise web.HTTPUnauthorized(
                text="open the link that the console printed when it started"
            )

    def admit(self, secret: str, response: web.Response) -> None:
        if not self._secret:
            return
        if not self._knows(secret):
            raise web.HTTPUnauthorized(text="that is not this console's secret")
        rules = {"httponly": True, "samesite": "Strict", "secure": bool(self.tls)}
        response.set_cookie(self._cookie, secret, max_age=_YEAR, **rules)  # type: ignore[arg-type]

    def _knows(self, secret: str) -> bool:
        return hmac.compare_digest(secret.encode(errors="replace"), self._secret.encode())

    def _is_ours(self, host: str) -> bool:
        if host in {*_LOOPBACK, *self._names} or (
            host == self._host and host not in _EVERY_ADDRESS
        ):
            return True
        name = socket.gethostname().lower()
        return bool(self._secret) and host in (name, f"{name}.local", *_addresses())


def _is_loopback(host: str) -> bool:
    with suppress(ValueError):
        return ip_address(host).is_loopback
    return host == "localhost"


def _addresses() -> list[str]:
    families = socket.AF_INET, socket.AF_INET6
    every = (own for addresses in psutil.net_if_addrs().values() for own in addresses)
    return [own.address for own in every if own.family in families]


def _secret_in(file: Path) -> str:
    """Return the secret, which is made if the file is not there."""
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        with suppress(FileExistsError):
            new = os.open(file, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600)
            with os.fdopen(new, "w") as opened:
                opened.write(secrets.token_urlsafe(24))
        secret = file.read_text("utf-8-sig").strip()
    except (OSError, UnicodeError) as error:
        raise Refusal(f"cannot keep the console's secret in {file}: {error}") from None
    if len(secret) < _SHORTEST_SECRET:
        raise Refusal(
            f"the secret in {file} is under {_SHORTEST_SECRET} characters: delete the file"
        )
    return secret


def _tls(certificate: str, key: str) -> ssl.SSLContext | None:
    if not certificate:
        if key:
            raise Refusal("console_key needs console_certificate")
        return None
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    try:
        public, private = (Path(own).expanduser() for own in (certificate, key or certificate))
        context.load_cert_chain(public, private, password="")  # or it would ask on the terminal
    except OSError as error:
        cause = "it needs a PEM certificate and its key, with no password"
        why = cause if isinstance(error, ssl.SSLError) else error.strerror
        raise Refusal(f"cannot use the certificate {certificate}: {why}") from None
    return context
