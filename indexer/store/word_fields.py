"""The fields of a record that hold the words of its text, title, labels and authors."""

from collections.abc import Iterable
from functools import lru_cache

from indexer.engine.queries import Record
from indexer.labels.label import keyword
from indexer.labels.tags import TAG
from indexer.labels.wikipedia import ARTICLE, CATEGORY
from indexer.language.search_terms import NEUTRAL, analysis_of
from indexer.language.text_terms import GAP, TextTerms, text_terms
from indexer.store.entry import THEME, Entry
from indexer.store.identifiers import file_name

# What a value of `spellings` starts with, by where the word stands.
IN_TEXT, IN_TITLE, IN_LABELS, IN_AUTHORS = "", "t:", "l:", "a:"
_TITLE_REPEATS = 2


def word_fields(entry: Entry) -> Record:
    document, analysis = entry.document, analysis_of(entry.tagging.lang)
    title, text = text_terms(document.title, analysis), text_terms(document.text, analysis)
    labels = [_name_terms(name, analysis) for name in label_names(entry)]
    authors = [_name_terms(name, NEUTRAL) for name in document.authors]
    # Suggested tags and Wikipedia's labels only restate the text. All others are words in addition.
    names = [
        label.name
        for label in entry.meaning.labels
        if label.origin != "suggested" or label.scheme not in (TAG, ARTICLE, CATEGORY, THEME)
    ]
    name = file_name(document.id, document.format).rpartition(".")[0].replace("_", " ")
    added = [_name_terms(x, analysis) for x in (*names, *_given_subjects(entry), name) if x]
    spellings = (
        *(x.spellings for x in (text, *added)),
        _marked(IN_TITLE, [title]),
        _marked(IN_LABELS, labels),
        _marked(IN_AUTHORS, authors),
    )
    return {
        "words": _joined([*[title] * _TITLE_REPEATS, text, *added]),
        "title_words": title.terms,
        "label_words": _joined(labels),
        "author_words": _joined(authors),
        "spellings": " ".join(spellings),
        "analysis": analysis,
    }


_name_terms = lru_cache(20_000)(text_terms)


def _joined(texts: Iterable[TextTerms]) -> str:
    return GAP.join(filter(None, [text.terms for text in texts]))


def _marked(mark: str, texts: Iterable[TextTerms]) -> str:
    words = dict.fromkeys(" ".join([text.spellings for text in texts]).split())
    return mark + f" {mark}".join(words) if words else ""


def label_names(entry: Entry) -> list[str]:
    return list(dict.fromkeys([*(x.name for x in entry.meaning.labels), *_given_subjects(entry)]))


def _given_subjects(entry: Entry) -> list[str]:
    """Give the headings that a record came with, in any vocabulary, less the rejected ones."""
    rejected = {x.casefold() for label in entry.meaning.rejected for x in (label.name, label.id)}
    given = (x for x in entry.document.subjects if x.label)
    return [
        keyword(x.label)
        for x in given
        if rejected.isdisjoint({x.label.casefold(), x.uri.casefold()})
    ]
