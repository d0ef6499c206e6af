"""The catalogues that describe a run's files."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from indexer.documents.catalogue import Catalogue
from indexer.documents.options import ReadOptions
from indexer.documents.tables import Row
from indexer.errors import DocumentError, IndexerError
from indexer.sources.protocol import Note
from indexer.sources.roots import Roots
from indexer.sources.scopes import Scope, id_and_above
from indexer.store.ledger import Problem
from indexer.store.profile import CatalogueFile, Profile

_EXAMPLES = 3


class Catalogues:
    """Reads them at once, so that a run which lacks one stops before it writes."""

    def __init__(self, profile: Profile, scopes: Sequence[Scope]) -> None:
        self._roots = Roots(profile.roots)
        self._scope_ids = {id for scope in scopes for id in scope.ids}
        around = {above for id in self._scope_ids for above in id_and_above(id)}
        self._loaded: dict[str, Catalogue] = {}
        self._by_id: dict[str, Catalogue] = {}
        for id, file in profile.catalogues.items():
            if id in around or self._is_covered(id):
                if repr(file) not in self._loaded:
                    self._loaded[repr(file)] = _load(file)
                self._by_id[id] = self._loaded[repr(file)]

    def _is_covered(self, id: str) -> bool:
        return not self._scope_ids.isdisjoint(id_and_above(id))

    def describe(self, file: str, path: str) -> tuple[Catalogue, Row | None] | None:
        """Give the innermost catalogue that was given for the file, and its row there."""
        if not self._by_id:
            return None
        for id in id_and_above(file):
            if catalogue := self._by_id.get(id):
                folder = Path(path).parent if id == file else self._roots.locate(id)
                return catalogue, catalogue.row_for(Path(path), folder)
        return None

    def findings(self) -> Iterator[Problem | Note]:
        """Give the rows that are damaged or match no file, once all files have been described."""
        for catalogue in self._loaded.values():
            yield from (Problem(str(catalogue.path), f.reason) for f in catalogue.failures)
            ids = [id for id, its in self._by_id.items() if its is catalogue]
            if all(map(self._is_covered, ids)) and (unmatched := catalogue.unmatched()):
                examples = "; ".join(failure.reason for failure in unmatched[:_EXAMPLES])
                yield Note(
                    f"Rows of {catalogue.path} that match no file: {len(unmatched):,} ({examples})."
                )


def _load(file: CatalogueFile) -> Catalogue:
    try:
        return Catalogue(Path(file.path), ReadOptions.from_json(file.options))
    except (DocumentError, OSError) as error:
        raise IndexerError(
            f"The catalogue cannot be read, so nothing was changed: {error}. Name another with "
            "--metadata, or do without it with --forget-metadata."
        ) from None
