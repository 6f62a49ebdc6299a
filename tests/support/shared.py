"""Public data sets, which live in a folder beside the checkout and are never committed."""

from pathlib import Path

import pytest

REPOSITORY = Path(__file__).resolve().parents[2]


def shared_path(relative):
    path = REPOSITORY.parent / "shared" / relative
    if not path.exists():
        pytest.skip(f"needs the public data at ../shared/{relative}")
    return path
