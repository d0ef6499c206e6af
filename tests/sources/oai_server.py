"""A local OAI-PMH 2.0 repository. It refuses every request that the protocol does not allow."""

import re
import threading
from contextlib import contextmanager
from datetime import datetime, timedelta
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple
from urllib.parse import parse_qsl, urlsplit
from xml.sax.saxutils import escape

DAYS, SECONDS = "YYYY-MM-DD", "YYYY-MM-DDThh:mm:ssZ"
FORMATS = {
    "oai_dc": '<oai_dc:dc xmlns:oai_dc="http://www.openarchives.org/OAI/2.0/oai_dc/" '
    'xmlns:dc="http://purl.org/dc/elements/1.1/"><dc:title>{title}</dc:title>'
    "<dc:description>{text}</dc:description><dc:subject>{subject}</dc:subject></oai_dc:dc>",
    "marc21": '<record xmlns="http://www.loc.gov/MARC21/slim">'
    '<leader>00000nam a2200000 a 4500</leader><controlfield tag="001">{title}</controlfield>'
    '<datafield tag="245" ind1="0" ind2="0"><subfield code="a">{title}</subfield></datafield>'
    '<datafield tag="520" ind1=" " ind2=" "><subfield code="a">{text}</subfield></datafield>'
    '<datafield tag="590" ind1=" " ind2=" "><subfield code="a">{subject}</subfield></datafield>'
    "</record>",
}


class Item(NamedTuple):
    stamp: str
    text: str | None  # None once it is deleted
    sets: tuple[str, ...]
    subject: str


class Repository:
    def __init__(self):
        self.items, self.tokens, self.requests = {}, {}, []
        self.now, self.granularity, self.page_size = datetime(2020, 5, 17, 12), SECONDS, 2
        self.deleted_record = "persistent"
        self.faults = {}  # by the number of a list request: a reply, or a function that gives one

    def put(self, name, text, sets=(), subject="None"):
        self.items[f"oai:test:{name}"] = Item(self.stamp, text, sets, subject)

    def wait(self, **time):
        self.now += timedelta(**time)

    @property
    def stamp(self):
        return self.now.strftime("%Y-%m-%dT%H:%M:%SZ")

    def fail_at(self, ahead, *replies):
        self.faults |= dict(enumerate(replies, len(self.requests) + ahead))

    def answer(self, arguments):
        """Give the status, the headers and the body."""
        verb = arguments.pop("verb", "")
        if verb == "Identify":
            facts = {"deletedRecord": self.deleted_record, "granularity": self.granularity}
            return self.reply(element(verb, "".join(element(*it) for it in facts.items())))
        if verb == "ListMetadataFormats":
            formats = (element("metadataFormat", element("metadataPrefix", it)) for it in FORMATS)
            return self.reply(element(verb, "".join(formats)))
        self.requests.append(arguments)
        fault = self.faults.pop(len(self.requests), None)
        if fault := fault() if callable(fault) else fault:
            return fault
        if token := arguments.get("resumptionToken"):
            if len(arguments) > 1 or token not in self.tokens:
                return self.error("badArgument" if len(arguments) > 1 else "badResumptionToken")
            return self.page(*self.tokens[token])
        start = arguments.get("from", "")
        time = r"(T\d\d:\d\d:\d\dZ)?" if self.granularity == SECONDS else ""
        is_date = not start or re.fullmatch(rf"\d{{4}}-\d\d-\d\d{time}", start)
        if (
            verb != "ListRecords"
            or not is_date
            or arguments.keys() - {"from", "set", "metadataPrefix"}
        ):
            return self.error("badArgument")
        if arguments.get("metadataPrefix") not in FORMATS:
            return self.error("cannotDisseminateFormat")
        ids = [
            id
            for id, item in self.items.items()
            if item.stamp >= start and arguments.get("set") in (None, *item.sets)
        ]
        return self.page(ids, arguments["metadataPrefix"]) if ids else self.error("noRecordsMatch")

    def page(self, ids, prefix):
        token = ""
        if rest := ids[self.page_size :]:
            self.tokens[token := f"a&b=c+d %/{len(self.requests)}"] = rest, prefix
        records = "".join(self.record(id, prefix) for id in ids[: self.page_size])
        return self.reply(
            element("ListRecords", records + element("resumptionToken", escape(token)))
        )

    def record(self, id, prefix):
        item = self.items[id]
        header = element("identifier", id) + element(
            "datestamp", item.stamp[: len(self.granularity)]
        )
        if item.text is None:
            return f'<record><header status="deleted">{header}</header></record>'
        metadata = FORMATS[prefix].format(
            title=f"Title {id[9:]}", text=item.text, subject=item.subject
        )
        return element("record", element("header", header) + element("metadata", metadata))

    def error(self, code):
        return self.reply(f'<error code="{code}">No.</error>')

    def reply(self, content):
        start = '<?xml version="1.0"?><OAI-PMH xmlns="http://www.openarchives.org/OAI/2.0/">'
        return 200, {}, f"{start}{element('responseDate', self.stamp)}{content}</OAI-PMH>"


def element(name, content):
    return f"<{name}>{content}</{name}>"


@contextmanager
def serving_repository():
    repository = Repository()

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            status, headers, body = repository.answer(dict(parse_qsl(urlsplit(self.path).query)))
            self.send_response(status)
            for name, value in (headers | {"Content-Length": len(body.encode())}).items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(body.encode())

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        repository.url = f"http://127.0.0.1:{server.server_port}/oai"
        try:
            yield repository
        finally:
            server.shutdown()
