"""Stopping a command at one of its writes. As a script: faults.py WRITE SECONDS ARGUMENT...

The script is the `indexer` command, ended by the kernel some seconds into its write of that number.
"""

import signal
import sys
from contextlib import contextmanager
from itertools import count
from unittest.mock import patch

from indexer.engine.embedded.index import EmbeddedIndex
from indexer.engine.embedded.store import EmbeddedStore

WRITES = [
    (EmbeddedIndex, "write"),
    (EmbeddedIndex, "update"),
    (EmbeddedIndex, "change_overlays"),
    (EmbeddedStore, "put_many"),
    (EmbeddedStore, "update_many"),
]


class Killed(BaseException):
    pass


def die():
    raise Killed


@contextmanager
def at_write(number, act=die, times=1):
    numbers = count()

    def watched(write):
        def wrapper(self, *arguments, **options):
            if arguments[:1] != ({},) and 0 <= next(numbers) - number < times:
                act()
            return write(self, *arguments, **options)

        return wrapper

    patches = [patch.object(owner, name, watched(getattr(owner, name))) for owner, name in WRITES]
    for one in patches:
        one.start()
    try:
        yield
    finally:
        for one in patches:
            one.stop()


if __name__ == "__main__":
    from indexer.cli.main import main

    number, seconds = int(sys.argv.pop(1)), float(sys.argv.pop(1))
    # Nothing handles the alarm, so it ends the process as SIGKILL does, even in native code.
    with at_write(number, lambda: signal.setitimer(signal.ITIMER_REAL, seconds)):
        main()
