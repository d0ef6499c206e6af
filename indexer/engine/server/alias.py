"""The alias PREFIX+NAME and the index PREFIX+NAME.vFORMAT behind it: made, checked and dropped.

The cluster is shared, so an index counts as ours only if its mapping has a marker field. The
field capabilities API shows that field and its format version with read rights alone.
"""

import json
import re
import secrets
from typing import Any

from indexer.engine.mappings import Mapping
from indexer.engine.protocol import MissingIndexError, unknown_format
from indexer.engine.server.connection import Connection, TransientError
from indexer.locations import shipped

MARKER = "topic_indexer"
# OpenSearch 3 leaves BM25's factor k1 + 1 out, unless asked. Only it knows this name.
_FULL_BM25 = {"similarity": {"default": {"type": "LegacyBM25"}}}
_LAYOUT = ("number_of_shards", "number_of_replicas", "auto_expand_replicas")
_SUCCESSOR = re.compile(r"\.v\d+-[0-9a-f]{8}")


class Alias:
    def __init__(
        self, connection: Connection, name: str, mapping: Mapping, settings: dict[str, Any]
    ) -> None:
        self.name = name
        self.versioned = f"{name}.v{mapping.format}"
        self._connection = connection
        self._mapping = mapping
        self._settings = settings
        self._checked = False

    def exists(self) -> bool:
        return bool(self._inspect(self.name)[0])

    def require(self) -> None:
        """Check the owner and the format before the first read."""
        if not (self._checked or self.check()):
            raise MissingIndexError(f"There is no index {self.name} at {self._connection.url}")

    def check(self) -> bool:
        indices, version = self._inspect(self.name)
        if indices and version != str(self._mapping.format):
            raise unknown_format(f"The index {indices[0]}", version, self._mapping.format)
        self._checked = bool(indices)
        return self._checked

    def create(self) -> None:
        """Make the versioned index, or take over one that an earlier or concurrent run made."""
        self._create(self.versioned, self._settings)

    def outdated(self) -> str | None:
        """Name the index behind the alias, if it has an earlier format."""
        indices, version = self._inspect(self.name)
        return indices[0] if version and int(version) < self._mapping.format else None

    def create_successor(self, old: str) -> str:
        """Make and name an index of the current format, with the shards and replicas of `old`.

        Each upgrade fills its own, so that a slow one never writes to an index that is in use.
        """
        name = f"{self.versioned}-{secrets.token_hex(4)}"
        found = self._connection.request("GET", f"/{old}/_settings").body[old]["settings"]["index"]
        self._create(name, {key: found[key] for key in _LAYOUT if key in found})
        return name

    def replace(self, old: str, new: str) -> None:
        """Move the alias and delete `old` in one step, unless another upgrade has done so."""
        actions = [{"add": {"index": new, "alias": self.name}}, {"remove_index": {"index": old}}]
        self._connection.request("POST", "/_aliases", {"actions": actions}, allow=[404])

    def drop_unused_successors(self) -> None:
        in_use, target = self._inspect(self.name)[0], f"/{self.name}.v*/_field_caps?fields=_id"
        for index in self._connection.request("GET", target).body["indices"]:
            if index not in in_use and _SUCCESSOR.fullmatch(index.removeprefix(self.name)):
                self._connection.request("DELETE", f"/{index}", allow=[404])

    def _create(self, name: str, layout: dict[str, Any]) -> None:
        marker = {"type": "keyword", "meta": {"format": str(self._mapping.format)}}
        properties = self._mapping.body["properties"] | {MARKER: marker}
        settings = layout | {
            "analysis": _analysis(),
            "max_terms_count": 1_000_000,
            "max_regex_length": 100_000,
            "query.default_field": _readable_fields(self._mapping) or "*",
        }
        for similarity in (_FULL_BM25, {}):
            body = {
                "settings": settings | similarity,
                "mappings": self._mapping.body | {"properties": properties},
            }
            reply = self._connection.request("PUT", f"/{name}", body, allow=[400])
            if reply.status != 400 or self._inspect(name)[0]:
                return
        raise self._connection.refusal(reply.status, reply.body)

    def publish(self) -> None:
        action = {"add": {"index": self.versioned, "alias": self.name}}
        self._connection.request("POST", "/_aliases", {"actions": [action]}, check=_acknowledged)

    def drop(self) -> None:
        self._checked = False
        for name in (self.name, self.versioned):  # a build that was cut short has no alias
            for index in self._inspect(name)[0]:
                self._connection.request("DELETE", f"/{index}", allow=[404])
        self.drop_unused_successors()

    def _inspect(self, name: str) -> tuple[list[str], str | None]:
        """Give the indices behind a name and their format version. Raise if they are not ours."""
        target = f"/{name}/_field_caps?fields={MARKER},_id"
        reply = self._connection.request("GET", target, allow=[404], check=_described)
        if reply.status == 404:
            if "index_not_found_exception" not in str(reply.body):
                raise self._connection.refusal(reply.status, reply.body)
            return [], None
        indices = reply.body["indices"]
        meta = reply.body["fields"].get(MARKER, {}).get("keyword", {}).get("meta", {})
        if "format" not in meta or len(indices) > 1 or not indices[0].startswith(f"{self.name}.v"):
            raise self._connection.failure(
                f"has an index or alias {name} that topic-indexer did not make, and will not "
                "touch. Choose another INDEXER_PREFIX or collection"
            )
        return indices, meta["format"][0]


def _described(answer: Any) -> None:
    if not answer["indices"] or answer.get("failures"):
        raise TransientError("has no shard of the index ready")


def _acknowledged(answer: Any) -> None:
    if not answer["acknowledged"]:
        raise TransientError("did not confirm a new alias in time")


def _analysis() -> dict[str, Any]:
    merged: dict[str, Any] = {}
    for path in sorted(shipped("analyzers").glob("*.json")):
        for kind, definitions in json.loads(path.read_bytes()).items():
            merged.setdefault(kind, {}).update(definitions)
    return merged


def _readable_fields(mapping: Mapping) -> list[str]:
    """Name what a plain search from another program looks in: not our own stems and keys."""
    return [
        path
        for name, field in mapping.fields.items()
        if field.stored and field.indexed and field.type in ("text", "keyword")
        for path in (name, f"{name}.*")
    ]
