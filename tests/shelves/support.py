"""Collections of any size on known topics, drawn from the example documents' sentences."""

import random
from collections import Counter

from indexer.language.sentences import sentence_spans
from tests.needs import EXAMPLES
from tests.store.support import write

ENGLISH = {
    "jazz": "library/listening-to-jazz.md",
    "vaccines": "library/how-vaccines-work.md",
    "planets": "library/planets-by-telescope.md",
    "phones": "library/mobile-phones.md",
}
TWO_LANGUAGES = {
    "en": {name: ENGLISH[name] for name in ("planets", "phones")}
    | {"climate": "library/rising-seas.md", "power": "library/island-power.md"},
    "de": {
        "planets": "library-de/planeten-beobachten.md",
        "phones": "library-de/das-erste-smartphone.txt",
        "climate": "library-de/gletscher-im-klimawandel.md",
        "power": "library-de/strom-fuer-das-dorf.md",
    },
}


def topical_records(each, topics=ENGLISH, lang="en", seed=0):
    """An id starts with the record's topic."""
    rng, records = random.Random(seed), []
    for topic, name in topics.items():
        paragraphs = (EXAMPLES / name).read_text().split("\n\n")
        prose = " ".join(" ".join(x.split()) for x in paragraphs if len(x) > 100)
        sentences = [prose[start:end] for start, end in sentence_spans(prose, lang)]
        for number in range(each):
            text = " ".join(rng.sample(sentences, 5))
            records.append({"id": f"{topic}-{lang}-{seed}-{number}", "lang": lang, "text": text})
    return records


def fill(library, folder, records, name="records.jsonl"):
    library.index(write(folder, {name: records}) / name)
    return library


def paths(library):
    return {place.id: place.path for place in library.shelves.placements()}


def topics_by_cell(library):
    found = {}
    for id, path in paths(library).items():
        found.setdefault(path[0], Counter())[id.partition("-")[0]] += 1
    return found


def purity(library):
    cells = topics_by_cell(library).values()
    return sum(max(cell.values()) for cell in cells) / sum(cell.total() for cell in cells)
