"""Between what a reader types or sees and the ids of labels."""

from functools import lru_cache

from indexer.labels.schemes import Schemes
from indexer.store.search_fields import PATH_SEPARATOR

_CACHED = 20_000


class Names:
    """Remembers what the schemes answer. Threads may share it."""

    def __init__(self, schemes: Schemes) -> None:
        self.schemes = schemes
        self.ids = lru_cache(_CACHED)(self._ids)
        self.describe = lru_cache(_CACHED)(self._describe)

    def steps(self, scheme: str, value: str) -> list[str]:
        """Split a path such as "Technology > Information". A label's own name may hold a ">"."""
        steps, tree = value.split(PATH_SEPARATOR), self.schemes[scheme]
        return steps if tree.has_tree and steps[1:] and tree.ids(steps[0]) else [value]

    def label(self, scheme: str, value: str, lang: str | None) -> str:
        """Name a filter's value, which may be a path, in the reader's language."""
        ids = (self.ids(scheme, step)[0] for step in self.steps(scheme, value))
        return PATH_SEPARATOR.join(self.describe(scheme, id, lang)[1] for id in ids)

    def _ids(self, scheme: str, name: str) -> tuple[str, ...]:
        """Give what a filter's value stands for: an id, or a name or synonym in any language."""
        return self.schemes[scheme].ids(name) or (self.schemes[scheme].plain_id(name),)

    def _describe(self, scheme: str, id: str, lang: str | None) -> tuple[str, str]:
        """Give an id's filter value and its name. The value is the name, if that is clear."""
        name = self.schemes[scheme].name_of(id, lang)
        is_clear = self.ids(scheme, name) == (id,) and len(self.steps(scheme, name)) == 1
        return (name if is_clear else id), name
