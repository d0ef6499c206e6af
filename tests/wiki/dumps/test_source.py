import pytest

from indexer.errors import NotFoundError, UsageError
from indexer.wiki.dumps.source import DumpFiles
from tests.wiki.made_up import write_dump


@pytest.mark.parametrize(
    ("dump", "table", "name"),
    [
        ("dewiki-20260101-pages-articles-multistream.xml.bz2", "dewiki-20260101", "dewiki"),
        ("enwiki-latest-pages-articles2.xml-p41p151.bz2", "enwiki-latest", "enwiki"),
        ("frwiki-2026-01-01-p3p9.xml.bz2", "frwiki-2026-01-01", "frwiki"),
        ("Our Wiki.XML", "Our Wiki", "our-wiki"),
    ],
)
def test_the_name_and_page_props_follow_from_the_file_name(tmp_path, dump, table, name):
    (props := tmp_path / f"{table}-page_props.sql.gz").touch()
    (tmp_path / f"{table}-de-page_props.sql.gz").touch()
    source = DumpFiles.of([write_dump(tmp_path / dump, {})])
    assert (source.default_name, source.tables) == (name, {"page_props": props})


def test_parts_are_put_in_order_and_taken_once(tmp_path):
    nine, ten = (write_dump(tmp_path / f"part{n}.xml", {}) for n in (9, 10))
    assert DumpFiles.of([ten, nine, ten]).parts == [nine, ten]


def test_wrong_files_are_named(tmp_path):
    english = write_dump(tmp_path / "en.xml", {})
    with pytest.raises(UsageError, match="different wikis"):
        DumpFiles.of([english, write_dump(tmp_path / "de.xml", {}, lang="de")])
    with pytest.raises(NotFoundError, match=r"gone\.xml does not exist"):
        DumpFiles.of([english, tmp_path / "gone.xml"])


def test_talk_and_user_pages_do_not_count_towards_the_disk(tmp_path):
    source = DumpFiles.of([write_dump(tmp_path / "a.xml", {"A": "a" * 1000, "Talk:A": "b" * 3000})])
    assert source.kept_size() == pytest.approx(source.size / 4, rel=0.02)
