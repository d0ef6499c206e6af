"""The librarian's guide, command by command."""

import re
import shlex
from pathlib import Path

from pymarc import MARCReader
from typer.testing import CliRunner

from indexer.cli.main import app
from tests.needs import EXAMPLES, ROOT


def decide(sheet):
    """Decide on two of the records, as a cataloguer would in a spreadsheet."""
    lines = []
    for line in sheet.read_text("utf-8").splitlines():
        if line.startswith(('"n01"', '"n03"')):
            line = line.removesuffix('""') + ("reject" if "Climate change" in line else "accept")
        lines.append(line)
    sheet.write_text("\n".join(lines), "utf-8")


def read(path):
    return {record["001"].data: record for record in MARCReader(Path(path).read_bytes())}


def headings(record):
    return [field["a"] for field in record.get_fields("650")]


def test_the_guide_leads_from_marc_to_marc_with_subjects(home_with_wikis, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("examples").symlink_to(EXAMPLES)
    guide = (ROOT / "docs/guide.md").read_text("utf-8")
    for command in re.findall(r"^indexer (.*)", guide, re.MULTILINE):
        if "--from" in command:
            decide(Path("review.csv"))
        result = CliRunner().invoke(app, shlex.split(command), catch_exceptions=False)
        assert result.exit_code == 0, result.output

    reviewed, likely = read("reviewed.mrc"), read("likely.mrc")
    assert {id: headings(it) for id, it in reviewed.items()} == {
        "n01": ["Glaciers"],
        "n03": ["Jazz"],
    }
    assert not reviewed["n01"].get_fields("883")
    assert "Solar power" in headings(likely["n02"])
    assert min(float(field["c"]) for field in likely["n02"].get_fields("883")) >= 0.8
    for id, original in read(EXAMPLES / "new-books.mrc").items():
        kept = [str(field) for field in likely[id].fields if field.tag not in ("650", "883")]
        assert kept == list(map(str, original.fields))
