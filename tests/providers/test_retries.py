from datetime import timedelta
from email.utils import format_datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from claimgraph.domain.times import now
from claimgraph.providers.retries import MAX_RETRY_AFTER_SECONDS, CallFailed, read_retry_after


@pytest.mark.parametrize(
    ("header", "seconds"),
    [("2", 2), ("0.5", 0.5), ("-3", 0), ("Wed, 21 Oct 2015 07:28:00 GMT", 0), ("nan", None)],
)
def test_retry_after_is_read(header, seconds):
    assert read_retry_after(header) == seconds


def test_retry_after_may_be_a_date():
    header = format_datetime(now() + timedelta(hours=1), usegmt=True)
    assert read_retry_after(header) == pytest.approx(3_600, abs=60)


@given(st.text() | st.floats().map(str) | st.integers().map(str), st.integers(1, 8))
def test_no_header_leads_to_a_wait_past_the_limit(header, attempt):
    failure = CallFailed("", 429, read_retry_after(header))
    assert failure.attempts == 1 or 0 <= failure.delay(attempt) <= MAX_RETRY_AFTER_SECONDS


def test_backing_off_outlasts_a_limit_per_minute():
    failure = CallFailed("", 429)
    assert sum(failure.delay(attempt) for attempt in range(1, failure.attempts)) > 60
