from indexer.api import load_vocabulary
from indexer.api.workspace import Workspace
from indexer.documents.plain import parse_text
from tests.needs import EXAMPLES

BASE = "https://example.org/topics/"
VOCABULARY, CATALOGUE = EXAMPLES / "vocabulary.ttl", EXAMPLES / "catalogue.csv"
PREFIXES = f"""@prefix : <{BASE}> .
@prefix skos: <http://www.w3.org/2004/02/skos/core#> .
@prefix dct: <http://purl.org/dc/terms/> .
@prefix owl: <http://www.w3.org/2002/07/owl#> .
"""


def load_example():
    return load_vocabulary(VOCABULARY, "topics", lang="en")


def load_labels(folder, lang, *labels):
    """Load the vocabulary "v" with these labels."""
    lines = [f"<{BASE}{number}>\t{label}\n" for number, label in enumerate(labels)]
    (folder / "v.tsv").write_text("".join(lines), "utf-8")
    return load_vocabulary(folder / "v.tsv", "v", lang=lang)


def weights(text, name="topics", title="", lang=None):
    """Give a text's full ranking: weights by label."""
    document = parse_text(text, title)
    document.lang = lang
    [labels] = Workspace().vocabulary(name).suggest([document], 100)
    return {label.name: label.probability for label in labels}
