import re
import shlex
import subprocess
import sys

import pytest

from indexer import api
from tests.commands import as_json, run
from tests.needs import EXAMPLES, ROOT
from tests.servers import own_prefix
from tests.store.support import GERMAN, JAZZ, SUN, records, write


def check_first_run():
    result = run("index", EXAMPLES / "library", "--wiki", EXAMPLES / "wiki.xml", "--jobs", 2)
    assert result.stdout.startswith("10 added.")
    suggested = re.search(r"^  indexer (search .*?) +#", result.stderr, re.MULTILINE)
    assert as_json(*shlex.split(suggested[1]))["total"]
    hits = as_json("search", "mobile phones", "--category", "Technology")["hits"]
    assert hits[0]["id"] == "library/mobile-phones.md"
    return result.stderr


def test_the_first_run_builds_the_wiki_and_says_what_to_try():
    assert re.search(r'"library" in the embedded engine.*wiki \(en\)', check_first_run())


def test_the_same_on_a_server(server_url, home_with_wikis):
    with own_prefix(server_url):
        assert "in the server at" in check_first_run()


def test_failures_are_listed_at_the_end_and_in_status(home_with_wikis, tmp_path):
    docs = write(tmp_path / "docs", {"a.txt": SUN, "empty.txt": "", "eis.txt": GERMAN})
    assert as_json("status")["documents"] == 0
    assert "added    docs/a.txt" in run("index", docs, "--dry-run").stdout
    result = run("index", docs, "--wiki", "wiki", status=1)
    assert "docs/empty.txt: empty" in result.stderr
    assert "indexer wiki fetch de" in result.stderr
    status = as_json("status")
    assert (status["collection"], status["documents"]) == ("library", 2)
    assert [(it["id"], it["reason"][:5]) for it in status["failed"]] == [
        ("docs/empty.txt", "empty")
    ]
    assert "docs/empty.txt: empty" in run("status").stdout


def test_a_large_removal_is_refused_off_a_terminal_without_yes(tmp_path):
    data = write(tmp_path / "data", {"a.jsonl": records(*range(120), text="")})
    run("index", data, "--jobs", 1)
    write(data, {"a.jsonl": records(1, text="")})
    assert "--yes" in run("index", data, status=1).stderr
    assert as_json("index", data, "--yes")["removed"] == 119


def test_correct_remove_restore_export_import(home_with_wikis, tmp_path):
    run("index", write(tmp_path / "docs", {"a.txt": JAZZ, "b.txt": SUN}))
    shown = run("correct", "docs/a.txt", "--add", "staff pick", "--reject", "Saxophone").stdout
    assert "staff pick (added)" in shown
    assert "article:Saxophone" in shown
    assert "absent" in run("remove", "absent", "docs/b.txt", status=1).stderr
    assert as_json("status")["withdrawn"] == ["docs/b.txt"]
    run("restore", "docs/b.txt")
    (tmp_path / "b.jsonl").write_bytes(run("export", "--format", "jsonl").stdout_bytes)
    assert as_json("import", tmp_path / "b.jsonl", "--collection", "copy")["imported"] == 2
    assert as_json("search", "--tag", "staff pick", "--collection", "copy")["total"] == 1


def test_the_five_lines_of_the_python_guide_run_as_a_script(home_with_wikis, tmp_path):
    code = re.search(r"```python\n(.*?)```", (ROOT / "docs/python.md").read_text(), re.DOTALL)[1]
    assert len([line for line in code.splitlines() if line]) == 5
    (script := tmp_path / "five.py").write_text(code)
    output = subprocess.run([sys.executable, script], cwd=ROOT, capture_output=True, text=True)
    assert output.stdout.startswith("library/mobile-phones.md"), output.stderr


def test_every_public_name_can_be_imported():
    assert all(callable(getattr(api, name)) for name in dir(api))
    with pytest.raises(ImportError):
        from indexer.api import no_such_name  # noqa: F401
