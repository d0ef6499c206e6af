"""A search through `indexer serve`, end to end, beside the engine's own plain query.

    python -m benchmarks.http_search

It runs on the server in INDEXER_URL, or else embedded, on the collections of benchmarks.search.
"""

import os
import re
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from urllib.parse import urlencode

from benchmarks.plain_search import plain_search
from benchmarks.search import clock_for, milliseconds, workloads
from indexer.api.library import Library


@contextmanager
def served(library: Library) -> Iterator[tuple[HTTPConnection, int]]:
    """Give a connection to a new server, and its process id."""
    options = ["--port", "0", "--collection", library.collection.name]
    command = [sys.executable, "-m", "indexer", "serve", *options]
    environment = {name: it for name, it in os.environ.items() if name != "INDEXER_TOKEN"}
    with subprocess.Popen(command, env=environment, stderr=subprocess.PIPE, text=True) as server:
        try:
            said = (re.match(r"Serving http://([^/]+)", line) for line in server.stderr)
            with closing(HTTPConnection(next(filter(None, said))[1])) as connection:
                yield connection, server.pid
        finally:
            server.terminate()


def compare(title: str, library: Library, queries: Sequence[str]) -> None:
    plain = plain_search(library)
    with served(library) as (connection, pid):

        def over_http(query: str) -> bytes:
            connection.request("GET", f"/api/search?{urlencode({'q': query})}")
            response = connection.getresponse()
            assert response.status == 200, response.read()
            return response.read()

        ours, theirs = milliseconds([over_http, plain], queries, clock_for(library, pid))
    print(f"{title}: {ours:.2f} ms over HTTP, the engine {theirs:.2f} ms, {ours / theirs:.2f}x")


def main() -> None:
    for workload in workloads():
        compare(*workload)


if __name__ == "__main__":
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    main()
