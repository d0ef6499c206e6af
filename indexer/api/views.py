"""Documents and tables in the forms that the command line and the web application show or read."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice

from indexer.documents.rendering import as_json as as_json
from indexer.documents.rendering import as_text as as_text
from indexer.documents.tables import column_name as column_name
from indexer.documents.tables import read_table as read_table
from indexer.documents.tree import Document


def cesdoc_file(documents: Iterator[Document]) -> Iterable[str]:
    """Give the lines of one XML file: a `cesDoc`, or a `cesCorpus` of several."""
    from indexer.documents.cesdoc import DECLARATION, cesdoc_lines

    if not (first := list(islice(documents, 2))):
        return ()
    lines = chain.from_iterable(map(cesdoc_lines, chain(first, documents)))
    return chain(
        [DECLARATION], chain(["<cesCorpus>"], lines, ["</cesCorpus>"]) if first[1:] else lines
    )
