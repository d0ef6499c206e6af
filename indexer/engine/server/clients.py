"""The two official clients behind one function. Neither retries: the connection does."""

import logging
import ssl
from collections.abc import Callable
from typing import Any, NamedTuple
from urllib.parse import urlsplit

import orjson
import urllib3

from indexer.errors import EngineError

CONNECT_SECONDS = 10
CONNECTIONS = 40  # as many as a web server has threads


class Reply(NamedTuple):
    status: int
    body: Any


class NoReplyError(Exception):
    """The connection failed or timed out, so a write may or may not have been made."""


class Client(NamedTuple):
    send: Callable[[str, str, bytes | None, str], Reply]  # method, target, body, content type
    close: Callable[[], None]


class Node(NamedTuple):
    url: str
    headers: dict[str, str]
    tls: ssl.SSLContext | None
    timeout: float


def plain_request(node: Node, target: str, body: bytes | None = None) -> tuple[Reply, bool]:
    """GET, or POST a body, with neither client. Also say whether Elasticsearch answered."""
    timeout = urllib3.Timeout(connect=min(CONNECT_SECONDS, node.timeout), read=node.timeout)
    try:
        with urllib3.PoolManager(ssl_context=node.tls, retries=False, timeout=timeout) as pool:
            response = pool.request(
                "POST" if body else "GET", node.url + target, body, headers=node.headers
            )
    except urllib3.exceptions.SSLError as error:
        raise EngineError(
            f"No trusted connection to {node.url}: {error}. If it has a certificate authority of "
            "its own, name that file in INDEXER_CA_CERT."
        ) from None
    except urllib3.exceptions.HTTPError as error:
        raise NoReplyError(str(error.__cause__ or error)) from None
    elastic = response.headers.get("x-elastic-product") == "Elasticsearch"
    return Reply(response.status, _parsed(response.data)), elastic


def elasticsearch_client(node: Node) -> Client:
    from elasticsearch import Elasticsearch, TransportError
    from elasticsearch.serializer import JsonSerializer

    class FastSerializer(JsonSerializer):
        def json_loads(self, data: bytes) -> Any:
            return orjson.loads(data)

    logging.getLogger("elastic_transport").addHandler(logging.NullHandler())
    parts = urlsplit(node.url)
    secure = parts.scheme == "https"
    if not parts.port:  # this client insists on one
        parts = parts._replace(netloc=f"{parts.netloc}:{443 if secure else 80}")
    options: dict[str, Any] = {"ssl_context": node.tls} if secure else {}
    client = Elasticsearch(
        parts.geturl(),
        connections_per_node=CONNECTIONS,
        serializer=FastSerializer(),
        **options,
    )

    def send(method: str, target: str, body: bytes | None, content_type: str) -> Reply:
        headers = node.headers | {"accept": "application/json", "content-type": content_type}
        try:
            # The client itself would name its own major version, which an older server refuses.
            response = client.transport.perform_request(
                method,
                target,
                headers=headers,
                body=body,
                request_timeout=node.timeout,
                max_retries=0,
            )
        except TransportError as error:
            raise NoReplyError(str(error.errors[0] if error.errors else error)) from None
        return Reply(response.meta.status, response.body)

    return Client(send, client.close)


def opensearch_client(node: Node) -> Client:
    try:
        from opensearchpy import ConnectionError, OpenSearch
    except ImportError:
        raise EngineError(
            f"{node.url} is not Elasticsearch. For OpenSearch, install its client: "
            "pip install 'topic-indexer[opensearch]'"
        ) from None

    options: dict[str, Any] = {"ssl_context": node.tls} if node.url.startswith("https:") else {}
    parts = urlsplit(node.url)
    client = OpenSearch(
        node.url if parts.port or options else parts._replace(netloc=f"{parts.netloc}:80").geturl(),
        headers=node.headers,
        timeout=node.timeout,
        pool_maxsize=CONNECTIONS,
        **options,
    )
    connection = client.transport.get_connection()

    def send(method: str, target: str, body: bytes | None, content_type: str) -> Reply:
        try:
            status, _, text = connection.perform_request(
                method,
                target,
                None,
                body,
                ignore=range(600),
                headers={"content-type": content_type},
            )
        except ConnectionError as error:
            raise NoReplyError(str(error.error)) from None
        return Reply(status, _parsed(text))

    return Client(send, client.close)


def _parsed(text: str | bytes) -> Any:
    try:
        return orjson.loads(text)
    except orjson.JSONDecodeError:
        return text  # a proxy's error page
