"""Loading, listing and removing vocabularies, and finding their gaps."""

from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

from indexer.api.workspace import DEFAULT_COLLECTION, StrPath, Workspace, checked_scheme_name
from indexer.errors import UsageError
from indexer.memory import gc_paused
from indexer.subjects.installed import Manifest, Training, Vocabularies
from indexer.subjects.vocabulary import Edition

_TAGS_LOOKED_AT = 1000


@dataclass(frozen=True, slots=True)
class VocabularyInfo:
    name: str
    edition: Edition
    training: Training | None
    folder: Path

    def to_json(self) -> dict[str, Any]:
        facts = {"name": self.name, **asdict(self.edition), "folder": str(self.folder)}
        del facts["name_languages"]
        return facts | {"training": self.training and asdict(self.training)}


@dataclass(frozen=True, slots=True)
class Gap:
    tag: str
    documents: int


def _info(installed: Vocabularies, name: str) -> VocabularyInfo:
    manifest = installed.require(name)
    return VocabularyInfo(name, manifest.edition, manifest.training, installed.folder / name)


def load_vocabulary(
    path: StrPath,
    name: str,
    *,
    lang: str | None = None,
    code: str | None = None,
    home: StrPath | None = None,
) -> VocabularyInfo:
    """Load a vocabulary, or a newer edition of one, which keeps what was learned.

    `lang` is for labels that state no language, and `code` for MARC's $2.
    """
    from indexer.api.wikis import default_wikis
    from indexer.documents.metadata import language_code
    from indexer.subjects import editions
    from indexer.subjects.files import read_concepts
    from indexer.subjects.name_index import put_name_index
    from indexer.subjects.wikipedia import tie_to_articles

    checked_scheme_name(name)
    if lang and not language_code(lang):
        raise UsageError(f'"{lang}" is not a language\'s code, such as en or de.')
    workspace = Workspace(home)
    installed = workspace.vocabularies
    with installed.locked(name), gc_paused():
        concepts, before = read_concepts(Path(path)), installed.find(name)
        earlier = workspace.vocabulary(name).vocabulary if before else None
        try:
            main = editions.settle_languages(
                concepts, lang and language_code(lang), earlier.lang if earlier else None
            )
        except UsageError as error:
            raise UsageError(f"{path}: {error}") from None
        tie_to_articles(concepts, default_wikis(workspace.home))
        if earlier:
            if all(earlier.by_uri(concept.uri) is None for concept in concepts):
                raise UsageError(
                    f'{path} has no concept in common with "{name}". Give it another --name, or '
                    f"first run `indexer vocab remove {name}`."
                )
            concepts, code = editions.following(earlier, concepts), code or earlier.edition.code
        vocabulary = editions.build_vocabulary(name, concepts, main, code)
        del concepts  # they take more memory than all the tables
        put_name_index(vocabulary)
        folder = installed.write_part(name, "edition", vocabulary.tables)
        manifest = Manifest(vocabulary.edition, folder)
        if before:
            manifest = replace(manifest, training=before.training, model_folder=before.model_folder)
        installed.commit(name, manifest)
    return _info(installed, name)


def list_vocabularies(home: StrPath | None = None) -> list[VocabularyInfo]:
    installed = Workspace(home).vocabularies
    return [_info(installed, name) for name in installed.names()]


def remove_vocabulary(name: str, home: StrPath | None = None) -> None:
    """Delete it with its model. Collections keep their labels and corrections."""
    Workspace(home).vocabularies.remove(name)


def vocabulary_gaps(
    name: str,
    collection: str = DEFAULT_COLLECTION,
    *,
    limit: int = 50,
    url: str | None = None,
    home: StrPath | None = None,
) -> list[Gap]:
    """Give the collection's commonest tags that match no concept."""
    from indexer.api.library import open_library
    from indexer.subjects.gaps import lacks

    with open_library(collection, url=url, home=home) as library:
        vocabulary = library.workspace.vocabulary(name).vocabulary
        found = library.search(limit=0, facets=["tag", "lang"], facet_size=_TAGS_LOOKED_AT).facets
    languages = [it.value for it in found["lang"]]
    missing = lacks(vocabulary, [tag.label for tag in found["tag"]], languages)
    pairs = zip(found["tag"], missing, strict=True)
    return [Gap(tag.label, tag.count) for tag, is_missing in pairs if is_missing][:limit]
