"""A built knowledge base. It opens at once, and a process shares one instance of it."""

from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from threading import Lock
from weakref import WeakValueDictionary

from indexer.wiki.categories.graph import CategoryGraph
from indexer.wiki.concepts import ConceptTables
from indexer.wiki.manifest import MANIFEST


class KnowledgeBase(ConceptTables):
    """The concepts, and the categories that hold them."""

    def __reduce__(self) -> tuple[Callable[[Path], "KnowledgeBase"], tuple[Path]]:
        """Send a worker the path, not copies of the arrays."""
        return open_knowledge_base, (self.path,)

    @cached_property
    def categories(self) -> CategoryGraph:
        return CategoryGraph(self.path)


_in_use: WeakValueDictionary[tuple[Path, int, int], KnowledgeBase] = WeakValueDictionary()
_opening = Lock()


def open_knowledge_base(path: Path) -> KnowledgeBase:
    """Give the instance that this process already uses, unless the folder was built anew since."""
    fresh = KnowledgeBase(path)
    written = (path / MANIFEST).stat()
    with _opening:
        return _in_use.setdefault((path, written.st_ino, written.st_mtime_ns), fresh)
