import os

from indexer.api.batching import label_in_batches
from indexer.documents.tree import Document, Failure


def start():
    return lambda documents: [os._exit(3) if it.id == "crash" else it.id for it in documents]


def test_a_crash_fails_its_own_batch_and_keeps_the_cause_of_an_earlier_failure():
    items = [Document(id, "", "text") for id in ("crash", *"abcdefghi")]
    items.insert(1, unreadable := Failure("bad.pdf", "it is cut short"))
    crashed, *rest = label_in_batches(items, start, 2, max_documents=2, max_characters=100)
    assert crashed.id == "crash" and "crashed" in crashed.reason
    assert rest == [unreadable, *"abcdefghi"]
