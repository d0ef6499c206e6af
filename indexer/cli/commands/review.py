"""`indexer review`."""

from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated, Any

import typer

from indexer.cli import options
from indexer.cli.output import counted, print_json, print_line, print_result

if TYPE_CHECKING:
    from indexer.store.deciding import BulkChange
    from indexer.store.review_queue import ReviewQueue, ReviewRecord


@options.grouped("wikis", "jobs")
def review(
    common: options.Common,
    query: Annotated[
        list[str] | None, typer.Argument(metavar="[QUERY]", help="Only its full matches.")
    ] = None,
    filter: options.Filters = None,
    scheme: Annotated[
        list[str] | None, options.option("--scheme", "NAME", "Only this kind of label. Repeatable.")
    ] = None,
    order: Annotated[
        str, options.option("--order", "ORDER", "Which come first: uncertainty or newest.")
    ] = "uncertainty",
    limit: Annotated[int, options.option("--limit", "N", "Records to show.", min=0)] = 3,
    offset: Annotated[int, options.option("--offset", "N", "Records to skip.", min=0)] = 0,
    changes: Annotated[
        bool, typer.Option("--changes", help="List the bulk changes that can be undone.")
    ] = False,
) -> None:
    """Show how far the review has come, and the next records. Decide with `correct`."""
    with common.open() as library:
        if changes:
            for change in library.review.bulk_changes():
                line = f"{change.id}  {change.at}  {describe_change(change)}"
                print_result(asdict(change), line, common.as_json)
            return
        chosen: dict[str, Any] = {"order": order, "limit": limit, "offset": offset}
        request = options.search_request(" ".join(query or ()), filter or ())
        queue = library.review.queue(request, schemes=scheme or (), **chosen)
    print_json(asdict(queue)) if common.as_json else _show_queue(queue)


def describe_change(change: "BulkChange") -> str:
    counts = {"accepted or added": change.accepted, "rejected": change.rejected}
    counts["marked as reviewed"] = change.reviewed
    outcomes = ", ".join(f"{count:,} {name}" for name, count in counts.items() if count)
    return f"{counted(change.documents)}: {outcomes} ({'; '.join(change.labels)})"


def _show_queue(queue: "ReviewQueue") -> None:
    share = "" if queue.share_accepted is None else f" {queue.share_accepted:.0%} accepted."
    print_line(f"{queue.reviewed:,} of {counted(queue.total)} reviewed.{share}")
    for name, it in queue.schemes.items():
        print_line(
            f"  {name}: {it.accepted:,} accepted, {it.rejected:,} rejected, {it.added:,} added"
        )
    for record in queue.records:
        _show_record(record)


def _show_record(record: "ReviewRecord") -> None:
    print_line(f"\n{record.id}  {record.title}".rstrip())
    if record.catalogued:
        print_line(f"  In the record: {'; '.join(record.catalogued)}")
    for it in record.labels:
        state = f"{it.decision}ed" if it.decision else "" if it.is_shown else "under the cut"
        weight = "    " if it.weight is None else f"{it.weight:.2f}"
        print_line(f"  {weight}  {it.scheme}:{it.label}" + (f"  ({state})" if state else ""))


def register(app: typer.Typer) -> None:
    app.command()(review)
