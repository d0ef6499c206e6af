"""Requests to a cluster: choosing the client and the node, retrying, and saying what went wrong."""

import random
import time
from collections.abc import Callable, Container
from typing import Any, TypeVar

import orjson

from indexer.engine.protocol import MissingIndexError
from indexer.engine.server import clients
from indexer.engine.server.clients import Client, Node, NoReplyError, Reply
from indexer.engine.server.settings import Access, number_setting
from indexer.errors import EngineError

TIMEOUT_SECONDS = 120
RETRY_SECONDS = 60
T = TypeVar("T")


class TransientError(Exception):
    """The server is busy, restarting or short of a shard. Asking again may help."""


class Connection:
    def __init__(self, access: Access, probe: str) -> None:
        """`probe` is a request that anyone who may search is allowed to make."""
        timeout = number_setting("INDEXER_TIMEOUT", 1) or TIMEOUT_SECONDS
        patience = number_setting("INDEXER_RETRY_SECONDS", 0)
        tls = access.tls()
        self.url = ",".join(access.urls)
        self._access = access
        self._probe = probe
        self._patience = RETRY_SECONDS if patience is None else patience
        self._nodes = [Node(url, access.headers, tls, timeout) for url in access.urls]
        self._clients: list[Client] = []
        self._turn = 0

    def request(
        self,
        method: str,
        target: str,
        body: Any = None,
        allow: Container[int] = (),
        check: Callable[[Any], None] | None = None,
    ) -> Reply:
        """Send until there is a whole answer. `check` raises TransientError for a partial one."""

        def attempt() -> Reply:
            reply = self.send(method, target, body, allow)
            if check and reply.status < 300:
                check(reply.body)
            return reply

        return self.patiently(attempt)

    def patiently(self, attempt: Callable[[], T]) -> T:
        deadline, pause = None, 0.05
        while True:
            try:
                return attempt()
            except TransientError as error:
                deadline = deadline or time.monotonic() + self._patience
                if time.monotonic() >= deadline:
                    raise self.failure(
                        f"{error}. Gave up after {self._patience} s; all that was stored before "
                        "is kept, so run the command again when the server is well"
                    ) from None
            time.sleep(pause * random.uniform(0.5, 1))
            pause = min(2 * pause, 4)

    def send(self, method: str, target: str, body: Any = None, allow: Container[int] = ()) -> Reply:
        """Make one attempt. A body of bytes is JSON Lines."""
        lines = isinstance(body, bytes)
        content_type = "application/x-ndjson" if lines else "application/json"
        content = body if lines or body is None else orjson.dumps(body)
        self._clients = self._clients or self._connect()
        turn = self._turn
        try:
            reply = self._clients[turn].send(method, target, content, content_type)
            if reply.status >= 300 and reply.status not in allow:
                raise self.refusal(reply.status, reply.body)
        except (NoReplyError, TransientError) as error:
            self._turn = (turn + 1) % len(self._clients)
            cause = f"gave no answer: {error}" if isinstance(error, NoReplyError) else str(error)
            raise TransientError(cause) from None
        return reply

    def refusal(self, status: int, body: Any) -> Exception:
        """Give the error for a failed request, or for one failed item of a request."""
        cause = self.cause(body)
        if status == 401:
            return self.failure(
                f"did not accept the sign-in (401): {cause}. "
                "Set INDEXER_API_KEY, or put USER:PASSWORD@ in the URL"
            )
        if status == 403:
            return self.failure(
                f"refused (403): {cause}. The role needs rights on all indices that start with "
                "INDEXER_PREFIX: `read` to search, and also `write` and `manage` to index"
            )
        if status in (408, 429) or status >= 500:
            return TransientError(f"answered {status}: {cause}")
        if "index_not_found_exception" in str(body):
            return MissingIndexError(f"The server at {self.url} has {cause}")
        return self.failure(f"answered {status}: {cause}")

    def cause(self, body: Any) -> str:
        error = body.get("error", body) if isinstance(body, dict) else body
        if isinstance(error, dict) and "type" in error:
            root = (error.get("root_cause") or [error.get("caused_by", error)])[0]
            error = f"{root.get('reason') or error.get('reason')} ({root.get('type')})"
        text = error.decode(errors="replace") if isinstance(error, bytes) else str(error)
        return " ".join(self._access.redact(text)[:600].split())

    def failure(self, what: str) -> EngineError:
        return EngineError(f"The server at {self.url} {what}.")

    def close(self) -> None:
        for client in self._clients:
            client.close()
        self._clients = []

    def _connect(self) -> list[Client]:
        """Ask which product this is, so that only its client need be imported.

        Fail at once when no node answers: at the start, that is usually a wrong address.
        """
        failures: list[Exception] = []
        for turn, node in enumerate(self._nodes):
            try:
                elastic = self._is_elasticsearch(node)
            except NoReplyError as error:
                failures.append(self.failure(f"cannot be reached: {error}"))
            except TransientError as error:
                failures.insert(0, error)  # a node that is there but not ready is waited for
            else:
                self._turn = turn
                make = clients.elasticsearch_client if elastic else clients.opensearch_client
                return list(map(make, self._nodes))
        raise failures[0]

    def _is_elasticsearch(self, node: Node) -> bool:
        reply, elastic = clients.plain_request(node, self._probe)
        if reply.status in (401, 403, 408, 429) or reply.status >= 500:
            raise self.refusal(reply.status, reply.body)
        if not isinstance(reply.body, dict) or "indices" not in reply.body:
            raise self.failure(
                f"does not answer like Elasticsearch or OpenSearch (status {reply.status})"
            )
        return elastic


def require_whole(answer: Any) -> None:
    """Refuse an answer that some shard had no part in."""
    shards = answer["_shards"]
    if answer.get("timed_out"):
        raise TransientError("ran out of time and gave a partial answer")
    if shards["failed"] or shards["successful"] < shards["total"]:
        raise TransientError(
            f"gave a partial answer, from {shards['successful']} of {shards['total']} shards"
        )
