"""Each vocabulary, and each scheme with a closed list of labels, as a project of Annif's API.

They need no collection.
"""

import logging
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from typing import NamedTuple
from urllib.parse import quote

from indexer.api.context import Context
from indexer.documents.plain import parse_text
from indexer.documents.tree import Document
from indexer.errors import IndexerError, NotFoundError, UsageError
from indexer.labels.label import Label
from indexer.labels.scheme import Scheme
from indexer.language.keys import word_key
from indexer.store.effective_labels import lowered
from indexer.store.lowering import current_tallies, factors_of
from indexer.store.profile import Profile, WikiVersion
from indexer.subjects.scheme import VocabularyScheme
from indexer.wiki.installed import Version

_MAX_SUBJECTS = 100
_LEARNED = "annif"  # the source of what `learn` was given
_DETECTED_CHARACTERS = 5000
_log = logging.getLogger("indexer")


@dataclass(slots=True)
class Backend:
    backend_id: str


@dataclass(slots=True)
class ProjectVocabulary:
    vocab_id: str
    languages: list[str]
    size: int
    loaded: bool


@dataclass(slots=True)
class Project:
    project_id: str
    name: str
    language: str
    backend: Backend
    vocab: ProjectVocabulary
    vocab_language: str
    is_trained: bool
    modification_time: str | None


@dataclass(slots=True)
class ScoredSubject:
    uri: str
    label: str
    notation: str | None
    score: float


@dataclass(slots=True)
class ScoredLanguage:
    language: str | None  # None stands for the words that no candidate has
    score: float


class Submitted(NamedTuple):
    text: str
    title: str = ""
    subjects: Sequence[str] = ()  # URIs


class _Offer(NamedTuple):
    project: Project
    scheme: Scheme
    profile: Profile  # how its texts are tagged


