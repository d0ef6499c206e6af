"""Each scheme with a closed list of labels as a project of Annif's API. They need no collection."""

import logging
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from typing import NamedTuple
from urllib.parse import quote

from indexer.api.context import Context
from indexer.documents.plain import parse_text
from indexer.errors import IndexerError, NotFoundError
from indexer.labels.scheme import Scheme
from indexer.store.profile import Profile, WikiVersion
from indexer.wiki.installed import Version

_MAX_SUBJECTS = 100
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


class _Offer(NamedTuple):
    project: Project
    scheme: Scheme
    profile: Profile  # how its texts are tagged


class Projects:
    """Threads may share it. It sees a knowledge base as soon as that is built."""

    def __init__(self, context: Context) -> None:
        self._context = context

    def all(self) -> list[Project]:
        return [offer.project for offer in self._offers()]

    def get(self, id: str) -> Project:
        return self._find(id).project

    def suggest(self, id: str, texts: list[str]) -> list[list[ScoredSubject]]:
        """Like Annif, take every text to be in the project's language. The client sets the cut."""
        project, scheme, profile = self._find(id)
        documents = [replace(parse_text(text), lang=project.language) for text in texts]
        return [
            [
                ScoredSubject(x.uri or _urn(id, x.name), x.name, x.notation, x.probability)
                for x in tagging.labels()
                if x.scheme == scheme.name
            ][:_MAX_SUBJECTS]
            for tagging in self._context.tag_many(documents, profile)
        ]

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
        bare = replace(own, wikis={}, settings=settings)
        for scheme in collection.schemes(bare).others:
            for lang in scheme.languages[:1]:
                yield from _offered(scheme.name, scheme, lang, bare, None)
        for version in self._context.workspace.installed.versions():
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


def _urn(project: str, title: str) -> str:
    """Clients tell subjects apart by their URIs, and a wiki may have no address."""
    return f"urn:topic-indexer:{project}:{quote(title.replace(' ', '_'))}"
