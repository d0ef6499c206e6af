"""A stored record as a hit: its snippet, and why it matched."""

from collections.abc import Sequence

from indexer.engine.queries import Record
from indexer.language.search_terms import analysis_of, terms_for
from indexer.search.names import Names
from indexer.search.occurrences import Haystack
from indexer.search.query_terms import QueryTerms, Word
from indexer.search.ranking import Place
from indexer.search.reasons import MAX_TOLD, Reasons, exact_reasons, metadata_reasons
from indexer.search.request import SearchRequest
from indexer.search.results import Hit, Reason
from indexer.search.snippets import best_snippet, locate, merged
from indexer.search.topics import Topic
from indexer.store.records import TEXT_FIELDS, text_of

_SHOWN = ("lang", "format", "authors", "year", "url", "tags")
_MAX_MARKED_WORDS, _PLACES_IN_TITLE = 10, 10
_MAX_WORDS_TOLD = 8
_SYNONYMS_TRIED = 6

# The spellings to look for in a title and text, and the query's word for each.
Marks = tuple[list[Word], list[Word]]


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
        self._in_full: dict[str, bool] = {}
        self._marks: dict[tuple[str, bool, bool], Marks] = {}

    @property
    def fields(self) -> tuple[str, ...]:
        """A text that is closed to the reader is not loaded. With no query, its opening will do."""
        if not self._request.full_text:
            return ("summary",)
        return ("summary", "landmarks", *(TEXT_FIELDS.values() if self._readings else ()))

    def hit(self, record: Record, place: Place) -> Hit:
        """Look for rare word forms only if the usual ones do not explain the hit."""
        hit, is_explained = self._hit(record, place, thorough=False)
        hit = hit if is_explained else self._hit(record, place, thorough=True)[0]
        if place.close_at is not None and (place.partial or not hit.why):
            hit.why.append(Reason("meaning", []))
        return hit

    def _hit(self, record: Record, place: Place, thorough: bool) -> tuple[Hit, bool]:
        summary = record["summary"]
        shown = {name: summary[name] for name in _SHOWN}
        hit = Hit(record["id"], summary["title"], round(place.score, 4), **shown)
        hit.partial, analysis = place.partial, analysis_of(hit.lang)
        reading = self._readings.get(analysis)
        words, owners = self._words_to_mark(analysis, place.partial, thorough)
        concepts = summary["concepts" if self._request.full_text else "label_concepts"]
        named = [topic for topic in reading.topics if topic.term in concepts] if reading else []
        related = [topic for topic in self._related if topic.term in summary["label_concepts"]]
        in_title = Haystack(hit.title, analysis).places(words, _PLACES_IN_TITLE, thorough)
        hit.title_highlights = merged([span for spans in in_title.values() for span in spans])
        held = set(in_title)
        if self._request.full_text:
            held.update(self._add_snippet(hit, record, words, named or related, thorough, place))
        if not reading or place.exact:
            hit.why = _told(exact_reasons(hit, summary, self._request.query)) if reading else []
            return hit, True
        reasons: Reasons = {"words": [words[n].text for n in sorted(held)[:_MAX_WORDS_TOLD]]}
        found = {id(owners[number]) for number in held}
        missing = [word for word in reading.wanted if id(word) not in found]
        needs_all = reading.is_short and not place.partial
        # "Blair" in a text explains itself, and its commonest sense may not be the text's.
        unsaid = {topic.term for word in missing for topic in word.topics}
        standing_in = [x for x in named if x.term in unsaid or not (reading.is_short or held)]
        about = [x for x in named if x.term in summary["label_concepts"]]
        about = [x for x in about if x in standing_in or self._is_named_in_full(x)]
        reasons["concept"] = self._labels(about)
        reasons["mention"] = self._labels([x for x in standing_in if x not in about])
        if standing_in:
            missing = [x for x in missing if not any(topic in standing_in for topic in x.topics)]
        if not (is_explained := not missing if needs_all else bool(held or standing_in)):
            if thorough:
                reasons |= metadata_reasons(hit, summary, missing)
            if place.partial and related:
                reasons["related"], is_explained = self._labels(related), True
        hit.why = _told(reasons)
        return hit, is_explained

    def _words_to_mark(self, analysis: str, partial: bool, every: bool) -> Marks:
        if (key := (analysis, partial, every)) not in self._marks:
            wanted = reading.wanted if (reading := self._readings.get(analysis)) else []
            words = [word for word in wanted if word.field in ("", "title")]
            if len(words) > _MAX_MARKED_WORDS and not every:  # repeated and long ones tell most
                words = sorted(words, key=lambda x: -x.count * len(x.text))[:_MAX_MARKED_WORDS]
            pairs = [(x, it) for it in words for x in (it, *it.variants, *(partial * [*it.parts]))]
            self._marks[key] = [x for x, _ in pairs], [x for _, x in pairs]
        return self._marks[key]

    def _is_named_in_full(self, topic: Topic) -> bool:
        """Tell "mobile phones" for Mobile phone from "Blair" for Blair County."""
        if topic.term not in self._in_full:
            name = self._names.describe(topic.scheme, topic.id, topic.lang)[1]
            terms = terms_for(analysis_of(topic.lang))
            typed = set(terms.of_words(topic.words).split())
            self._in_full[topic.term] = typed.issuperset(terms.of_text(name).split())
        return self._in_full[topic.term]

    def _labels(self, topics: list[Topic]) -> list[str]:
        if not topics:
            return []
        lang = self._request.reader_lang
        labels = (self._names.describe(x.scheme, x.id, lang or x.lang)[1] for x in topics)
        return list(dict.fromkeys(labels))[:MAX_TOLD]

    def _add_snippet(
        self,
        hit: Hit,
        record: Record,
        words: list[Word],
        topics: list[Topic],
        thorough: bool,
        place: Place,
    ) -> list[int]:
        """Tell which words the text holds. If it has none, show its own names for the topics."""
        landmarks, analysis = record["landmarks"], analysis_of(hit.lang)
        text = text_of(record) or landmarks.get("opening", "")
        skip, contents = _opening_title(text, hit.title), landmarks.get("contents")
        haystack = Haystack(_blanked(text, *contents) if contents and words else text, analysis)
        shown = best_snippet(haystack, words, skip, thorough)
        if haystack.text is not text and not shown.found:
            haystack = Haystack(text, analysis)
            shown = best_snippet(haystack, words, skip, thorough)
        found = shown.found
        if topics and not found:
            shown = best_snippet(haystack, self._synonyms(topics[:3], hit.lang), skip, thorough)
        if place.close_at and not shown.highlights:
            shown = best_snippet(haystack, [], max(skip, place.close_at), thorough)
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
        return [word for name in names if (word := Word.of(name, analysis_of(lang))).terms]


def _told(reasons: Reasons) -> list[Reason]:
    return [Reason(kind, list(dict.fromkeys(values))) for kind, values in reasons.items() if values]


def _blanked(text: str, start: int, end: int) -> str:
    """A table of contents holds many of a query's words, and says nothing with them."""
    return text[:start] + "\n" * (end - start) + text[end:]


def _opening_title(text: str, title: str) -> int:
    """Give the length of a first block that only repeats the title."""
    opening = f"{title}\n\n"
    return len(opening) if text.startswith(opening) else 0
