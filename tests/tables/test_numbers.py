import pytest

from sheetpair.tables.numbers import column_texts


@pytest.mark.parametrize(
    ("values", "number_format", "texts"),
    [
        ([3, 3.5, None, "2-4"], "", ["3.0", "3.5", "", "2-4"]),
        ([22.25, 20], "", ["22.25", "20.00"]),
        ([1850, -3], "General", ["1850", "−3"]),
        ([12, -7, 0, 0.2], "+0;-0;0", ["+12", "−7", "0", "0"]),
        ([2.5, 0.5], "0", ["3", "1"]),
        ([0.125, 1], "0.0%", ["12.5%", "100.0%"]),
        ([1234.5], '"$"#,##0.00', ["$1,234.50"]),
        ([1234.5], '#,##0.00 "€"', ["1,234.50 €"]),
        ([1.5, 2], "0.##", ["1.5", "2"]),
        ([0, 1], '0;-0;"–"', ["–", "1"]),
    ],
)
def test_numbers_read_as_they_do_in_excel(values, number_format, texts):
    assert column_texts(values, number_format) == texts