class Projects:
    """Threads may share it. It sees a knowledge base or vocabulary as soon as that is there."""

    def __init__(self, context: Context) -> None:
        self._context = context

    def all(self) -> list[Project]:
        return [offer.project for offer in self._offers()]

    def get(self, id: str) -> Project:
        return self._find(id).project

    def vocabularies(self) -> list[ProjectVocabulary]:
        return [offer.project.vocab for offer in self._offers()]

    def suggest(
        self, id: str, texts: Sequence[str | Submitted], lang: str | None = None
    ) -> list[list[ScoredSubject]]:
        """The labels are in `lang`, by default the project's. The client sets the cut."""
        project, scheme, profile = self._find(id)
        if lang and lang not in project.vocab.languages:
            known = ", ".join(f'"{it}"' for it in project.vocab.languages)
            raise UsageError(f'The project "{id}" has its labels in {known} alone.')
        documents = list(map(_document, texts))
        if isinstance(scheme, VocabularyScheme):
            blocked = {it for name in profile.settings.blocked_subjects for it in scheme.ids(name)}
            found = scheme.suggest(documents, _MAX_SUBJECTS, lang or project.language)
            return [_scored(id, [x for x in labels if x.id not in blocked]) for labels in found]
        # Like Annif, take every text to be in the project's language.
        documents = [replace(document, lang=project.language) for document in documents]
        collection = self._context.collection
        tallies = current_tallies(collection, collection.schemes(profile))
        ranked = (
            lowered(tagging.labels(), factors_of(tagging.labels, tallies))
            for tagging in self._context.tag_many(documents, profile)
        )
        return [_scored(id, [x for x in labels if x.scheme == scheme.name]) for labels in ranked]

    def learn(self, id: str, documents: Sequence[Submitted]) -> bool:
        """Let these subjects count for similar texts. Give False if the project cannot learn.

        A text that is sent again replaces what it taught. Unknown URIs are passed over.
        """
        from indexer.subjects.feedback import Decided, rows_for

        if not isinstance(scheme := self._find(id).scheme, VocabularyScheme):
            return False
        decided = []
        for it in documents:
            concepts = sorted({x for uri in it.subjects if (x := scheme.concept(uri)) is not None})
            key, text = word_key(f"{it.title}\n{it.text}"), scheme.suggester.text(_document(it))
            decided.append(Decided(f"learned {key:016x}", 1, text, concepts, (), True))
        rows = rows_for(scheme.vocabulary, _LEARNED, decided)
        scheme.suggester.decisions.change(_LEARNED, learn=rows)
        return True

    def detect_language(self, text: str, languages: Sequence[str]) -> list[ScoredLanguage]:
        """Give each candidate's share of the text's words, the largest first."""
        from simplemma import LanguageDetector

        try:
            detector = LanguageDetector(tuple(dict.fromkeys(languages)))
            shares = detector.proportion_in_each_language(text[:_DETECTED_CHARACTERS])
        except ValueError:
            raise UsageError("One of the candidate languages is not supported.") from None
        scored = (ScoredLanguage(None if it == "unk" else it, x) for it, x in shares.items())
        return sorted(scored, key=lambda it: -it.score)

    def _find(self, id: str) -> _Offer:
        for offer in self._offers():
            if offer.project.project_id == id:
                return offer
        raise NotFoundError(f"Project '{id}' not found. /v1/projects lists them.")

    def _offers(self) -> Iterator[_Offer]:
        """The collection's settings hold, blocked labels too."""
        collection = self._context.collection
        own = collection.profile()
        settings = replace(own.settings, max_articles=_MAX_SUBJECTS, max_categories=_MAX_SUBJECTS)
        bare = replace(own, wikis={}, settings=settings, vocabs={})
        workspace, programs_own = self._context.workspace, collection.schemes(bare)
        for scheme in programs_own.others:
            for lang in scheme.languages[:1]:
                yield from _offered(scheme.name, scheme, lang, bare, None)
        for it in workspace.usable_vocabularies():
            if it.name not in programs_own:
                changed = workspace.vocabularies.changed_at(it.name)
                yield from _offered(it.name, it, it.languages[0], bare, changed)
        for version in workspace.installed.versions():
            try:
                yield from self._of_wiki(version, bare) if version.is_current else ()
            except IndexerError as error:  # one damaged knowledge base must not hide the others
                _log.warning("%s", error)

    def _of_wiki(self, version: Version, bare: Profile) -> Iterator[_Offer]:
        wiki, collection = WikiVersion(version.name, version.content_hash), self._context.collection
        lang = collection.open_wiki(wiki).lang
        profile = replace(bare, wikis={lang: wiki})
        schemes, built = collection.schemes(profile), version.path.stat().st_mtime
        for scheme in sorted(set(schemes) - set(schemes.others), key=lambda it: it.name):
            yield from _offered(f"{wiki.name}-{scheme.list_name}", scheme, lang, profile, built)


def _offered(
    id: str, scheme: Scheme, lang: str, profile: Profile, changed: float | None
) -> Iterator[_Offer]:
    if (size := scheme.size(lang)) is not None:
        name = ": ".join(id.rsplit("-", 1)) if profile.wikis else scheme.wording.plural
        time = changed and datetime.fromtimestamp(changed, UTC).isoformat("T", "seconds")
        vocabulary = ProjectVocabulary(id, list(scheme.languages), size, True)
        project = Project(
            id, name, lang, Backend("topic-indexer"), vocabulary, lang, True, time or None
        )
        yield _Offer(project, scheme, profile)


def _document(given: str | Submitted) -> Document:
    return parse_text(given) if isinstance(given, str) else parse_text(given.text, given.title)


def _scored(project: str, labels: list[Label]) -> list[ScoredSubject]:
    return [
        ScoredSubject(x.uri or _urn(project, x.name), x.name, x.notation, x.probability)
        for x in labels[:_MAX_SUBJECTS]
    ]


def _urn(project: str, title: str) -> str:
    """Clients tell subjects apart by their URIs, and a wiki may have no address."""
    return f"urn:topic-indexer:{project}:{quote(title.replace(' ', '_'))}"
