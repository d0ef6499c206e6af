"""The project's own rules: which way imports point, and that every command is documented."""

import ast
import graphlib
import re
import subprocess
import sys

import pytest
import typer.main

from indexer.cli.main import app
from tests.needs import ROOT

LAYERS = [
    {"cli"},
    {"web"},
    {"api"},
    {"shelves", "lexicons", "subjects", "evaluation"},
    {"search", "exports", "sync"},
    {"sources"},
    {"store"},
    {"tagging"},
    {"labels", "encoder"},
    {"wiki"},
    {"engine", "documents"},
    {"language"},
]
DEPTH = {package: depth for depth, layer in enumerate(LAYERS) for package in layer}


def imported_names(path):
    """Also those inside functions, and those for type checking."""
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.ImportFrom):
            names = [f"{node.module}.{alias.name}" for alias in node.names]
        else:
            names = [alias.name for alias in node.names] if isinstance(node, ast.Import) else []
        yield from (name for name in names if name.startswith("indexer."))


def imported_packages(path):
    return [name.split(".")[1] for name in imported_names(path)]


def test_imports_point_one_way():
    source, wrong = ROOT / "indexer", []
    assert {path.parent.name for path in source.glob("*/__init__.py")} == set(DEPTH)
    for path in set(source.rglob("*.py")) - {source / "__main__.py"}:
        own = path.relative_to(source).parts[0]
        wrong += [
            f"{path.relative_to(ROOT)} imports {other}"
            for other in imported_packages(path)
            if other != own and other in DEPTH and DEPTH[other] <= DEPTH.get(own, len(LAYERS))
        ]
    assert wrong == []


def test_no_modules_import_each_other_in_a_circle():
    modules = {
        ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): path
        for path in ROOT.glob("indexer/**/*.py")
    }
    imports = {
        module: {it if it in modules else it.rpartition(".")[0] for it in imported_names(path)}
        for module, path in modules.items()
    }
    assert "indexer.wiki.categories.placing" in imports["indexer.wiki.categories.graph"]  # late
    graphlib.TopologicalSorter(imports).prepare()  # its error names the circle


def test_the_interfaces_take_only_types_and_constants_from_below_the_api():
    wrong = [
        f"{path.relative_to(ROOT)} imports {alias.name}"
        for path in (*ROOT.glob("indexer/cli/**/*.py"), *ROOT.glob("indexer/web/**/*.py"))
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.ImportFrom) and node.module.startswith("indexer.")
        if DEPTH.get(node.module.split(".")[1], 0) > DEPTH["api"]
        for alias in node.names
        if alias.name[0].islower()
    ]
    assert wrong == []


def commands(group, words=()):
    for name, command in group.commands.items():
        if hasattr(command, "commands"):
            yield from commands(command, (*words, name))
        else:
            yield pytest.param(" ".join((*words, name)), command, id=" ".join((*words, name)))


@pytest.mark.parametrize(("name", "command"), list(commands(typer.main.get_command(app))))
def test_every_command_and_option_is_documented(name, command):
    docs = "".join(page.read_text("utf-8") for page in (ROOT / "docs").glob("*.md"))
    assert f"indexer {name}" in docs
    options = [it.opts[0] for it in command.params if it.opts[0].startswith("-")]
    assert [option for option in options if option not in docs] == []


def test_help_imports_nothing_heavy():
    script = "import sys, indexer.cli.main; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout
    assert "typer" in loaded.split()
    assert not {"numpy", "rich", "tantivy", "fastapi"} & set(loaded.split())


def test_every_link_in_the_manual_leads_somewhere():
    def anchors(page):
        headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
        return {re.sub(r"[^\w -]", "", it.lower()).replace(" ", "-") for it in headings}

    broken = []
    for page in (*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"), *ROOT.glob("examples/*.md")):
        for path, anchor in re.findall(r"\]\(([\w./-]*)(?:#([\w-]+))?\)", page.read_text("utf-8")):
            target = page.parent / path if path else page
            if not target.exists() or (anchor and anchor not in anchors(target)):
                broken.append(f"{page.name}: {path}#{anchor}")
    assert broken == []
