"""The names that no further scheme may have."""

# A scheme's name is also a facet, a filter among the search's options, a parameter of the pages
# and a column of the exports.
RESERVED_NAMES = frozenset(
    {
        *("tag", "article", "category", "theme", "tags", "articles", "categories", "themes"),
        *("subject", "shelf", "author", "year", "lang", "format", "column"),
        *("q", "text", "page", "limit", "offset", "filters", "facets", "facet_size"),
        *("reader_lang", "operators", "full_text", "query", "sort"),
        *("id", "title", "authors", "record_id", "url", "file"),
    }
)
