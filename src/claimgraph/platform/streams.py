"""Taking batches from a stream that may stall, such as a pipe or a terminal."""

import threading
from collections.abc import Iterable, Iterator
from queue import Empty, Queue
from typing import TypeVar

T = TypeVar("T")

_PATIENCE_SECONDS = 0.2


class _End:
    def __init__(self, error: Exception | None) -> None:
        self.error = error


def batches(items: Iterable[T], size: int) -> Iterator[list[T]]:
    """Full batches while items come quickly, and whatever has come, even nothing, when they stall.

    So no step of the iterator blocks for long, and its caller can be interrupted.
    """
    queue: Queue[T | _End] = Queue(2 * size)

    def pump() -> None:
        try:
            for item in items:
                queue.put(item)
        except Exception as error:
            queue.put(_End(error))
        else:
            queue.put(_End(None))

    threading.Thread(target=pump, daemon=True).start()
    while True:
        batch: list[T] = []
        while len(batch) < size:
            try:
                item = queue.get(timeout=_PATIENCE_SECONDS)
            except Empty:
                break
            if isinstance(item, _End):
                yield batch
                if item.error:
                    raise item.error
                return
            batch.append(item)
        yield batch
