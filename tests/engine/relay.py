"""A loopback relay that makes the test server look like a secured Elasticsearch, or a sick one.

It demands TLS and a key, and names Elasticsearch as its product.
"""

import json
import re
import ssl
import threading
from base64 import b64encode
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import trustme
import urllib3

from indexer.engine.server.settings import parse_access

WRITER_KEY = "d3JpdGVyOnNlY3JldC1vbmU="
READER_KEY = "cmVhZGVyOnNlY3JldC10d28="
PASSWORD = "p@ss/w#rd,1"
_WRITERS = {f"ApiKey {WRITER_KEY}", "Basic " + b64encode(f"indexer:{PASSWORD}".encode()).decode()}
# The endpoints whose actions are under indices:data/read, which is what `read` grants.
_READING = re.compile(r"/[^/_][^/]*/_(m?search|mget|field_caps|termvectors)\b")


def error(status, kind, reason):
    return status, {"error": {"type": kind, "reason": reason}, "status": status}


class Relay(ThreadingHTTPServer):
    def __init__(self, upstream, folder):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"https://127.0.0.1:{self.server_port}"
        self.ca_file = str(folder / "ca.pem")
        self.elastic = True
        self.requests = []  # (method, target, headers)
        self._faults = []
        self._access = parse_access(upstream)
        self._pool = urllib3.PoolManager(maxsize=10, ssl_context=self._access.tls(), retries=False)
        authority, context = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        authority.issue_cert("127.0.0.1").configure_cert(context)
        authority.cert_pem.write_to_path(self.ca_file)
        self.socket = context.wrap_socket(self.socket, server_side=True)
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def interfere(self, endpoint, fault, times=1):
        """Let `fault(forward, body)` answer: with (status, JSON), or None to hang up."""
        self._faults += [(endpoint, fault)] * times

    def heal(self):
        self._faults.clear()

    def count(self, endpoint):
        return sum(endpoint in target for _, target, _ in self.requests)

    def answer(self, method, target, headers, body):
        self.requests.append((method, target, headers))
        login = headers.get("authorization")
        if login not in (*_WRITERS, f"ApiKey {READER_KEY}"):
            return error(401, "security_exception", f"unable to authenticate with [{login}]")
        if login not in _WRITERS and not _READING.match(target):
            return error(403, "security_exception", f"action [{method}] is unauthorized")

        def forward(body):
            kind = "x-ndjson" if "x-ndjson" in headers.get("content-type", "") else "json"
            sent = self._access.headers | {"content-type": f"application/{kind}"}
            reply = self._pool.request(method, self._access.urls[0] + target, body, headers=sent)
            return reply.status, reply.json()

        for endpoint, fault in self._faults:
            if endpoint in target:
                self._faults.remove((endpoint, fault))
                return fault(forward, body)
        return forward(body)


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def relay(self):
        body = self.rfile.read(int(self.headers.get("content-length", 0))) or None
        answer = self.server.answer(self.command, self.path, self.headers, body)
        if answer is None:
            self.close_connection = True
            return
        content = json.dumps(answer[1]).encode()
        self.send_response(answer[0])
        self.send_header("content-type", "application/json")
        self.send_header("content-length", len(content))
        if self.server.elastic and answer[0] not in (401, 403):
            self.send_header("x-elastic-product", "Elasticsearch")
        self.end_headers()
        self.wfile.write(content)

    do_GET = do_POST = do_PUT = do_DELETE = relay

    def handle(self):
        with suppress(OSError):  # a client that timed out has gone
            super().handle()

    def log_message(self, *_):
        pass
