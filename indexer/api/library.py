"""A collection of documents, and everything that can be done with it."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, Self

from indexer.api.context import Context
from indexer.api.correcting import Correcting
from indexer.api.editing import Editing
from indexer.api.indexing import Indexing
from indexer.api.previews import Previews
from indexer.api.search import Searching
from indexer.api.transfer import Transfer
from indexer.api.workspace import DEFAULT_COLLECTION, StrPath, Workspace
from indexer.labels.scheme import Scheme
from indexer.labels.schemes import Schemes
from indexer.store.collection import stored_profiles
from indexer.store.entry import Entry
from indexer.store.steps import Step
from indexer.subjects.step import LearningStep

if TYPE_CHECKING:
    from indexer.api.lexicons import Lexicons
    from indexer.api.projects import Projects
    from indexer.api.review import Review
    from indexer.api.shelves import Shelves
    from indexer.store.status import Status


class Library:
    """Threads may share one, while other processes write to the same collection.

    Most calls are those of its parts, where they are described.
    """

    def __init__(self, context: Context) -> None:
        self._context = context
        self.workspace, self.collection = context.workspace, context.collection
        self.wikis = context.wikis

        self._learning = LearningStep(
            self.collection, lambda: context.workspace.usable_vocabularies(context.collection)
        )
        indexing = Indexing(context, self._steps)
        self.index, self.sync = indexing.index, indexing.sync
        self.watch, self.harvest = indexing.watch, indexing.harvest

        previews = Previews(context)
        self.tag, self.preview, self.explain = previews.tag, previews.preview, previews.explain

        self._searching = searching = Searching(
            context, previews.to_compare, lambda: self.shelves.names()
        )
        self.search, self.facets = searching.search, searching.facets
        self.complete = searching.complete
        self.similar, self.similar_to_text = searching.similar, searching.similar_to_text

        self._editing = editing = Editing(context, self._steps)
        self.add_text, self.add_file = editing.add_text, editing.add_file
        self.read_text, self.read_file = editing.read_text, editing.read_file
        self.remove, self.restore, self.resolve = editing.remove, editing.restore, editing.resolve
        self.copies_of, self.withdrawn = editing.copies_of, editing.withdrawn
        self.open_original = editing.open_original

        correcting = Correcting(context, self._steps)
        self.correct, self.suggest_labels = correcting.correct, correcting.suggest_labels

        transfer = Transfer(context, self._steps, searching.full_matches)
        self.export, self.import_file = transfer.export, transfer.import_file

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._editing.close()
        self.workspace.close()

    def status(self) -> "Status":
        from indexer.store.status import status_of

        return status_of(self.collection)

    def schemes(self) -> Schemes:
        """Give the kinds of label that the collection has."""
        return self.collection.schemes()

    def get(self, id: str, text: bool = True) -> Entry:
        """Give a document: its labels after corrections are in `.meaning`."""
        return self.collection.entry(id, light=not text)

    def documents(self, text: bool = False) -> Iterator[Entry]:
        """Stream every document, in the order of the ids."""
        self.collection.require()
        return self.collection.scan(light=not text)

    def drop(self) -> None:
        """Delete the collection for good, with its corrections and uploads. Files are untouched."""
        self.collection.drop()
        self._learning.finish()

    @cached_property
    def review(self) -> "Review":
        from indexer.api.review import Review

        return Review(self._context, self._steps, self._searching.full_matches)

    @cached_property
    def shelves(self) -> "Shelves":
        from indexer.api.shelves import Shelves

        return Shelves(self._context)

    @cached_property
    def lexicons(self) -> "Lexicons":
        from indexer.api.lexicons import Lexicons

        return Lexicons(self._context)

    @cached_property
    def projects(self) -> "Projects":
        from indexer.api.projects import Projects

        return Projects(self._context)

    def _steps(self) -> Sequence[Step]:
        return [self.shelves.step(), self.lexicons.step(), self._learning]


def open_library(
    name: str = DEFAULT_COLLECTION,
    *,
    wikis: StrPath | Sequence[StrPath] | None = None,
    url: str | None = None,
    home: StrPath | None = None,
    jobs: int | None = None,
    progress: bool = False,
    schemes: Sequence[Scheme] = (),
) -> Library:
    """Open a collection. The first `index`, `add_text`, `add_file` or `import_file` makes it.

    `wikis`, `url` and `jobs` are as the command line's options; `home` replaces INDEXER_HOME.
    `schemes` are further kinds of label, of the program's own.
    """
    return Library(Context(Workspace(home, url, schemes), name, wikis, jobs, progress))


def list_collections(url: str | None = None, home: StrPath | None = None) -> list[dict[str, Any]]:
    """Give the `name`, `documents`, `wikis` and `roots` of each collection in an engine.

    One in another release's format is left as it is, and its `documents` are None.
    """
    with Workspace(home, url) as workspace:
        return [
            {
                "name": name,
                "documents": workspace.collection(name).count() if is_current else None,
                "wikis": {lang: wiki.name for lang, wiki in profile.wikis.items()},
                "roots": {root_name: root.path for root_name, root in profile.roots.items()},
            }
            for name, profile, is_current in stored_profiles(workspace.engine)
        ]
