"""Running the command line in this process."""

import json

from typer.testing import CliRunner

from indexer.cli.main import app


def run(*arguments, status=0, given=None):
    """Give the result, once its exit status is as expected. `given` is the standard input."""
    result = CliRunner().invoke(app, list(map(str, arguments)), given, catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result


def as_json(*arguments, **options):
    return json.loads(run(*arguments, "--json", **options).stdout)
