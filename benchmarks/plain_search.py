"""The engine's own keyword search with facets and snippets, with none of our code in between."""

import tempfile
from collections import Counter
from collections.abc import Callable

import tantivy

from indexer.api.library import Library
from indexer.engine.queries import Record
from indexer.engine.server.engine import ServerEngine
from indexer.language.stopwords import stop_words
from indexer.store.records import text_of, to_record

PlainSearch = Callable[[str], list[Record]]
# The fields behind the facets that a search gives by default.
FACETS = (
    *("category_level_1", "tags", "articles", "lang", "format"),
    *("authors", "year", "shelf", "theme", "columns"),
)
AGGREGATIONS = {name: {"terms": {"field": name, "size": 10}} for name in FACETS}
SNIPPET = 220
LANGUAGES = {"en": "english", "de": "german"}


def plain_search(library: Library) -> PlainSearch:
    engine = library.collection.engine
    return _on_server(library, engine) if isinstance(engine, ServerEngine) else _embedded(library)


def _on_server(library: Library, engine: ServerEngine) -> PlainSearch:
    target = f"/{engine.prefix}documents-{library.collection.name}/_search"
    texts = [f"text_{lang}" for lang in LANGUAGES]
    fragment = {"fragment_size": SNIPPET, "number_of_fragments": 1}
    highlight = {"fields": dict.fromkeys(texts, fragment)}
    fields = [*(f"title.{lang}" for lang in LANGUAGES), *texts]
    common = {"aggs": AGGREGATIONS, "highlight": highlight, "track_total_hits": True}

    def search(text: str) -> list[Record]:
        words = {"query": text, "fields": fields, "type": "most_fields"}
        body = {"query": {"multi_match": words}, "_source": ["id", "title"], **common}
        answer = engine.connection.request("POST", target, body).body
        return [hit["_source"] for hit in answer["hits"]["hits"]]

    return search


def _analyzer(lang: str) -> tantivy.TextAnalyzer:
    builder, filters = tantivy.TextAnalyzerBuilder(tantivy.Tokenizer.simple()), tantivy.Filter
    stop, stemmer = (
        filters.custom_stopword(sorted(stop_words(lang))),
        filters.stemmer(LANGUAGES[lang]),
    )
    return builder.filter(filters.lowercase()).filter(stop).filter(stemmer).build()


def _embedded(library: Library) -> PlainSearch:
    """Copy the collection into a tantivy index that does its own analysis.

    Title and text are one field, as in textbook BM25. The index has one segment, so that the
    facet counts are exact. It is stemmed as German if a third of the documents are.
    """
    german = library.search(lang="de", limit=0).total * 3 > library.search(limit=0).total
    builder = tantivy.SchemaBuilder()
    builder.add_text_field("id", stored=True, tokenizer_name="raw")
    builder.add_text_field("text", stored=True, tokenizer_name="stemmed")
    for name in FACETS:
        builder.add_text_field(name, fast=True, tokenizer_name="raw")
    schema, folder = builder.build(), tempfile.TemporaryDirectory()
    index = tantivy.Index(schema, folder.name)
    analyzer = _analyzer("de" if german else "en")
    index.register_tokenizer("stemmed", analyzer)
    with index.writer(num_threads=1) as writer:
        for record in map(to_record, library.collection.scan()):  # with the fields for Kibana
            fields = {name: record[name] for name in ("id", *FACETS) if name in record}
            if "year" in fields:
                fields["year"] = str(fields["year"])
            text = f"{record['title']}\n{text_of(record)}"
            writer.add_document(tantivy.Document(text=text, **fields))
    index.reload()
    searcher = index.searcher()

    def search(text: str, _keep: object = folder) -> list[Record]:
        # Not the query parser: it drops a repeated word, and so a long question's emphasis.
        make = tantivy.Query
        query = make.boolean_query(
            [
                (tantivy.Occur.Should, make.boost_query(make.term_query(schema, "text", x), count))
                for x, count in Counter(analyzer.analyze(text)).items()
            ]
        )
        hits = searcher.search(query, 10).hits
        searcher.aggregate(query, AGGREGATIONS)
        snippets = tantivy.SnippetGenerator.create(searcher, query, schema, "text")
        snippets.set_max_num_chars(SNIPPET)
        documents = (searcher.doc(address) for _, address in hits)
        return [
            {"id": x.get_first("id"), "snippet": snippets.snippet_from_doc(x).to_html()}
            for x in documents
        ]

    return search
