"""All the schemes of one collection."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from indexer.errors import UsageError
from indexer.labels.label import Label
from indexer.labels.scheme import Scheme
from indexer.labels.tags import TagScheme
from indexer.labels.wikipedia import ArticleScheme, CategoryScheme, WikiSet


class Schemes:
    """Tags, categories and articles, then the `others`, in the order in which they are shown."""

    def __init__(
        self, wikis: WikiSet, others: Iterable[Scheme] = (), blocked: Sequence[str] = ()
    ) -> None:
        """`blocked` are the categories through which no path may lead."""
        self.wikis = wikis
        self.articles = ArticleScheme(wikis)
        self.categories = CategoryScheme(wikis, tuple(blocked))
        self.others = list(others)
        every = (TagScheme(), self.categories, self.articles, *self.others)
        self._by_name = {scheme.name: scheme for scheme in every}

    def __iter__(self) -> Iterator[Scheme]:
        return iter(self._by_name.values())

    def __contains__(self, name: object) -> bool:
        return name in self._by_name

    def __getitem__(self, name: str) -> Scheme:
        """Give the scheme of a stored label, even if that scheme is no longer at hand."""
        return self._by_name.get(name) or Scheme(name)

    def require(self, name: str) -> Scheme:
        """Give the scheme that a user has named. Raises UsageError."""
        if name not in self._by_name:
            known = ", ".join(self._by_name)
            raise UsageError(f'There is no kind of label "{name}". The kinds are: {known}.')
        return self._by_name[name]

    def in_review_order(self) -> list[Scheme]:
        """Give a library's own vocabularies first."""
        return list(dict.fromkeys([*(it for it in self.others if it.is_controlled), *self]))

    def cut(self, labels: Iterable[Label], min_weight: float | None = None) -> list[Label]:
        """Keep the labels that are shown: by each scheme's own cut, or by `min_weight` for all."""
        if min_weight is not None:
            return [label for label in labels if label.probability >= min_weight]
        shown, counts = [], Counter[str]()
        for label in labels:
            scheme = self[label.scheme]
            counts[label.scheme] += 1
            if label.probability >= scheme.cut or counts[label.scheme] <= scheme.least_shown:
                shown.append(label)
        return shown
