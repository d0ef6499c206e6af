"""An OAI-PMH repository as a source. Sets may overlap, so all of them are one source."""

from collections.abc import Generator, Iterator
from dataclasses import asdict, dataclass, field, replace
from datetime import UTC, datetime, timedelta
from functools import cached_property
from typing import Any

from indexer.documents.bibliographic.xml_records import oai_identifier
from indexer.documents.options import ReadOptions
from indexer.documents.records import read_oai_record
from indexer.documents.tree import Deletion, Document, Failure
from indexer.errors import DocumentError, IndexerError
from indexer.sources.choices import with_columns
from indexer.sources.oai_client import OaiClient, Reply
from indexer.sources.protocol import Change, Checkpoint, Cursor, Listing, Note, Source
from indexer.store.profile import Profile

_RESTARTS = 2  # of one list, after its token has expired
_DAY, _SECOND = "%Y-%m-%d", "%Y-%m-%dT%H:%M:%SZ"


@dataclass(frozen=True, slots=True)
class _Position:
    """How far one set has been harvested. Times are the repository's."""

    prefix: str = "oai_dc"
    options: dict[str, Any] = field(default_factory=dict)
    since: str = ""  # when the last list that was read to its end began
    began: str = ""  # when the unfinished one did
    token: str = ""  # for the next part of that


