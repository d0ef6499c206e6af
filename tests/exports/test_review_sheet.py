"""The review sheet, out and back in."""

import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from indexer.errors import DocumentError
from indexer.exports.mangled_cells import Originals, unguarded
from indexer.exports.spreadsheet import safe_cell
from tests.store.support import JAZZ, found, write

# Each id, and what Excel saves after opening it in a CSV file.
IDS = {
    "007": "7", "7": "7", "9783161484100": "9,78316E+12", "9783161484117": "9,78316E+12",
    "990014830510206441": "990014830510206000", "1.10": "1.1", "3-14": "14. Mrz",
    "12E3": "1,20E+04", "=1+1": "'=1+1", "Łódź-1": "?ód?-1",
    "plain": "plain",
}  # fmt: skip


@pytest.fixture
def rows(library, tmp_path):
    records = [{"id": id, "title": f"Jazz, part {n}", "text": JAZZ} for n, id in enumerate(IDS)]
    library.index(write(tmp_path / "in", {"all.jsonl": records}))
    return sheet_of(library)


def sheet_of(library):
    library.export(out := io.BytesIO(), "review")
    return list(csv.DictReader(io.StringIO(out.getvalue().decode("utf-8-sig"))))


def saved(rows, path, encoding="utf-8", delimiter=","):
    with path.open("w", encoding=encoding, newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]), delimiter=delimiter)
        writer.writeheader()
        writer.writerows(rows)
    return path


def jazz_row(rows, id):
    return next(
        it for it in rows if (it["id"], it["scheme"], it["label"]) == (id, "article", "Jazz")
    )


def test_decisions_come_back_and_can_be_undone(library, rows, tmp_path):
    assert list(rows[0]) == ["id", "title", "scheme", "label", "uri", "weight", "decision"]
    assert not any(cell.startswith("=") for row in rows for cell in row.values())
    assert library.review.load_sheet(saved(rows, tmp_path / "same.csv")).documents == 0
    before = [dict(row) for row in rows]
    for row in rows:
        row["decision"] = " Accept." if row["id"] == "plain" else ""
    jazz_row(rows, "plain")["decision"] = jazz_row(rows, "7")["decision"] = "reject"
    rows.append(
        {
            "id": "7",
            "title": "Jazz, part 1",
            "scheme": "Tag",
            "label": "'-5 degrees",
            "decision": "accept",
        }
    )
    change = library.review.load_sheet(path := saved(rows, tmp_path / "done.csv"))

    assert (change.documents, change.rejected, change.reviewed) == (2, 2, 1)
    assert {label.origin for label in library.get("plain").meaning.labels} == {"accepted"}
    assert library.get("plain").reviewed_at and not library.get("7").reviewed_at
    assert found(library, tag="-5 degrees") == ["7"]
    assert {row["decision"] for row in sheet_of(library) if row["id"] == "plain"} == {"accept"}
    assert library.review.load_sheet(path).documents == 0
    library.review.undo(change.id)
    assert sheet_of(library) == before and not library.get("plain").reviewed_at


@pytest.mark.parametrize("ending", ["csv", "xlsx"])
def test_each_row_finds_its_document_after_excel(library, rows, tmp_path, ending):
    chosen = [
        dict(jazz_row(rows, safe_cell(id)), id=cell, decision="accept") for id, cell in IDS.items()
    ]
    for number, row in enumerate(chosen):
        row.update(scheme="tag", label=f"mark {number}x", uri="")
    path = saved(chosen, tmp_path / "excel.csv", "cp1252", ";")
    if ending == "xlsx":
        from openpyxl import Workbook

        (book := Workbook()).active.append(list(chosen[0]))
        for id, row in zip(IDS, chosen, strict=True):
            book.active.append(
                [float(id) if id[0] in "0179" else row["id"], *list(row.values())[1:]]
            )
        book.save(path := tmp_path / "excel.xlsx")
    library.review.load_sheet(path)
    assert [library.get(id).corrections[0].title for id in IDS] == [it["label"] for it in chosen]


@pytest.mark.parametrize(
    ("cells", "cause"),
    [
        ({"decision": "maybe"}, 'accept, reject or empty, not "maybe"'),
        ({"id": "absent"}, 'no document "absent"'),
        ({"id": "9.78316E+12", "title": "Another"}, "Put its id back"),
        ({"id": "07", "title": "Another"}, "Put its id back"),
        ({"scheme": "colour"}, 'no kind of label "colour"'),
        ({"label": "Telescope"}, "is not that of the URI"),
        ({"label": "Telesc", "uri": ""}, "Did you mean: Telescope"),
        ({"label": "#NAME?", "scheme": "tag", "uri": ""}, "has changed the label"),
        ({"label": "", "uri": ""}, "from 1 to"),
        ({"decision": "reject"}, "opposite of row 2"),
    ],
)
def test_a_bad_row_is_named_and_nothing_changes(library, rows, tmp_path, cells, cause):
    good = jazz_row(rows, "plain") | {"decision": "accept"}
    with pytest.raises(DocumentError, match=rf"bad.csv: nothing was changed.\nrow 3: .*{cause}"):
        library.review.load_sheet(saved([good, good | cells], tmp_path / "bad.csv"))
    assert not library.get("plain").corrections


def test_an_empty_file_is_refused(library, rows, tmp_path):
    (path := tmp_path / "failed.csv").touch()
    with pytest.raises(DocumentError, match="no rows"):
        library.review.load_sheet(path)


def test_ids_that_cannot_be_told_apart_are_refused(library, tmp_path):
    library.index(
        write(tmp_path / "in", {"all.jsonl": [{"id": x, "text": JAZZ} for x in ("01", "1")]})
    )
    rows = sheet_of(library)
    jazz_row(rows, "1")["decision"] = "reject"
    with pytest.raises(DocumentError, match="may be 01 or 1"):
        library.review.load_sheet(saved([row | {"id": "1"} for row in rows], tmp_path / "a.csv"))
    library.review.load_sheet(saved(rows, tmp_path / "intact.csv"))
    assert found(library, article="Jazz") == ["01"]


@given(st.text("=+-@;' a1.E/:?", max_size=12))
def test_any_text_is_found_from_its_cell(text):
    cell, originals = safe_cell(text), Originals([text])
    assert originals.written_as(cell) == [text] and originals.converted_to(cell) in ([], [text])
    assert safe_cell(unguarded(cell)) == cell
