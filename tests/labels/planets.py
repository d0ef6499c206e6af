"""A whole scheme in one module: the planets that a text names, in a tree."""

from indexer.api import Label, Scheme

BASE = "https://example.org/planets/"
PARENTS = {"Mars": "Rocky planets", "Venus": "Rocky planets", "Jupiter": "Giant planets"}
NAMES = [*PARENTS, *dict.fromkeys(PARENTS.values())]


def label_of(name, probability=1.0):
    uri = BASE + name.replace(" ", "_")
    return Label("planets", uri, name, probability, uri)


class Planets(Scheme):
    has_tree = True
    cut = 0.5

    def __init__(self, version="1"):
        super().__init__("planets")
        self.version = version

    def suggest(self, documents):
        counted = ([(it.text.count(name), name) for name in PARENTS] for it in documents)
        return [
            [label_of(name, count / (count + 2)) for count, name in sorted(counts)[::-1] if count]
            for counts in counted
        ]

    def find(self, name, lang):
        return label_of(name) if name in NAMES else None

    def label(self, id, lang):
        return self.find(id.removeprefix(BASE).replace("_", " "), lang) if BASE in id else None

    def complete(self, prefix, lang, limit):
        return [label_of(name) for name in NAMES if name.lower().startswith(prefix.lower())][:limit]

    def paths(self, shown, lang, evidence):
        return [
            [[label_of(PARENTS[x.name]), x] if x.name in PARENTS else [x] for x in labels]
            for labels in shown
        ]

    def size(self, lang):
        return len(NAMES)
