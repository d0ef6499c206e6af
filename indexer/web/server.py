"""Listening on a port."""

import socket
from contextlib import suppress
from dataclasses import replace

import uvicorn
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from indexer.api.library import Library
from indexer.errors import IndexerError, UsageError
from indexer.web.app import create_app
from indexer.web.hosts import address_of, host_name, is_loopback
from indexer.web.settings import HOW_TO_SET_TOKEN, ServerSettings

_SHUTDOWN_SECONDS = 5
_MAX_HEAD_BYTES = 1 << 17


class Server:
    """It listens once it is made, and answers during `run`. Port 0 takes any free one."""

    def __init__(
        self, library: Library, settings: ServerSettings, host: str = "127.0.0.1", port: int = 0
    ) -> None:
        check_address(host, settings)
        if not is_loopback(host):
            own = filter(host_name, [host, socket.gethostname()])
            settings = replace(settings, allowed_hosts=(*settings.allowed_hosts, *own))
        config = uvicorn.Config(
            create_app(library, settings),
            http=_Protocol,
            ws="none",
            lifespan="off",
            log_level="warning",
            access_log=False,  # it would be a record of what each reader searched for
            server_header=False,
            timeout_graceful_shutdown=_SHUTDOWN_SECONDS,
        )
        self._server, self._socket = uvicorn.Server(config), _listen(host, port)
        self.url = _url(host, self._socket.getsockname()[1])

    def run(self) -> None:
        with self._socket, suppress(KeyboardInterrupt):
            self._server.run([self._socket])

    def stop(self) -> None:
        """Make `run` return, from another thread."""
        self._server.should_exit = True


class _Protocol(HttpToolsProtocol):
    """The fast parser, which by itself would keep a request's headers however long they get."""

    _head_bytes: int | None = 0  # None while a body is read

    def data_received(self, data: bytes | memoryview) -> None:
        if self._head_bytes is not None:
            self._head_bytes += len(data)
        super().data_received(data)
        if (self._head_bytes or 0) > _MAX_HEAD_BYTES:
            self.send_400_response("The headers are too long.")

    def on_headers_complete(self) -> None:
        self._head_bytes = None
        super().on_headers_complete()

    def on_message_complete(self) -> None:
        self._head_bytes = 0
        super().on_message_complete()


def check_address(host: str, settings: ServerSettings) -> None:
    if settings.token is None and not is_loopback(host):
        raise UsageError(
            f'Other machines can reach "{host}", so it needs a token. {HOW_TO_SET_TOKEN}'
        )


def _listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family, backlog=1024)
    except (OSError, TypeError) as error:
        raise IndexerError(
            f"Cannot listen on {host}, port {port}: {error}. Choose another --port or --host."
        ) from None
    # Connections inherit this. Without it, each answer waits 40 ms between its head and its body.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _url(host: str, port: int) -> str:
    if (address := address_of(host)) and address.is_unspecified:
        host = "localhost"
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
