"""A dump server on loopback, with Wikimedia's two layouts and the faults of a real network."""

import hashlib
import re
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class DumpServer(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/dumps"
        self.files = {}
        self.requests = []
        self.refusals = []  # (status, headers) for the next requests
        self.cuts = []  # bytes after which the next downloads of a dump break off
        self.knows_ranges = True

    def publish_classic(self, day, articles=None, page_props=None, wiki="simplewiki", **tables):
        stem = f"{wiki}-{day}"
        files = {
            f"{stem}-pages-articles-multistream1.xml-p1p9.bz2": b"one of several parts",
            f"{stem}-pages-articles-multistream.xml.bz2": articles,
            f"{stem}-page_props.sql.gz": page_props,
            **{f"{stem}-{name}.sql.gz": data for name, data in tables.items()},
        }
        self._publish(f"{wiki}/{day}", files, f"{stem}-sha1sums.txt", "sha1")

    def publish_export(self, day, parts, wiki="simplewiki"):
        folder = f"other/mediawiki_content_current/{wiki}/{day}/xml/bzip2"
        files = {f"{wiki}-{day}-{pages}.xml.bz2": data for pages, data in parts.items()}
        self._publish(folder, files, "SHA256SUMS", "sha256")

    def path_of(self, ending):
        (path,) = [path for path in self.files if path.endswith(ending)]
        return path

    def downloads(self):
        """The Range header of each download of a dump."""
        return [
            headers["Range"]
            for method, path, headers in self.requests
            if method == "GET" and path.endswith(".bz2")
        ]

    def _publish(self, folder, files, sums_name, algorithm):
        files = {name: data for name, data in files.items() if data}
        sums = [f"{hashlib.new(algorithm, files[name]).hexdigest()}  {name}\n" for name in files]
        files[sums_name] = "".join(sums).encode()
        self.files |= {f"{folder}/{name}": data for name, data in files.items()}


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        server, path = self.server, self.path.removeprefix("/dumps/")
        server.requests.append((self.command, path, self.headers))
        if server.refusals:
            return self._answer(*server.refusals.pop(0))
        data = self._listing(path) if path.endswith("/") else server.files.get(path)
        if not data:
            return self._answer(404, {})
        status, headers = 200, {}
        if server.knows_ranges and self.headers["Range"]:
            start = int(re.fullmatch(r"bytes=(\d+)-", self.headers["Range"])[1])
            headers = {"Content-Range": f"bytes {start}-{len(data) - 1}/{len(data)}"}
            status, data = 206, data[start:]
        self._answer(status, headers, len(data))
        if self.command == "GET":
            cut = server.cuts.pop(0) if server.cuts and path.endswith(".bz2") else None
            self.wfile.write(data[:cut])
        return None

    def do_HEAD(self):
        self.do_GET()

    def log_message(self, *args):
        pass

    def _listing(self, folder):
        inside = [path[len(folder) :] for path in self.server.files if path.startswith(folder)]
        names = sorted({path.split("/")[0] for path in inside})
        links = [f'<a href="{name}/">{name}/</a>\n' for name in ["..", *names, "latest"]]
        return "".join(links).encode() if names else None

    def _answer(self, status, headers, length=0):
        self.send_response(status)
        for name, value in {"Content-Length": length, **headers}.items():
            self.send_header(name, value)
        self.end_headers()


@contextmanager
def running_dump_server():
    with DumpServer() as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
