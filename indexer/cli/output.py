"""Printing: results go to standard output, progress and errors to standard error."""

import json
import re
import sys
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

import typer

if TYPE_CHECKING:
    from indexer.documents.tree import Failure

# A document's text must not be able to steer the terminal.
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")
_NOT_ASCII = re.compile(r"[^ -~]")


def plain(text: str) -> str:
    return _CONTROL.sub("\ufffd", text)


def styled(text: str, *, bold: bool = False, dim: bool = False, color: str | None = None) -> str:
    """Style users' text for `typer.echo`, which drops the styling off a terminal."""
    return typer.style(plain(text), bold=bold or None, dim=dim or None, fg=color)


def print_line(text: str = "") -> None:
    typer.echo(plain(text))


def note(text: str) -> None:
    typer.echo(plain(text), err=True)


def print_json(value: object) -> None:
    sys.stdout.write(json.dumps(value) + "\n")


def print_dataclass(value: object) -> None:
    """`print_json` for a dataclass, in a fifth of the time. The line is ASCII too."""
    import orjson

    line = orjson.dumps(value).decode()
    if not line.isascii() or "\x7f" in line:
        line = _NOT_ASCII.sub(lambda found: json.dumps(found[0])[1:-1], line)
    sys.stdout.write(line + "\n")


def print_result(value: object, line: str, as_json: bool) -> None:
    """Print the value as JSON, or else the line that describes it."""
    if as_json:
        print_json(value)
    else:
        print_line(line)


def note_failure(failure: "Failure") -> None:
    note(f"Failed: {failure.id}: {failure.reason}")


def counted(count: int, noun: str = "document", ending: str = "s") -> str:
    """Give "1 document" or "1,200 documents"."""
    return f"{count:,} {noun}{'' if count == 1 else ending}"


def output_target(path: Path | None) -> Path | BinaryIO:
    """Give the file that --output names; with none, or "-", standard output."""
    return sys.stdout.buffer if path is None or path == Path("-") else path
