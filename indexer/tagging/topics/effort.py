"""How far the search for a document's topics goes. A short text gains nothing from a wide one."""

import numpy as np

from indexer.arrays import Floats, Ints
from indexer.tagging.text.batch import TextBatch
from indexer.tagging.topics.entries import opens_as_entry

_LEVELS = np.array(
    [
        (0.8, 8, 8, 32),  # an abstract or less
        (0.8, 10, 4, 45),  # a news story
        (0.5, 24, 1, 110),  # a paper or a book
        (0.2, 24, 1, 110),  # an encyclopaedia's entry: what it describes is of several kinds
    ]
)
_TOKENS = (350, 1200)  # at which the second and the third begin


class Efforts:
    """The effort for each document of a batch."""

    def __init__(self, text: TextBatch) -> None:
        self.is_entry = opens_as_entry(text)
        by_length = np.searchsorted(_TOKENS, text.lengths, "right")
        levels = _LEVELS[np.where(self.is_entry, -1, by_length)]
        self.main_chain_weights: Floats = levels[:, 0]  # the least at which a chain gets a query
        self.query_terms: Ints = levels[:, 1].astype(int)
        self.candidate_divisors: Ints = levels[:, 2].astype(int)  # of `query_candidates`
        self.nominated_categories: Ints = levels[:, 3].astype(int)
