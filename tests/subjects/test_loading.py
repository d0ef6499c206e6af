import bz2
import gzip
import json
import random
import shutil
import zipfile

import pyoxigraph
import pytest

from indexer.api import list_vocabularies, load_vocabulary, remove_vocabulary, train_vocabulary
from indexer.api.workspace import Workspace
from indexer.documents.tree import GivenSubject
from indexer.errors import (
    DocumentError,
    FormatVersionError,
    IndexerError,
    NotFoundError,
    UsageError,
)
from indexer.labels.names import RESERVED_NAMES
from indexer.subjects.files import read_concepts
from indexer.web.routes.search_options import LikeText, SearchOptions
from tests.subjects.support import (
    BASE,
    CATALOGUE,
    PREFIXES,
    VOCABULARY,
    load_example,
    load_labels,
    weights,
)

TURTLE = VOCABULARY.read_bytes()


def converted(format):
    return pyoxigraph.serialize(pyoxigraph.parse(TURTLE, pyoxigraph.RdfFormat.TURTLE), None, format)


XML = converted(pyoxigraph.RdfFormat.RDF_XML)
FORMS = {
    "v.nt": converted(pyoxigraph.RdfFormat.N_TRIPLES),
    "v.rdf": XML,
    "v.skos": XML,
    "v.rdf.gz": gzip.compress(XML),
    "v.ttl.bz2": bz2.compress(TURTLE),
    "windows.ttl": b"\xef\xbb\xbf" + TURTLE.replace(b"\n", b"\r\n"),
}


def read(folder, name, data):
    (folder / name).write_bytes(data if isinstance(data, bytes) else data.encode())
    return read_concepts(folder / name)


@pytest.mark.parametrize("name", FORMS)
def test_every_form_of_skos_gives_the_same_concepts(tmp_path, name):
    assert read(tmp_path, name, FORMS[name]) == read_concepts(VOCABULARY)


def test_a_zip_archive(tmp_path):
    with zipfile.ZipFile(tmp_path / "v.zip", "w") as archive:
        archive.writestr("README.txt", "A vocabulary")
        archive.writestr("v.rdf", XML)
    assert read_concepts(tmp_path / "v.zip") == read_concepts(VOCABULARY)


def test_skos_xl_narrower_and_things_that_are_no_concepts(tmp_path):
    text = """@prefix xl: <http://www.w3.org/2008/05/skos-xl#> .
    :scheme a skos:ConceptScheme ; skos:prefLabel "All"@en .
    :a xl:prefLabel [ xl:literalForm "Birds"@en-GB ] ; skos:narrower :b ; skos:notation "1" .
    :b skos:prefLabel "Owls"@en ; skos:hiddenLabel "Owles"@en . :c skos:altLabel "Stray"@en ."""
    birds, owls = read(tmp_path, "v.ttl", PREFIXES + text)
    assert (birds.names, birds.notation) == ([(0, "en", "Birds")], "1")
    assert (owls.broader, owls.names[1]) == ((BASE + "a",), (2, "en", "Owles"))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("delimiter", ",;\t")
def test_annifs_csv_as_spreadsheets_save_it(tmp_path, encoding, delimiter):
    text = "Our list\r\n\r\nuri,notation,label_en,label_de\r\n"
    text += 'urn:x:1,7,"Keys",Schlüssel und Schlösser\r\n,,,\r\n'
    [concept] = read(tmp_path, "v.csv", text.replace(",", delimiter).encode(encoding))
    assert concept.notation == "7"
    assert concept.names == [(0, "en", "Keys"), (0, "de", "Schlüssel und Schlösser")]


@pytest.mark.parametrize(
    ("name", "data", "message"),
    [
        ("v.ttl", PREFIXES + ':a skos:prefLabel "A" .\n:b nope:x "B" .', "line 6: .*prefix"),
        ("v.rdf", b"\n".join(XML.splitlines()[:9]), "line 9: not valid XML"),
        ("v.rdf", XML.replace(b"rdf:about", b'rdf:ID="1 1" rdf:about', 1), "line 3: not valid RDF"),
        ("v.ttl.gz", gzip.compress(TURTLE)[:-40], "damaged"),
        ("v.ttl", PREFIXES, "no concept"),
        ("v.tsv", "", "no concept"),
        ("v.tsv", "<urn:x:1>\tA\n\nno address\tB\n", 'line 3: "no address" is not a URI'),
        ("v.tsv", "<urn:x:1>\tA\n<urn:x:2>\n", "line 2: urn:x:2 has no label"),
        ("v.csv", "id,name\n1,A\n", "no header row with any of the columns uri"),
        ("v.csv", "uri,label_en\nurn:x:1,Art, modern\n", "line 2: more cells"),
    ],
    ids=range(10),
)
def test_a_bad_file_gets_its_line_and_cause(tmp_path, name, data, message):
    with pytest.raises(DocumentError, match=f"{name}: .*{message}"):
        read(tmp_path, name, data)


def test_a_mangled_file_loads_or_is_refused(tmp_path):
    rng, outcomes = random.Random(0), set()
    for name, data in [
        ("v.ttl", TURTLE),
        ("v.rdf", XML),
        ("v.tsv", b"<urn:x:1>\tA b\t1\n" * 9),
    ] * 12:
        mangled = bytearray(data)
        mangled[rng.randrange(len(data))] = rng.randrange(256)
        (tmp_path / name).write_bytes(mangled)
        try:
            outcomes.add(bool(load_vocabulary(tmp_path / name, "v", lang="en")))
            remove_vocabulary("v")
        except DocumentError:
            outcomes.add(False)
    assert outcomes == {True, False}


