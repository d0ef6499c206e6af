"""English word classes beside spaCy's, and fitting the weights of a word's neighbours to them.

    python -m benchmarks.word_classes [fit]

The peers' environment needs spaCy's en_core_web_sm. `fit` rewrites english_context.json from every
second text; the others are scored.
"""

import json
import re
import sys
import time

import numpy as np
from scipy import sparse
from sklearn.linear_model import LogisticRegression

from benchmarks.data import gold, run_peer
from indexer.language import english
from indexer.language.classes import NEVER, Ending
from indexer.language.tokens import TOKEN
from indexer.language.vocabulary import Vocabulary, token_forms
from indexer.language.word_classes import ADJ, classify, sentence_starts

TEXTS = {
    "topics/bbc": 250,
    "keyphrases/inspec": 500,
    "keyphrases/duc2001": 60,
    "keyphrases/semeval2010": 12,
}


def labelled(text: str, tokens: list[list]) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Give our tokens' forms, and which ones spaCy reads as verbs and as nouns or adjectives."""
    matches, theirs = list(TOKEN.finditer(text)), {start: rest for start, *rest in tokens}
    found = [theirs.get(it.start() + (it[0][0] == "-"), ("X", "")) for it in matches]
    # A participle before a noun belongs to the noun phrase.
    verb = [pos in ("VERB", "AUX") and role not in ("amod", "compound") for pos, role in found]
    nominal = [pos in ("NOUN", "PROPN", "ADJ", "VERB") for pos, _ in found]
    forms = token_forms([it[0] for it in matches], "en")
    return forms, np.array(verb), np.array(nominal) & ~np.array(verb)


def fit(forms: np.ndarray, verb: np.ndarray) -> None:
    free = ~forms["tied"] & ~np.roll(forms["tied"], -1) & (forms["verb_odds"] > NEVER)
    rows, endings = free.nonzero()[0], forms["ending"][free].astype(int)
    shape = len(english.NEIGHBOURS), len(english.CONTEXTS), len(Ending)
    one_hot = sparse.eye_array(shape[1] * shape[2], format="csr")
    parts = [
        one_hot[np.roll(forms["context"], -step)[rows].astype(int) * len(Ending) + endings]
        for step in english.NEIGHBOURS
    ]
    by_ending = np.eye(len(Ending))[endings]
    own = forms["verb_odds"], forms["capital"] & ~sentence_starts(forms)
    parts += [sparse.csr_array(by_ending * it[rows, None]) for it in own]
    model = LogisticRegression(fit_intercept=False, max_iter=500)
    weights = model.fit(sparse.hstack(parts), verb[rows]).coef_[0].round(2)
    tables, (spelling, capital) = weights[:-8].reshape(shape), weights[-8:].reshape(2, -1)
    fitted = {"spelling": spelling.tolist(), "capital": capital.tolist()} | {
        str(step): dict(zip(english.CONTEXTS, table.tolist(), strict=True))
        for step, table in zip(english.NEIGHBOURS, tables, strict=True)
    }
    text = re.sub(r"\s+(?=[-\d\]])", " ", json.dumps(fitted, indent=2))
    english.CONTEXT_WEIGHTS.write_text(text + "\n")


def main() -> None:
    records = [record for name, count in TEXTS.items() for record in gold(name)[:count]]
    texts = [f"{record.get('title', '')}\n\n{record['text']}" for record in records]
    peer = json.loads(run_peer("spacy_classes", json.dumps(texts)))
    examples = list(map(labelled, texts, peer["tokens"]))
    if "fit" in sys.argv:
        fit(*list(map(np.concatenate, zip(*examples[::2], strict=True)))[:2])
        english.context_weights.cache_clear()
    start = time.process_time()
    vocabulary = Vocabulary("en")
    numbers = vocabulary.scan_many(texts).values
    classify(vocabulary.table[numbers], "en")
    print(f"times spaCy's speed: {peer['seconds'] / (time.process_time() - start):.0f}")
    forms, _, nominal = map(np.concatenate, zip(*examples[1::2], strict=True))
    content = (forms["term"] != 0) & ~forms["tied"] & ~np.roll(forms["tied"], -1)
    agreed = (classify(forms, "en")[0] <= ADJ) == nominal
    print(f"content words on which both agree, noun phrase or not: {agreed[content].mean():.1%}")


if __name__ == "__main__":
    main()
