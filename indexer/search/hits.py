"""A stored record as a hit: its snippet, and why it matched."""

from collections.abc import Sequence

from indexer.engine.queries import Record
from indexer.language.search_terms import NEUTRAL, analysis_of, terms_for
from indexer.search.matching import LABELS_ONLY, scope_of
from indexer.search.names import Names
from indexer.search.occurrences import Haystack
from indexer.search.query_terms import MAX_SHORT_WORDS, QueryTerms, Word
from indexer.search.request import SearchRequest
from indexer.search.results import Hit, Reason, ReasonKind
from indexer.search.snippets import best_snippet, locate, merged
from indexer.search.topics import Topic
from indexer.store.records import TEXT_FIELDS, text_of

_SHOWN = ("lang", "format", "authors", "year", "url", "tags")
_MAX_MARKED_WORDS, _PLACES_IN_TITLE = 12, 10
_MAX_WORDS_TOLD, _MAX_TOPICS_TOLD = 8, 5
_SYNONYMS_TRIED = 6


def fields_for(request: SearchRequest) -> tuple[str, ...]:
    """Where the text is closed to the reader, it is not even loaded."""
    return ("summary", "landmarks", *TEXT_FIELDS.values()) if request.full_text else ("summary",)


class HitMaker:
    def __init__(
        self,
        request: SearchRequest,
        names: Names,
        readings: Sequence[QueryTerms],
        related: Sequence[Topic] = (),
    ) -> None:
        self._request, self._names, self._related = request, names, related
        self._readings = {reading.analysis: reading for reading in readings}
        self._words = {reading.analysis: _words_to_mark(reading) for reading in readings}

    @property
    def fields(self) -> tuple[str, ...]:
        """With no query to mark, a book's opening will do."""
        fields = fields_for(self._request)
        return fields if self._readings else tuple(set(fields) - {*TEXT_FIELDS.values()})

    def hit(self, record: Record, score: float, titled: bool) -> Hit:
        summary = record["summary"]
        shown = {name: summary[name] for name in _SHOWN}
        hit = Hit(record["id"], summary["title"], round(score, 4), **shown)
        analysis = analysis_of(hit.lang)
        words = self._words.get(analysis, [])
        named, related = self._topics(summary, analysis)
        in_title = Haystack(hit.title, analysis).places(words, _PLACES_IN_TITLE)
        hit.title_highlights = merged([span for spans in in_title.values() for span in spans])
        held = set(in_title)
        if self._request.full_text:
            held.update(self._add_snippet(hit, record, words, named or related))
        reasons: dict[ReasonKind, list[str]] = {
            "title": [hit.title] if titled else [],
            "words": []
            if titled
            else [words[number].text for number in sorted(held)[:_MAX_WORDS_TOLD]],
            "concept": self._labels(named),
        }
        if len(held) < len(words) and not (held and len(words) > MAX_SHORT_WORDS):
            others = [word for number, word in enumerate(words) if number not in held]
            reasons["label"] = _lines_holding(summary["labels"], others, analysis)
            reasons["author"] = _authors_holding(hit.authors, others)
            reasons["related"] = [] if named else self._labels(related)
        hit.why = [Reason(kind, values) for kind, values in reasons.items() if values]
        return hit

    def _topics(self, summary: Record, analysis: str) -> tuple[list[Topic], list[Topic]]:
        held = summary[scope_of(self._request).concepts]
        topics = reading.topics if (reading := self._readings.get(analysis)) else []
        return (
            [topic for topic in topics if topic.term in held],
            [topic for topic in self._related if topic.term in summary[LABELS_ONLY.concepts]],
        )

    def _labels(self, topics: list[Topic]) -> list[str]:
        lang = self._request.reader_lang
        labels = (self._names.describe(x.scheme, x.id, lang or x.lang)[1] for x in topics)
        return list(dict.fromkeys(labels))[:_MAX_TOPICS_TOLD]

    def _add_snippet(
        self, hit: Hit, record: Record, words: list[Word], topics: list[Topic]
    ) -> list[int]:
        """Tell which words the text holds. If it has none, show its own names for the topics."""
        landmarks, analysis = record["landmarks"], analysis_of(hit.lang)
        text = text_of(record) or landmarks.get("opening", "")
        skip, contents = _opening_title(text, hit.title), landmarks.get("contents")
        haystack = Haystack(_blanked(text, *contents) if contents and words else text, analysis)
        shown = best_snippet(haystack, words, skip)
        if haystack.text is not text and not shown.found:
            haystack = Haystack(text, analysis)
            shown = best_snippet(haystack, words, skip)
        found = shown.found
        if topics and not found:
            shown = best_snippet(haystack, self._synonyms(topics[:3], hit.lang), skip)
        hit.snippet, hit.highlights, hit.position = shown.text, shown.highlights, shown.position
        section, hit.page = locate(text, landmarks, shown.first_mark)
        hit.section = None if section == hit.title else section
        return found

    def _synonyms(self, topics: list[Topic], lang: str) -> list[Word]:
        names: list[str] = []
        for topic in topics:
            names.append(self._names.describe(topic.scheme, topic.id, lang)[1].partition(" (")[0])
            scheme = self._names.schemes[topic.scheme]
            if label := scheme.label(topic.id, lang):
                names += scheme.synonyms(label, lang)[:_SYNONYMS_TRIED]
        return _as_words(names, analysis_of(lang))


def _words_to_mark(reading: QueryTerms) -> list[Word]:
    """Of a long query, take the words that it repeats and the long ones, which tell the most."""
    words = reading.words
    if len(words) > _MAX_MARKED_WORDS:
        words = sorted(words, key=lambda word: -word.count * len(word.text))[:_MAX_MARKED_WORDS]
    return [*reading.phrases, *words]


def _blanked(text: str, start: int, end: int) -> str:
    """A table of contents holds many of a query's words, and says nothing with them."""
    return text[:start] + "\n" * (end - start) + text[end:]


def _opening_title(text: str, title: str) -> int:
    """Give the length of a first block that only repeats the title."""
    opening = f"{title}\n\n"
    return len(opening) if text.startswith(opening) else 0


def _as_words(names: Sequence[str], analysis: str) -> list[Word]:
    words = (Word(name, terms_for(analysis).of_text(name).split()) for name in names)
    return [word for word in words if word.terms]


def _lines_holding(lines: str, words: list[Word], analysis: str) -> list[str]:
    places = Haystack(lines, analysis).places(words, 2)
    starts = sorted(start for spans in places.values() for start, _ in spans)
    found = (lines[lines.rfind("\n", 0, start) + 1 :].partition("\n")[0] for start in starts)
    return list(dict.fromkeys(found))[:_MAX_TOPICS_TOLD]


def _authors_holding(authors: list[str], words: list[Word]) -> list[str]:
    if not authors:
        return []
    return _lines_holding("\n".join(authors), _as_words([x.text for x in words], NEUTRAL), NEUTRAL)
