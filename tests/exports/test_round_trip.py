import csv
import io
import json
from dataclasses import replace
from datetime import datetime

import pymarc
import pytest

from indexer.api import build_wiki, open_library
from indexer.documents.bibliographic.marc import MarcRecord
from indexer.documents.tree import Document
from indexer.errors import IncompleteExportError, UsageError
from indexer.exports.marc import non_filing
from indexer.exports.marc_headings import Headings
from indexer.labels.label import Label
from indexer.labels.scheme import Scheme
from indexer.labels.schemes import Schemes
from indexer.labels.wikipedia import ArticleScheme, WikiSet
from indexer.search.request import SearchRequest
from indexer.store.effective_labels import EffectiveLabels
from indexer.store.entry import Entry
from indexer.tagging.result import Tagging
from indexer.web.public import public_entry
from indexer.wiki.knowledge_base import KnowledgeBase
from tests.documents.catalogues import as_xml, lines, record
from tests.needs import EXAMPLES
from tests.store.support import JAZZ, write

FIELDS = [
    "001 b1",
    "245 10$aListening & playing /$cIda Köhler.",
    f"520   $a{JAZZ}",
    "650  0$aJazz.",
    "650  7$81\\p$aMusik$2gnd",
    "700 1 $aFenn, Oda.",
    "883 0 $81\\p$aanother program",
    "952   $822801338000206441$xpaid 40 euros",
]


def exported(library, format, **options):
    library.export(out := io.BytesIO(), format, **options)
    return out.getvalue()


def marc_lines(library, format="marc", **options):
    data = io.BytesIO(exported(library, format, **options))
    [made] = pymarc.MARCReader(data) if format == "marc" else pymarc.parse_xml_to_array(data, True)
    return lines(made)


@pytest.fixture
def catalogue(tmp_path):
    (path := tmp_path / "catalogue.mrc").write_bytes(record(*FIELDS).as_marc())
    return path


