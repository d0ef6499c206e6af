"""A run's progress bar."""

from collections.abc import Callable
from typing import Any


class Progress:
    """Counts files where there are several, and otherwise the documents of the one."""

    def __init__(self, shown: bool) -> None:
        self._shown = shown
        self._bar: Any = None
        self._by_files = False
        self._documents = 0

    def begin(self, label: str, count_files: Callable[[], int] = lambda: 0) -> None:
        if self._shown:
            from tqdm import tqdm

            self.close()
            files = count_files()
            self._by_files, self._documents = files > 1, 0
            total, unit = (files, " files") if self._by_files else (None, " documents")
            self._bar = tqdm(desc=label, total=total, unit=unit, leave=False, delay=0.3, miniters=0)

    def on_file(self) -> None:
        if self._bar is not None and self._by_files:
            self._bar.update()

    def on_documents(self, count: int) -> None:
        if self._bar is None:
            return
        self._documents += count
        if self._by_files:
            self._bar.set_postfix_str(f"{self._documents:,} tagged", refresh=False)
        self._bar.update(0 if self._by_files else count)

    def close(self) -> None:
        if self._bar is not None:
            self._bar.close()