class Repository(Source):
    """Its cursor has a position for each set that was harvested; "" stands for all of them."""

    def __init__(
        self,
        client: OaiClient,
        set: str | None,
        prefix: str | None,
        columns: ReadOptions,
        full: bool,
    ) -> None:
        """With `full` it lists everything again, and what is not listed is removed."""
        self.name, self._client, self._columns, self._is_full = client.name, client, columns, full
        self._set = set or client.arguments.get("set", "")
        self._prefix = prefix or client.arguments.get("metadataPrefix")

    def prepare(self, profile: Profile) -> None:
        if not self._identity.root.findall("{*}Identify"):
            raise IndexerError(f"{self.name} does not identify itself as an OAI-PMH repository.")

    @cached_property
    def _identity(self) -> Reply:
        try:
            return self._client.request("Identify")
        except DocumentError as error:
            raise IndexerError(f"{self.name}: {error}.") from None

    def rewound(self, cursor: Cursor) -> Cursor:
        return cursor and {
            set: asdict(_Position(it["prefix"], it["options"])) for set, it in cursor.items()
        }

    def changes(self, cursor: Cursor) -> Iterator[Change]:
        self._cursor = dict(cursor or {})
        old = _Position(**self._cursor.get(self._set, {}))
        options = with_columns(ReadOptions.from_json(old.options), self._columns).to_json()
        fresh = _Position(self._prefix or old.prefix, options)
        is_as_before = (old.prefix, old.options) == (fresh.prefix, fresh.options)
        position = old if is_as_before and not self._is_full else fresh
        has_other_sets = bool(self._set and self._cursor.keys() - {self._set})
        if self._is_full and has_other_sets:
            yield Note(
                "Other sets were harvested too, so only --full with no --set removes records."
            )
        if not (self._is_full or self._identity.text("Identify/deletedRecord") == "persistent"):
            yield Note(
                f"{self.name} may not tell of deletions. To find them, add --full now and then."
            )
        if position.token:  # then go on to what has changed since that list began
            position = yield from self._list(position, is_listing=False)
        yield from self._list(position, is_listing=self._is_full and not has_other_sets)

    def _list(self, position: _Position, is_listing: bool) -> Generator[Change, None, _Position]:
        """Give one list page by page, from its token if any, and return the last position."""
        restarts = 0
        pages: set[int] = set()
        while True:
            reply = self._page(position, is_resuming=not (pages or restarts))
            if reply is None:
                if (restarts := restarts + 1) > _RESTARTS:
                    raise DocumentError("it keeps refusing its own resumption tokens")
                yield Note("A resumption token had expired, so the list was begun again.")
                position, pages = replace(position, token=""), set()
                continue
            token = reply.text("ListRecords/resumptionToken")
            if not (reply.records or token):
                return (yield from self._end_early(position, is_listing and bool(pages)))
            changes = self._changes_in(reply, ReadOptions.from_json(position.options))
            if (page := hash((token, *(it.id for it in changes)))) in pages:
                raise DocumentError("it gives the same page again and again")
            if is_listing and not pages:
                yield Listing()
            pages.add(page)
            yield from changes
            began = position.began if position.token else reply.text("responseDate")
            position = replace(position, began=began, token=token)
            if not token:
                position = replace(position, since=began, began="")
            yield self._checkpoint(position)
            if not token:
                return position

    def _end_early(
        self, position: _Position, is_listing: bool
    ) -> Generator[Change, None, _Position]:
        """An empty reply may be a fault, so the next run asks for the same time again."""
        if is_listing:
            raise DocumentError("its list ended in an empty reply, so nothing is removed")
        if position.token:
            yield self._checkpoint(position := replace(position, began="", token=""))
        elif not position.since:
            place = f' in the set "{self._set}"' if self._set else ""
            yield Note(f"{self.name} lists no records{place} in {position.prefix}.")
        return position

    def _checkpoint(self, position: _Position) -> Checkpoint:
        self._cursor = self._cursor | {self._set: asdict(position)}
        return Checkpoint(self._cursor)

    def _page(self, position: _Position, is_resuming: bool) -> Reply | None:
        """Give the next page, or None if its token is no longer good. Raises DocumentError."""
        if not position.token:
            return self._first_page(position)
        try:
            reply = self._client.request("ListRecords", resumptionToken=position.token)
        except DocumentError:
            if is_resuming:  # some servers answer an old token with an HTTP error
                return None
            raise
        return None if reply.errors.keys() - {"noRecordsMatch"} else reply

    def _first_page(self, position: _Position) -> Reply:
        arguments = {"metadataPrefix": position.prefix} | ({"set": self._set} if self._set else {})
        has_seconds = "hh" in self._identity.text("Identify/granularity")
        for format in (_SECOND, _DAY) if has_seconds else (_DAY,):  # every repository takes days
            start = _start(position.since, format)
            reply = self._client.request("ListRecords", **arguments | start)
            if not (start and "badArgument" in reply.errors):
                break
        if errors := {code: it for code, it in reply.errors.items() if code != "noRecordsMatch"}:
            said = "; ".join(f"{code} ({it})" if it else code for code, it in errors.items())
            if "cannotDisseminateFormat" in errors:
                found = self._client.request("ListMetadataFormats").root.iter("{*}metadataPrefix")
                said += f". For --prefix it offers: {', '.join(it.text or '' for it in found)}"
            raise DocumentError(f"it answered {said}")
        return reply

    def _changes_in(
        self, reply: Reply, options: ReadOptions
    ) -> list[Document | Deletion | Failure]:
        """Of two versions of a record on one page, give the later."""
        changes: dict[object, Document | Deletion | Failure] = {}
        for number, record in enumerate(reply.records):
            if isinstance(record, Failure):
                changes[record.record_id or number] = record
                continue
            id = oai_identifier(record)[0]
            try:
                changes[id] = read_oai_record(record, options)
            except DocumentError as error:
                changes[id or number] = Failure(id, str(error), record_id=id or None)
        return list(changes.values())


def _start(since: str, format: str) -> dict[str, str]:
    """Give the `from` argument: one step early, as OAI's guidelines for harvesters advise."""
    try:
        moment = datetime.fromisoformat(since)
    except ValueError:
        return {}
    step = timedelta(days=1) if format == _DAY else timedelta(seconds=1)
    in_utc = moment.astimezone(UTC) if moment.tzinfo else moment
    return {"from": (in_utc - step).strftime(format)}
