import calendar

import pytest
from months import days_in


def test_a_common_year():
    assert [days_in(2026, month) for month in range(1, 13)] == calendar.mdays[1:]


def test_there_is_no_month_13():
    with pytest.raises(ValueError):
        days_in(2026, 13)
