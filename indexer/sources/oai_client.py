"""Requests to an OAI-PMH 2.0 repository, and its replies."""

import logging
import re
import tempfile
import time
from dataclasses import dataclass
from itertools import count
from pathlib import Path

import httpx
import xxhash
from lxml import etree

from indexer.documents.bibliographic.xml_records import xml_records
from indexer.documents.limits import MEGABYTE, check_size
from indexer.documents.tree import Failure
from indexer.errors import DocumentError, UsageError
from indexer.politeness import BUSY, LONGEST_WAIT, seconds_to_wait, user_agent

MAX_REPLY_BYTES = 256 * MEGABYTE
_ATTEMPTS, _ATTEMPTS_IF_TOLD = 4, 20  # the second while the server says how long to wait
_ARGUMENTS = ("verb", "metadataPrefix", "set", "from", "until", "resumptionToken", "identifier")
_END = re.compile(rb"</(?:\w+:)?OAI-PMH\s*>")
_RECORDS = re.compile(rb"<(?:\w+:)?record[\s>].*</(?:\w+:)?record\s*>", re.DOTALL)
_IDENTIFIER = re.compile(rb"<(?:\w+:)?header[^>]*>\s*<(?:\w+:)?identifier>([^<]+)")
_log = logging.getLogger("indexer")


@dataclass(frozen=True, slots=True)
class Reply:
    root: etree._Element
    records: list[etree._Element | Failure]  # a Failure is one that is not well-formed

    def text(self, path: str) -> str:
        """Give the text at a path of element names such as "Identify/granularity", or ""."""
        return self.root.findtext("{*}" + path.replace("/", "/{*}"), "").strip()

    @property
    def errors(self) -> dict[str, str]:
        """Give the repository's messages, by their codes."""
        found = self.root.findall("{*}error")
        return {it.get("code", "error"): " ".join((it.text or "").split())[:300] for it in found}


class _PassingError(Exception):
    def __init__(self, cause: str, wait: float = 0) -> None:
        super().__init__(cause)
        self.wait = wait


class OaiClient:
    """Close it after use."""

    def __init__(self, address: str) -> None:
        """The address may be that of any request, as copied from a browser. Raises UsageError."""
        try:
            url = httpx.URL(address.strip())
        except httpx.InvalidURL:
            url = httpx.URL()
        if url.scheme not in ("http", "https") or not url.host:
            raise UsageError("A repository's address starts with https:// or http://.")
        self.arguments = {name: url.params[name] for name in _ARGUMENTS if name in url.params}
        self._own = {name: it for name, it in url.params.items() if name not in _ARGUMENTS}
        self._url = url.copy_with(userinfo=b"", query=None, fragment=None)
        # It is shown and stored, so it has no password, and hides parameters, which may be keys.
        self.name = f"{url.netloc.decode()}{url.path}".rstrip("/")
        if self._own:
            self.name += f"?{xxhash.xxh32_hexdigest(repr(sorted(self._own.items())).encode())}"
        self._has_answered = False
        self._client = httpx.Client(
            auth=(url.username, url.password) if url.userinfo else None,
            headers={"User-Agent": user_agent("harvests records for a search index")},
            follow_redirects=True,
            timeout=httpx.Timeout(180, connect=15),
        )

    def close(self) -> None:
        self._client.close()

    def request(self, verb: str, **arguments: str) -> Reply:
        """Try again after a failure that may pass. Raises DocumentError; see also `errors`."""
        for attempt in count(1):
            try:
                return _parsed(self._fetch(self._own | {"verb": verb} | arguments))
            except httpx.RequestError as error:
                failure = _PassingError(str(error) or type(error).__name__)
                if not self._has_answered:
                    raise DocumentError(f"cannot be reached ({failure})") from None
            except _PassingError as error:
                failure = error
            attempts = _ATTEMPTS_IF_TOLD if failure.wait > 0 else _ATTEMPTS
            wait = failure.wait if failure.wait > 0 else 2 ** (attempt - 1)
            if attempt >= attempts or wait > LONGEST_WAIT:
                break
            _log.warning("%s: %s. Trying again in %.0f s.", self.name, failure, wait)
            time.sleep(wait)
        raise DocumentError(f"{failure}; run it again later, and it goes on from there")

    def _fetch(self, parameters: dict[str, str]) -> bytes:
        with self._client.stream("GET", self._url, params=parameters) as response:
            self._has_answered = True
            status = f"it answered {response.status_code} {response.reason_phrase}"
            if response.status_code in BUSY:
                raise _PassingError(status, seconds_to_wait(response))
            body = bytearray()
            for chunk in response.iter_bytes():
                body += chunk
                check_size(len(body), MAX_REPLY_BYTES, "a reply")
        if not (response.is_success or _END.search(body)):  # some send OAI's errors with a 4xx
            raise DocumentError(status)
        return bytes(body.lstrip())


def _parsed(body: bytes) -> Reply:
    if body and b"OAI-PMH" not in body[:10_000]:
        raise DocumentError("its reply is not OAI-PMH; give the repository's base URL")
    if not (end := _END.search(body, max(0, len(body) - 10_000))):
        if b"<html" in body[:1000].lower():
            raise DocumentError("its reply is a web page; give the repository's base URL")
        raise _PassingError("its reply was empty or cut short")
    parser = etree.XMLParser(resolve_entities=False, no_network=True, remove_comments=True)
    try:
        root = etree.fromstring(body := body[: end.end()], parser)
        return Reply(root, list(root.findall("{*}ListRecords/{*}record")))
    except etree.XMLSyntaxError:
        pass
    try:
        return Reply(etree.fromstring(_RECORDS.sub(b"", body), parser), _one_by_one(body))
    except etree.XMLSyntaxError as error:
        raise DocumentError(f"its reply is not well-formed XML ({error.msg})") from None


def _one_by_one(body: bytes) -> list[etree._Element | Failure]:
    """Parse each record alone, so that a stray character in one holds up no other."""
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder) / "reply.xml").write_bytes(body)
        records = list(xml_records(path))
    ids = [id.decode(errors="replace").strip() for id in _IDENTIFIER.findall(body)]
    return [
        Failure("", str(it), record_id=ids[n] if len(ids) == len(records) else None)
        if isinstance(it, DocumentError)
        else it
        for n, it in enumerate(records)
    ]
