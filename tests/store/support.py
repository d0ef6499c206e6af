"""Small collections whose files a test changes at will."""

import json
import subprocess
import sys
from collections import Counter

from indexer.store.ledger import Ledger
from tests.needs import ROOT

SUN = "Solar power and wind power are renewable energy. A solar cell turns light into electricity."
JAZZ = "Jazz is music with improvisation. The saxophone and the trumpet play the blues."
STARS = "A telescope shows the planets and the stars. Jupiter is a planet of the Solar System."
GERMAN = "Der Klimawandel lässt die Gletscher schmelzen, und der Meeresspiegel steigt immer weiter."


def write(folder, files):
    """Write texts, and lists of records as JSON Lines. A string in a list is a line as it is."""
    for name, content in files.items():
        if isinstance(content, list):
            lines = (it if isinstance(it, str) else json.dumps(it) for it in content)
            content = "\n".join(lines) + "\n"
        (path := folder / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


def records(*ids, text=SUN):
    return [{"id": str(id), "text": f"{text} This is report {id}."} for id in ids]


def ids(library):
    return [entry.id for entry in library.documents()]


def tags(library, id):
    return [tag.text for tag in library.get(id).meaning.tags]


def found(library, query="", **filters):
    return sorted(hit.id for hit in library.search(query, **filters).hits)


def counts(report):
    names = ("added", "updated", "moved", "retagged", "removed", "unchanged", "withdrawn")
    numbers = {name: getattr(report, name) for name in names} | {"failed": len(report.failed)}
    return dict(+Counter(numbers))


def state_of(library):
    """All that must be the same, however the collection got there."""
    times = {"indexed_at": 0, "corrected_at": 0}
    entries = [entry.to_json() | times for entry in library.documents(text=True)]
    holdings = Ledger(library.collection).holdings()
    status = library.status()
    return {
        "entries": entries,
        "ledger": [holding._replace(signature="", moved_from="") for holding in holdings],
        "status": (status.documents, status.failed, status.withdrawn, status.retagging),
        "retag_due": status.retag_due,
    }


def start(*arguments, module="indexer", **options):
    command = [sys.executable, "-m", module, *map(str, arguments)]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "stdin": subprocess.DEVNULL}
    return subprocess.Popen(command, cwd=ROOT, text=True, **pipes, **options)