def test_a_record_comes_back_whole_with_its_new_subjects(any_library, catalogue):
    any_library.index(catalogue)
    fields = marc_lines(any_library)
    assert fields == marc_lines(any_library, "marcxml")
    assert [field for field in fields if field in FIELDS] == FIELDS
    new = [field for field in fields if field not in FIELDS]
    headings, provenance = new[: len(new) // 2], new[len(new) // 2 :]
    assert headings and fields.index(headings[0]) == 5
    links = [f"8{number}\\p" for number in range(2, len(headings) + 2)]
    assert [it.split("$")[1] for it in headings] == [it.split("$")[1] for it in provenance] == links
    names = [it.split("$")[2].lower() for it in headings]
    assert len({"ajazz", *names}) == len(names) + 1
    weights = [b.split("$")[3] for a, b in zip(headings, provenance, strict=True) if a < "653"]
    assert weights == sorted(weights, reverse=True)


def test_a_second_round_trip_replaces_only_our_suggestions(library, catalogue):
    library.index(catalogue)
    library.correct("b1", add="article:Telescope")
    first = marc_lines(library)
    catalogue.write_bytes(exported(library, "marc"))
    library.index(catalogue)
    subjects = library.get("b1").document.subjects
    assert [subject.label for subject in subjects] == ["Jazz", "Musik", "Telescope"]
    assert marc_lines(library) == first
    [added] = [field for field in marc_lines(library, schemes="theme") if field not in FIELDS]
    assert added.startswith("650  7$aTelescope$2wikipedia/en")


def test_the_original_survives_a_backup_and_is_not_public(library, catalogue, tmp_path):
    library.index(catalogue)
    library.export(tmp_path / "backup.jsonl")
    with open_library("copy", jobs=1) as copy:
        copy.import_file(tmp_path / "backup.jsonl")
        assert marc_lines(copy) == marc_lines(library)
    entry = library.collection.entry("b1")
    assert "paid" in entry.document.marc
    light = library.collection.entry("b1", light=True)
    for shown in (public_entry(entry, True, ()).to_json(), light.to_json(), entry.describe()):
        assert "paid" not in str(shown)


def test_a_record_too_long_for_binary_is_named_and_the_rest_written(library, tmp_path):
    long = record("001 long", "245 00$aItems", *[f"952   $a{'x' * 1000}"] * 100)
    source = f"<collection>{as_xml(long)}{as_xml(record(*FIELDS))}</collection>"
    library.index(write(tmp_path / "in", {"a.xml": source}))
    with pytest.raises(IncompleteExportError, match=r"1 \(long\)"):
        library.export(path := tmp_path / "out.mrc", "marc")
    assert [it["001"].data for it in pymarc.MARCReader(path.read_bytes())] == ["b1"]
    assert exported(library, "marcxml").count(b'tag="952"') == 101


def test_a_vocabularys_heading_is_known_by_its_number_or_its_words():
    made = record("650  7$aDünen$0(DE-588)1-2$2gnd", "650  7$aSand.$2gnd", "653   $aWind")
    original = MarcRecord.from_binary(made.as_marc()[:-1])
    names = {"1-2": "Düne", "3-4": "Sand", "5-6": "Wind"}
    labels = [Label("gnd", id, name, 0.9, f"https://e.org/{id}") for id, name in names.items()]
    entry = Entry(Document(marc=original.to_text()), Tagging("", "de", ""), EffectiveLabels(labels))
    Headings(Schemes(WikiSet([], KnowledgeBase), [Scheme("gnd")])).add_to(original, entry)
    assert lines(pymarc.Record(original.to_binary()))[3:] == [
        "650  7$81\\p$aWind$2gnd$0https://e.org/5-6",
        "883 0 $81\\p$atopic-indexer$c0.900$d19700101",
    ]


def test_people_bodies_and_places(tmp_path):
    kinds = {
        "Ida Reed": ("1950 births", "600"),
        "Reed Mills": ("Food companies established in 1900", "610"),
        "Reed River": ("Rivers of Peru", "651"),
        "Rivers of Peru": ("Rivers of Peru", "650"),
        "Meander": ("Rivers", "650"),
    }
    pages = "".join(
        f"<page><title>{title}</title><ns>0</ns><id>{id}</id><revision><text>"
        f"{title} is an example. [[Category:{category}]]</text></revision></page>"
        for id, (title, (category, _)) in enumerate(kinds.items(), 99_000)
    )
    dump = (EXAMPLES / "wiki.xml").read_text().replace("</mediawiki>", f"{pages}</mediawiki>")
    build_wiki(write(tmp_path, {"w.xml": dump}) / "w.xml", "w", home=tmp_path, jobs=1)
    path = next((tmp_path / "wikis/w").rglob("manifest.json")).parent
    scheme = ArticleScheme(WikiSet(["en"], lambda lang: KnowledgeBase(path)))
    tags = [scheme.marc_heading(scheme.find(title, "en"), "en").tag for title in kinds]
    assert tags == [tag for _, tag in kinds.values()]


@pytest.mark.parametrize(
    ("title", "lang", "count"),
    [
        ("The sea", "de", 4),
        ('"A river"', "en", 3),
        ("A priori truths", "en", 0),
        ("Die Hard", "en", 0),
        ("Eine Düne", "de", 5),
        ("L'eau", "fr", 2),
        ("Theory", "en", 0),
    ],
)
def test_non_filing_characters(title, lang, count):
    assert non_filing(title, lang) == count


def test_choosing_documents_and_labels(library, docs):
    def ids(**options):
        return [json.loads(it)["id"] for it in exported(library, "jsonl", **options).splitlines()]

    library.index(docs)
    now = datetime.now()
    assert ids(changed_since=now) == ids(reviewed=True) == []
    library.correct("docs/sun.txt", add="daylight")
    assert ids(changed_since=now.isoformat()) == ["docs/sun.txt"]
    library.collection.rewrite(["docs/jazz.txt"], lambda entry: replace(entry, reviewed_at=1.0))
    assert ids(reviewed=True) == ids(search="saxophone") == ["docs/jazz.txt"]
    assert ids(search=SearchRequest(filters={"tag": ["daylight"]})) == ["docs/sun.txt"]
    assert ids(search="saxophone", changed_since=now) == []
    assert b'tag="650"' not in (tags := exported(library, "marcxml", schemes=["tag"], min_weight=1))
    assert tags.count(b'tag="653"') >= 1 and b"daylight" in tags
    assert b"indexer_export" not in exported(library, "jsonl", reviewed=True)
    for wrong in ({"schemes": "gnd"}, {"changed_since": "01/02/2026"}):
        with pytest.raises(UsageError):
            ids(**wrong)


def test_themes_are_exported(library, catalogue):
    library.index(catalogue)
    library.collection.rewrite(["b1"], lambda entry: entry.set_themes(["Arts"]) or entry)
    assert "650  7$82\\p$aArts$2local" in marc_lines(library, schemes="theme")


def test_dspace_keeps_the_values_that_items_have(library, docs, tmp_path):
    library.index(docs)
    with pytest.raises(UsageError, match="DSpace"):
        exported(library, "dspace")
    (tmp_path / "items.csv").write_text(
        "id,collection,dc.title,dc.description.abstract,dc.subject[de],dc.subject[en_US]\n"
        f'a1,12/7,Music,"{JAZZ}",Musik,jazz::id7::600||Bands; big\n'
        f'b2,12/7||12/8,Music,"{JAZZ}",,\n'
    )
    library.index(tmp_path / "items.csv")
    header, first, second = csv.reader(io.StringIO(exported(library, "dspace").decode()))
    assert header == ["id", "collection", "dc.subject[de]", "dc.subject[en]", "dc.subject[en_US]"]
    assert first[:4] == ["a1", "12/7", "Musik", ""]
    assert first[4].startswith("jazz::id7::600||Bands; big||") and "Jazz" not in first[4].split(
        "||"
    )
    assert second[:3] == ["b2", "12/7||12/8", ""] and "Jazz" in second[3].split("||")
