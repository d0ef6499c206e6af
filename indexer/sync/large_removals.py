"""Which removals may be accidents, such as a cut file or an unmounted drive, and need a yes."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterator

from indexer.sources.scopes import id_and_above
from indexer.sync.inventory import Inventory, Loss
from indexer.sync.request import Removal

# Removing more than both of these from one root is large, even if the user asked for it.
MANY = 100
LARGE_SHARE = 0.1
# Deleting a file with no more records than this is like deleting any other file.
FEW_RECORDS = 10


def large_removals(inventory: Inventory, files_read: Container[str]) -> Iterator[Removal]:
    """Give the roots, folders and files that lose too much. None lies within another."""
    by_root: defaultdict[str, list[Loss]] = defaultdict(list)
    for loss in inventory.losses_by_file():
        by_root[loss.file.partition("/")[0]].append(loss)
    for root, losses in by_root.items():
        count = sum(loss.count_all for loss in losses)
        files, total = inventory.size_at_start(root)
        lost_files = sum(loss.unasked == loss.size for loss in losses)
        if (count > MANY and count > LARGE_SHARE * total) or 2 * lost_files > files:
            yield Removal(root, count, total)
        else:
            yield from _within_root(inventory, losses, files_read)


def _within_root(
    inventory: Inventory, losses: list[Loss], files_read: Container[str]
) -> Iterator[Removal]:
    folders = {loss.file.rpartition("/")[0] for loss in losses if loss.unasked}
    emptied = {
        it
        for it in folders
        if not inventory.has_survivor(it) and inventory.size_at_start(it)[1] > 1
    }
    counts: Counter[str] = Counter()
    for file, marked, unasked, size in losses:
        if above := [folder for folder in id_and_above(file) if folder in emptied]:
            counts[above[-1]] += marked
        elif 2 * unasked > size and unasked > (1 if file in files_read else FEW_RECORDS):
            yield Removal(file, marked, size)
    for folder, count in counts.items():
        yield Removal(folder, count, inventory.size_at_start(folder)[1])
