"""Read a JSON list of texts, and print spaCy's CPU seconds and each token's start and class."""

import json
import sys
import time

import spacy

nlp = spacy.load("en_core_web_sm", exclude=["ner", "lemmatizer"])
texts, start = json.load(sys.stdin), time.process_time()
tokens = [[(it.idx, it.pos_, it.dep_) for it in text] for text in nlp.pipe(texts, batch_size=16)]
json.dump({"seconds": time.process_time() - start, "tokens": tokens}, sys.stdout)
