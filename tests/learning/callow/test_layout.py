from warmdense.learning.callow.layout import as_markdown


def test_a_tables_name_stays_text_in_markdown():
    page = as_markdown({7: {("fd", "MAPE"): (1.0, 0.5)}}, {7: {}}, {"training": "<b>a_*b*.csv"})
    assert r"\<b\>a\_\*b\*.csv" in page
    assert "| `fd` | 1.00 ± 0.5 |" in page
