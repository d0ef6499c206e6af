"""Printing: results go to standard output, progress and errors to standard error."""

import json
import re
import sys

import typer

# A document's text must not be able to steer the terminal.
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")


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
