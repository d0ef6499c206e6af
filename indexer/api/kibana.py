"""Installing the data view, saved search and dashboard of kibana/ for a collection."""

import json
import re
from dataclasses import dataclass
from typing import Any

import urllib3

from indexer.engine.protocol import checked_name
from indexer.engine.server.clients import Node, NoReplyError, plain_request
from indexer.engine.server.settings import DEFAULT_PREFIX, Access, index_prefix, parse_access
from indexer.errors import EngineError, UsageError
from indexer.locations import DEFAULT_COLLECTION, shipped

SavedObject = dict[str, Any]
_SHIPPED_ALIAS = f"{DEFAULT_PREFIX}documents-{DEFAULT_COLLECTION}"
_TIMEOUT_SECONDS = 60
_ADVICE = {
    401: "Set INDEXER_API_KEY, or put USER:PASSWORD@ in the URL.",
    403: "The user needs the right to manage saved objects in this space.",
    404: "Check the address, its base path and the space.",
    503: "Kibana may still be starting.",
}


@dataclass(frozen=True)
class Installation:
    dashboard_url: str
    installed: list[str]  # the objects' types and titles
    kept: list[str]  # those that were there already, perhaps edited


def install_kibana(
    url: str,
    collection: str = DEFAULT_COLLECTION,
    space: str | None = None,
    overwrite: bool = False,
) -> Installation:
    """Add the saved objects that the Kibana at `url` lacks. `overwrite` resets the others too."""
    access = parse_access(url)
    root, space_in_url = re.findall(r"^(.*?)(?:/s/([^/]+))?(?:/app/.*)?$", access.urls[0])[0]
    space = space or space_in_url or "default"
    if not re.fullmatch(r"[a-z0-9_-]+", space):
        raise UsageError(f"{space!r} is not a space's id: use lower-case letters, digits, - and _")
    base = root if space == "default" else f"{root}/s/{space}"
    objects = missing = saved_objects(collection, space)
    # When one object conflicts, Kibana imports none. So ask again without those.
    while missing and (existing := _import(access, base, missing, overwrite)):
        missing = [item for item in missing if item["id"] not in existing]
    dashboard = next(item["id"] for item in objects if item["type"] == "dashboard")
    return Installation(
        f"{base}/app/dashboards#/view/{dashboard}",
        installed=[_name(item) for item in missing],
        kept=[_name(item) for item in objects if item not in missing],
    )


def saved_objects(collection: str, space: str = "default") -> list[SavedObject]:
    alias = f"{index_prefix()}documents-{checked_name(collection)}"
    # Ids are unique across spaces: Kibana would give a second copy a random one.
    start = alias if space == "default" else f"{space}.{alias}"
    text = (shipped("kibana") / "objects.ndjson").read_text("utf-8")
    text = re.sub(
        rf"{_SHIPPED_ALIAS}(\.)?", lambda found: f"{start}." if found[1] else alias, text
    ).replace("(library)", f"({collection})")
    return [json.loads(line) for line in text.splitlines()]


def _import(access: Access, base: str, objects: list[SavedObject], overwrite: bool) -> set[str]:
    """Give the ids of the objects that stood in the way."""
    lines = "\n".join(map(json.dumps, objects))
    body, content_type = urllib3.encode_multipart_formdata(
        {"file": ("objects.ndjson", lines, "application/ndjson")}
    )
    headers = access.headers | {"kbn-xsrf": "true", "content-type": content_type}
    target = f"/api/saved_objects/_import?overwrite={str(overwrite).lower()}"
    try:
        reply, _ = plain_request(Node(base, headers, access.tls(), _TIMEOUT_SECONDS), target, body)
    except NoReplyError as error:
        raise EngineError(f"Kibana at {base} cannot be reached: {error}") from None
    answer = reply.body if isinstance(reply.body, dict) else {}
    if reply.status != 200 or "success" not in answer:
        said = access.redact(str(answer.get("message", "not an answer of Kibana's API")))
        advice = _ADVICE.get(reply.status, "Check the address.")
        raise EngineError(f"Kibana at {base} answered {reply.status}: {said}. {advice}")
    errors = answer.get("errors", [])
    for item in errors:
        if item["error"]["type"] not in ("conflict", "ambiguous_conflict"):
            raise EngineError(f"Kibana at {base} refused {item['id']}: {item['error']}")
    return {item["id"] for item in errors}


def _name(item: SavedObject) -> str:
    kind = {"index-pattern": "data view", "search": "saved search"}.get(item["type"], item["type"])
    return f"{kind} {item['attributes'].get('name') or item['attributes']['title']}"
