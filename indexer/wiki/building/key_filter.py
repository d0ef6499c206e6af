"""A quick test that rules out most of the keys that a table lacks."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from indexer.arrays import Bools, Ints, Keys

_KEYS_AT_ONCE = 2**20


class KeyFilter(NamedTuple):
    """One bit for each range of keys, set if a key lies in it. At most one in eight is set."""

    bits: NDArray[np.uint8]

    @classmethod
    def of(cls, *tables: Keys) -> "KeyFilter":
        made = cls(np.zeros(2 ** (sum(map(len, tables)) + 1).bit_length(), np.uint8))
        for keys in tables:
            for first in range(0, len(keys), _KEYS_AT_ONCE):
                np.bitwise_or.at(made.bits, *made._places(keys[first : first + _KEYS_AT_ONCE]))
        return made

    def may_hold(self, keys: Keys) -> Bools:
        places, masks = self._places(keys)
        return (self.bits.take(places) & masks).astype(bool)

    def _places(self, keys: Keys) -> tuple[Ints, NDArray[np.uint8]]:
        places = keys >> np.uint64(65 - len(self.bits).bit_length())
        return places.view(np.int64), np.uint8(1) << (keys.astype(np.uint8) & np.uint8(7))
