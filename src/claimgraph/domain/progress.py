"""How long work tells a person what it is doing."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

Advance = Callable[[int], None]


class Reporter:
    """Says nothing. A surface with a person in front of it overrides these."""

    def note(self, message: str) -> None:
        """Tell the user something that is not part of the result."""

    @contextmanager
    def progress(self, description: str, total: int | None = None) -> Iterator[Advance]:
        """Show progress while the block runs. The callback may be called from any thread."""
        yield lambda steps: None

    def confirm(self, question: str) -> bool:
        """Ask before something costly or final. With nobody to ask, the answer is no."""
        return False
