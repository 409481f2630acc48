import calendar

import pytest
from months import days_in


def test_februaries():
    for year in range(1600, 2401):
        assert days_in(year, 2) == calendar.monthrange(year, 2)[1]


def test_month_0():
    with pytest.raises(ValueError):
        days_in(2026, 0)
