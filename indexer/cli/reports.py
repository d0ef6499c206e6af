"""Printing an indexing run's report, and a collection's status."""

import shlex
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING

from indexer.cli.output import counted, note, print_line
from indexer.errors import EngineError
from indexer.locations import DEFAULT_COLLECTION

if TYPE_CHECKING:
    from indexer.api.library import Library
    from indexer.store.ledger import Problem
    from indexer.store.status import Question, Status
    from indexer.sync.request import IndexReport

_ACTIONS = ("added", "updated", "moved", "retagged", "removed", "unchanged", "withdrawn")
_MAX_LISTED = 100


def command(library: "Library", *words: str, url: str | None = None) -> str:
    """Spell a command for the same collection, safe to paste into a shell."""
    name = library.collection.name
    shared = ["--collection", name] if name != DEFAULT_COLLECTION else []
    shared += ["--url", library.collection.engine.url or ""] if url else []
    return shlex.join(["indexer", *words, *shared])


@contextmanager
def resumable() -> Iterator[None]:
    try:
        yield
    except (KeyboardInterrupt, EngineError) as error:
        cause = "The engine failed" if isinstance(error, EngineError) else "\nInterrupted"
        note(f"{cause}. Whatever was stored is safe, and the same command goes on from there.")
        raise


def show_problems(
    heading: str, problems: Sequence["Problem"], out: Callable[[str], None], all: bool = False
) -> None:
    if problems:
        out(f"{heading} ({len(problems):,}):")
    for problem in problems if all else problems[:_MAX_LISTED]:
        out(f"  {problem.id}: {problem.reason}".replace("\n", " "))
    if not all and len(problems) > _MAX_LISTED:
        note(f"  ... and {len(problems) - _MAX_LISTED:,} more. --json lists them all.")


def show_questions(
    library: "Library", questions: Sequence["Question"], url: str | None, out: Callable[[str], None]
) -> None:
    if not questions:
        return
    out(f"Is it the same document? ({len(questions):,}):")
    for it in questions[:_MAX_LISTED]:
        if it.about == "withdrawal":
            out(f"  {it.id} is held back: it resembles the withdrawn {it.resembles}")
        else:
            out(f"  {it.id} may be the corrected {it.resembles}, which is gone")
    answer = command(library, "resolve", questions[0].id, "--same", url=url)
    out(f"Answer each with `{answer}`, or with --different.")


def show_warnings(library: "Library", report: "IndexReport", url: str | None) -> None:
    for text in report.notes:
        note(text)
    if report.unsupported:
        endings = ", ".join(
            ending or "no ending" for ending, _ in report.unsupported.most_common(8)
        )
        note(f"Skipped {counted(report.unsupported.total(), 'file')} in other formats: {endings}.")
    for folder, count in report.kept.items():
        note(
            f"Kept {counted(count)} from {folder}, which is missing, unreadable or empty. "
            "If it is gone for good, add --prune."
        )
    show_untagged(library, report.untagged, note)
    show_problems("Stored, but waiting for OCR", report.needs_ocr, note)
    show_problems("Failed", report.failed, note)
    show_questions(library, report.questions, url, note)
    for removal in report.unconfirmed:
        note(
            f'{removal.count:,} of the {removal.total:,} documents of "{removal.root}" are gone '
            "from the files. None of them was removed: add --yes to confirm."
        )


def show_untagged(library: "Library", untagged: dict[str, int], out: Callable[[str], None]) -> None:
    for lang, count in sorted(untagged.items(), key=lambda item: -item[1]):
        if lang == "und":
            out(f"{counted(count)} in no recognisable language: searchable, but not tagged.")
            continue
        if installed := library.workspace.installed.largest().get(lang):
            step = f"add `--wiki {installed.name}` (or `indexer wiki fetch {lang}`)"
        else:
            smaller = " (or the far smaller `indexer wiki fetch simple`)" if lang == "en" else ""
            step = f"run `indexer wiki fetch {lang}`{smaller}"
        out(
            f'{counted(count)} in "{lang}": searchable, but not tagged, since the collection has '
            f"no knowledge base for that language. To tag, {step} and index again."
        )


def show_summary(report: "IndexReport") -> None:
    counts = [f"{count:,} {action}" for action in _ACTIONS if (count := getattr(report, action))]
    counts += [f"{len(report.failed):,} failed"] if report.failed else []
    done = ", ".join(counts) or "No documents found"
    if report.dry_run:
        print_line(f"Dry run, nothing was changed. A real run would leave: {done}.")
    else:
        print_line(f'{done}. The collection "{report.collection}" has {counted(report.documents)}.')


def show_next_steps(library: "Library", url: str | None) -> None:
    """Suggest a search that has hits in this very collection."""
    facets = library.search(limit=0, facets=["tag"]).facets
    query = next((value.label for value in facets.get("tag", ())), "a few words")
    steps = [
        (["search", query.lstrip("-")], "search by words and by meaning"),
        (["facets"], "browse the categories"),
        (["serve"], "search and browse in a web browser"),
    ]
    commands = [command(library, *words, url=url) for words, _ in steps]
    note("\nTry next:")
    for line, (_, purpose) in zip(commands, steps, strict=True):
        note(f"  {line:{max(map(len, commands))}}  # {purpose}")


def show_status(library: "Library", status: "Status", url: str | None) -> None:
    print_line(
        f'Collection "{status.collection}" in the {status.engine}: {counted(status.documents)}.'
    )
    sections = {
        "Languages": [f"{lang}: {count:,}" for lang, count in status.languages.items()],
        "Knowledge bases": [f"{lang}: {it.name} ({it.hash})" for lang, it in status.wikis.items()],
        "Vocabularies": status.vocabs,
        "Encoder": [status.encoder] if status.encoder else [],
        "Roots": [f"{name}: {path}" for name, path in status.roots.items()],
        "Other sources": status.sources,
        "Catalogues": [f"{id}: {path}" for id, path in status.catalogues.items()],
        "Excluded": status.excludes,
        "Withdrawn": status.withdrawn,
        "Skipped formats": [f"{x or 'no ending'}: {n:,}" for x, n in status.unsupported.items()],
        "Kept, though their files are gone": [f"{x}: {n:,}" for x, n in status.kept.items()],
        "Shown with an older text, since they failed": status.outdated,
    }
    for heading, lines in sections.items():
        if lines:
            print_line("\n  ".join([f"{heading}:", *lines]))
    show_problems("Waiting for OCR", status.needs_ocr, print_line, all=True)
    show_problems("Failed", status.failed, print_line, all=True)
    show_questions(library, status.questions, url, print_line)
    show_untagged(library, status.untagged, print_line)
    if status.retag_due:
        print_line(
            f"A retag is due for {counted(status.retag_due)}, tagged with earlier models or "
            f"settings. Any `{command(library, 'index')}` does it, with or without paths."
        )