def test_names_and_languages_are_checked(tmp_path):
    for name in ("tag", "year", "limit", "../x", "GND"):
        with pytest.raises(UsageError, match=r"built-in|cannot name"):
            load_vocabulary(VOCABULARY, name)
    assert {*SearchOptions.model_fields, *LikeText.model_fields} <= RESERVED_NAMES
    with pytest.raises(UsageError, match=r"v\.tsv: .*--lang"):
        load_labels(tmp_path, None, "Art")
    with pytest.raises(NotFoundError, match="vocab load"):
        remove_vocabulary("v")
    assert list_vocabularies() == []


def test_a_records_subjects_are_resolved(tmp_path):
    text = """<https://d-nb.info/gnd/1-1> skos:prefLabel "Bank"@de ; skos:notation "33" .
    <https://d-nb.info/gnd/2-2> skos:prefLabel "Bank"@de ; skos:altLabel "Sitzbank"@de .
    <https://d-nb.info/gnd/3-3> skos:prefLabel "Geld"@de ; skos:altLabel "Sitzbank 2"@de .
    <https://d-nb.info/gnd/4-4> dct:isReplacedBy <https://d-nb.info/gnd/3-3> ."""
    (tmp_path / "v.ttl").write_text(PREFIXES + text)
    assert load_vocabulary(tmp_path / "v.ttl", "v").edition.code == "gnd"
    resolve = Workspace().vocabulary("v").vocabulary.resolve
    for subject, concept in [
        (("33",), 0),
        (("sitzbank",), 1),
        (("Bank",), None),
        (("Bank", "(DE-588)2-2", "gnd"), 1),
        (("", "(DE-101)2-2"), None),
        (("Geld", "", "lcsh"), None),
        (("Geld", "(DE-588)9-9", "gnd"), None),
        (("Geld", "(DE-101)9-9", "gnd"), 2),
        (("", "http://d-nb.info/gnd/4-4"), 2),
    ]:
        assert resolve(GivenSubject(*subject)) == concept, subject


def test_the_paths_reach_every_broader_concept_and_stay_few(tmp_path):
    lines = [
        f':{side}{n} skos:prefLabel "{side}{n}"@en ; skos:broader :a{n + 1}, :b{n + 1} .'
        for n in range(9)
        for side in "ab"
    ]
    (tmp_path / "v.ttl").write_text(PREFIXES + "\n".join(lines))
    load_vocabulary(tmp_path / "v.ttl", "v")
    scheme = Workspace().vocabulary("v")
    [paths] = scheme.paths([[scheme.find("a0", "en")]], "en", None)
    assert len({step.name for path in paths for step in path}) == 17 and len(paths) < 20
    assert all(len(path) == 9 and path[-1].name == "a0" for path in paths)


def test_what_is_below_a_deprecated_concept_moves_up(tmp_path):
    text = """:top skos:prefLabel "Top"@en . :gone owl:deprecated true ; skos:broader :top .
    :leaf skos:prefLabel "Leaf"@en ; skos:broader :gone ."""
    (tmp_path / "v.ttl").write_text(PREFIXES + text)
    load_vocabulary(tmp_path / "v.ttl", "v")
    assert Workspace().vocabulary("v").vocabulary.paths(2, 5) == [[0, 2]]


def test_a_newer_edition_keeps_the_model_and_follows_replacements(tmp_path):
    load_example()
    train_vocabulary("topics", CATALOGUE)
    text = "Improvisation on saxophone and trumpet, with piano and drums. Guitars of the delta."
    before = weights(text)
    blocks = [
        it for it in TURTLE.decode().split("\n\n") if not it.startswith((":jazz ", ":blues "))
    ]
    later = [blocks[0], ':new skos:prefLabel "Syncopated styles"@en .', *blocks[:0:-1]]
    (tmp_path / "v.ttl").write_text("\n".join([*later, ":jazz dct:isReplacedBy :new ."]), "utf-8")
    assert load_vocabulary(tmp_path / "v.ttl", "topics").training.records == 38
    after = weights(text)
    assert next(iter(before)) == "Jazz" and next(iter(after)) == "Syncopated styles"
    assert "Blues" in before and not {"Jazz", "Blues"} & set(after)
    assert train_vocabulary("topics", CATALOGUE).unknown == {"Blues": 2}


def test_a_refused_edition_leaves_the_old_one(tmp_path):
    loaded = load_example()
    (tmp_path / "other.tsv").write_text("<urn:x:1>\tArt\n")
    with pytest.raises(UsageError, match="no concept in common"):
        load_vocabulary(tmp_path / "other.tsv", "topics")
    assert list_vocabularies() == [loaded]


def test_the_folder_can_be_copied_and_damage_is_named(tmp_path):
    folder = load_example().folder
    train_vocabulary("topics", CATALOGUE)
    copy = shutil.copytree(folder, folder.with_name("copy"))
    assert {path.suffix for path in copy.rglob("*.*")} == {".json", ".bin"}
    assert weights("Wind turbines", "copy") == weights("Wind turbines") != {}
    next(copy.glob("model-*/tables.bin")).write_bytes(b"cut")
    with pytest.raises(IndexerError, match=r"model-\w+ is damaged"):
        weights("Wind turbines", "copy")
    (copy / "vocabulary.json").write_text(json.dumps({"format": 99}))
    with pytest.raises(FormatVersionError):
        weights("Wind turbines", "copy")
    remove_vocabulary("copy")
    assert [it.name for it in list_vocabularies()] == ["topics"]
