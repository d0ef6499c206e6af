"""What the articles of each category are like: their words, their opening words and their links.

A profile is a sparse unit vector over terms or concepts, cut to its heaviest items.
"""

import numpy as np

from indexer.arrays import Floats, Ints

KINDS = ("words", "opening", "links")
IDF_POWER = 0.4  # common words such as "born" or "album" tell what kind of thing an article is
LEVELS = 65535


def link_weights(inlink_counts: Ints, article_count: int) -> Floats:
    weights: Floats = np.sqrt(np.log1p(article_count / (inlink_counts + 1.0)))
    return weights
