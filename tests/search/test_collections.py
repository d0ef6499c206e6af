"""Searches that need a collection of their own."""

import json

from indexer.language.search_stems import STEMMED_LANGUAGES
from tests.subjects.support import load_example


def test_a_long_query_in_a_collection_of_every_language(any_library, tmp_path):
    rows = ({"id": x, "lang": x, "text": "Kiwi w1x"} for x in STEMMED_LANGUAGES)
    (path := tmp_path / "all.jsonl").write_text("\n".join(map(json.dumps, rows)))
    any_library.index(path)
    query = "w1x " * 5 + " ".join(f"w{n}x" for n in range(100))
    assert any_library.search(query).total == len(STEMMED_LANGUAGES)


def test_a_subject_is_found_by_any_of_its_labels(library, tmp_path):
    load_example()
    (path := tmp_path / "records.csv").write_text("id,title,subjects\nr1,On the hill,Wind power\n")
    library.index(path, vocabs="topics")
    for query in ("Windkraft", "hill Windkraft", "subject:Windkraft", 'subject:"wind power"'):
        for full_text in (True, False):
            result = library.search(query, full_text=full_text)
            assert result.total == 1 and "concept" in [x.kind for x in result.hits[0].why]
    assert library.search("title:Windkraft").total == 0
