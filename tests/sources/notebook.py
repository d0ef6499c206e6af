"""A toy source: a log of notes that were written and torn out."""

from indexer.api import Checkpoint, Deletion, Document, Source


class Notebook(Source):
    name = "notebook"

    def __init__(self):
        self.log, self.cursors = [], []

    def write(self, id, text, colour="white"):
        self.log.append(Document(id, f"Note {id}", text, facets={"colour": [colour]}))

    def tear_out(self, id):
        self.log.append(Deletion(id))

    def changes(self, cursor):
        self.cursors.append(cursor)
        for position in range(cursor or 0, len(self.log)):
            yield self.log[position]
            yield Checkpoint(position + 1)
