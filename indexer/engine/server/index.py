"""An index on a server, which any number of processes read and write at once."""

import random
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

from indexer.engine.mappings import Mapping
from indexer.engine.protocol import Change, Index, Rejected
from indexer.engine.queries import (
    EVERYTHING,
    Facet,
    Prefix,
    Query,
    Record,
    Results,
    Search,
    Terms,
)
from indexer.engine.server.alias import Alias
from indexer.engine.server.bulk import Action, Bulk, action, server_id
from indexer.engine.server.connection import Connection, TransientError
from indexer.engine.server.queries import Json, source
from indexer.engine.server.searching import Searcher

GET_PAGE = 500
# For a change to give in place of a record.
DELETE: Record = {}


class ServerIndex(Index):
    def __init__(self, connection: Connection, name: str, mapping: Mapping, settings: Json) -> None:
        self._connection = connection
        self._mapping = mapping
        self._alias = Alias(connection, name, mapping, settings)
        self._searcher = Searcher(connection, name, mapping)

    def exists(self) -> bool:
        return self._alias.exists()

    def write(self, records: Iterable[Record] = (), delete: Iterable[str] = ()) -> list[Rejected]:
        bulk = self._bulk()
        # One action for each id, since a retry may change their order.
        actions = {record_id: action("delete", record_id) for record_id in delete}
        for record in records:
            try:
                actions[record["id"]] = action("index", record["id"], self._checked(record))
            except ValueError as error:
                bulk.rejected.append(Rejected(record["id"], str(error)))
        bulk.run(actions.values())
        return bulk.rejected

    def update(self, ids: Iterable[str], change: Change) -> list[Rejected]:
        bulk, pending, pause = self._bulk(), list(dict.fromkeys(ids)), 0.01
        while True:
            bulk.run(self._changes(pending, change, bulk.rejected))
            pending, bulk.conflicts = bulk.conflicts, []
            if not pending:
                return bulk.rejected
            time.sleep(random.uniform(0, pause))  # another writer won; each conflict has a winner
            pause = min(2 * pause, 1)

    def build(self, records: Iterable[Record]) -> None:
        if self._alias.check():
            return
        self._alias.create()
        # Records are numbered, so a concurrent or repeated build adds only those still missing.
        self._fill(
            self._alias.versioned,
            (action("create", str(n), self._mapping.keyed(it)) for n, it in enumerate(records)),
        )
        self._alias.publish()

    def upgrade(self, convert: Callable[[Iterable[Record]], Iterable[Record]]) -> None:
        if old := self._alias.outdated():
            new, records = self._alias.create_successor(old), self._searcher.scan(EVERYTHING, None)
            self._fill(new, (action("index", x["id"], self._checked(x)) for x in convert(records)))
            self._alias.replace(old, new)
        if self._alias.check():  # also after an upgrade that was killed just here
            self._alias.drop_unused_successors()

    def _fill(self, index: str, actions: Iterable[Action]) -> None:
        bulk = Bulk(self._connection, f"/{index}/_bulk?refresh=false")
        bulk.run(actions)
        if bulk.rejected:
            raise self._connection.failure(f"refused a record: {bulk.rejected[0].reason}")
        self._connection.request("POST", f"/{index}/_refresh", check=_refreshed)

    def drop(self) -> None:
        self._alias.drop()

    def get(self, ids: Iterable[str], fields: Sequence[str] | None = None) -> dict[str, Record]:
        self._alias.require()
        return {
            record_id: found["_source"]
            for record_id, found in self._fetch(list(ids), fields)
            if found["found"]
        }

    def scan(
        self, query: Query = EVERYTHING, fields: Sequence[str] | None = None
    ) -> Iterator[Record]:
        self._alias.require()
        return self._searcher.scan(query, fields)

    def search_many(self, searches: Sequence[Search]) -> list[Results]:
        self._alias.require()
        return self._searcher.search_many(searches)

    def top_numbers(self, queries: Sequence[Terms], field: str, limit: int) -> list[list[int]]:
        self._alias.require()
        return self._searcher.top_numbers(queries, field, limit)

    def document_frequencies(self, field: str, terms: Sequence[str]) -> list[int]:
        self._alias.require()
        return self._searcher.document_frequencies(field, terms)

    def complete(self, field: str, prefix: str, limit: int) -> list[tuple[str, int]]:
        facets = [Facet(field, limit, prefix)]
        return self.search(Search(Prefix(field, prefix), 0, facets=facets, count=False)).facets[0]

    def _bulk(self) -> Bulk:
        if not self._alias.check():
            self._alias.create()
            self._alias.publish()
        # Without require_alias, a server makes a loose index in place of one dropped meanwhile.
        return Bulk(self._connection, f"/{self._alias.name}/_bulk?refresh=true&require_alias=true")

    def _checked(self, record: Record) -> Record:
        self._mapping.indexed_values(record)
        return self._mapping.keyed(record)

    def _changes(
        self, ids: list[str], change: Change, rejected: list[Rejected]
    ) -> Iterator[Action]:
        for record_id, found in self._fetch(ids, None):
            record = change(record_id, found.get("_source"))
            if record is None or (record is DELETE and not found["found"]):
                continue
            verb, condition = "create", {}
            if found["found"]:
                verb = "index"
                condition = {
                    "if_seq_no": found["_seq_no"],
                    "if_primary_term": found["_primary_term"],
                }
            try:
                if record is DELETE:
                    yield action("delete", record_id, **condition)
                else:
                    yield action(verb, record_id, self._checked(record), **condition)
            except ValueError as error:
                rejected.append(Rejected(record_id, str(error)))

    def _fetch(self, ids: list[str], fields: Sequence[str] | None) -> Iterator[tuple[str, Json]]:
        for start in range(0, len(ids), GET_PAGE):
            page = ids[start : start + GET_PAGE]
            docs = [{"_id": server_id(record_id), "_source": source(fields)} for record_id in page]
            target = f"/{self._alias.name}/_mget"
            reply = self._connection.request("POST", target, {"docs": docs}, check=self._fetched)
            yield from zip(page, reply.body["docs"], strict=True)

    def _fetched(self, answer: Any) -> None:
        """These items have no status, and a shard's failure must not pass for "not found"."""
        for found in answer["docs"]:
            if "error" in found:
                statuses = {"index_not_found_exception": 404, "security_exception": 403}
                raise self._connection.refusal(statuses.get(found["error"]["type"], 503), found)


def _refreshed(answer: Any) -> None:
    if answer["_shards"]["failed"]:
        raise TransientError("could not refresh every shard")
