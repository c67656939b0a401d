"""However a table was saved, it gives the same X and y, or a message that names the cause."""

import csv
import io
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from knn_from_scratch import tables
from knn_from_scratch.tables import reading

X, Y = [[1.5], [-2.0], [1250.0]], [10.0, 20.5, 30.0]
BODY = "1.5,10\n-2,20.5\n1250,30\n"
CLEAN = "x,y\n" + BODY
SEMICOLONS = CLEAN.replace(",", ";").replace(".", ",")


@pytest.fixture(scope="module")
def load(tmp_path_factory):
    path = tmp_path_factory.mktemp("tables") / "data.csv"

    def load(content, target="y", features=None, **options):
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return tables.load(path, target, features, **options)

    return load


SAME = {
    "clean": CLEAN,
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "no last line end": CLEAN.strip(),
    "byte-order mark before a quote": '\ufeff"x","y"\n' + BODY,
    "tabs": CLEAN.replace(",", "\t"),
    "tabs and decimal commas": SEMICOLONS.replace(";", "\t"),
    "semicolons and decimal commas": SEMICOLONS,
    "semicolons and points": CLEAN.replace(",", ";"),
    "quoted decimal commas": 'x,y\n"1,5",10\n-2,"20,5"\n1250,30\n',
    "spaces before quotes": 'x, "y"\n1.5, "10"\n-2, "20.5"\n1250, "30"\n',
    "case and spaces in names": " X ,\xa0Y\n" + BODY,
    "trailing separators": CLEAN.replace("\n", ",,\n"),
    "trailing separators on the rows only": "x,y\n" + BODY.replace("\n", ",\n"),
    "a trailing separator on one row": CLEAN.replace("10", "10,"),
    "a trailing separator on the header": "x,y,\n" + BODY,
    "empty rows": "\n\nx,y\n,\n1.5,10\n  \n-2,20.5\n1250,30\n,\n\n",
    "sep line": "sep=;\n" + SEMICOLONS,
    "title with separators": "Sales, May; 2024\n" + CLEAN,
    "title padded with separators": "Sales;\n;\n" + SEMICOLONS,
    "title that is the target's name": "Y,\n" + CLEAN,
    "title with odd quotes": '"Best" sales\n' + CLEAN,
    "export details": "Exported,2024-05-01\nRows,3\n" + CLEAN,
    "group names above the names": "input,output\n" + CLEAN,
    "pandas index": ",x,y\n0,1.5,10\n1,-2,20.5\n2,1250,30\n",
    "pandas index saved twice": ",Unnamed: 0,x,y\n0,0,1.5,10\n1,1,-2,20.5\n2,2,1250,30\n",
    "R's header that is one short": '"x","y"\n"1",1.5,10\n"2",-2,20.5\n"3",1250,30\n',
    "names in every row": 'who,x,y\n"Lee, A",1.5,10\n"two\nlines",-2,20.5\nNan,1250,30\n',
    "addresses": "at,x,y\n1 Oak Road,1.5,10\n22 Elm Way,-2,20.5\n3 Hill Lane,1250,30\n",
    "an unnamed note beside the table": "x,y,\n1.5,10,check\n-2,20.5,\n1250,30,\n",
    "a last cell left off": "x,y,note\n1.5,10,check\n-2,20.5\n1250,30\n",
    "an empty column": "x,spare,y\n1.5,,10\n-2,,20.5\n1250,,30\n",
    "a huge cell": f"x,y,note\n1.5,10,{'a' * 500_000}\n-2,20.5,b\n1250,30,c\n",
    "thousands commas": CLEAN.replace("1250", '"1,250"'),
    "thousands points": SEMICOLONS.replace("1250", "1.250"),
    "thousands spaces": SEMICOLONS.replace("1250", "1\u202f250"),
    "thousands apostrophes": CLEAN.replace("1250", "1’250"),
    "typographic minus": CLEAN.replace("-", "−"),
    "full-width digits": CLEAN.replace("1.5", "１．５"),
    "exponents": "x,y\n15e-1,1E1\n-2.,+20.5\n1.25E+03,30\n",
    "dollars": 'x,y\n$1.50,10\n-$2.00,20.5\n"$1,250.00",30\n',
    "euros": "x;y\n1,50\xa0€;10\n-2,00 €;20,5\n1.250,00 €;30\n",
}


@pytest.mark.parametrize("name", SAME)
def test_a_resaved_file_reads_as_the_clean_one(load, name):
    assert load(SAME[name]) == (X, Y)


REFUSED = {
    "empty": ("", "is empty"),
    "only a header": ("x,y\n", "no rows"),
    "no header": (BODY, "needs a header"),
    "another separator": (CLEAN.replace(",", "|"), "commas, semicolons or tabs"),
    "unknown name": ("size,price\n1,2\n", "no column 'y'; its columns are 'size', 'price'"),
    "the target's name is only a value": ("x,ok\n1,n\n2,y\n3,n\n", "no column 'y'"),
    "names that differ by case": ("x,X,y\n1,2,3\n", "2 columns named 'x'"),
    "unquoted decimal commas": ("x,y\n1,2,5\n2,3,5\n", "line 2: the header names 2 columns"),
    "unquoted thousands": (CLEAN.replace("1250", "1,250"), "line 4: .* has 3"),
    "a long row that ends in a blank": ("x,y,note\n1,2,\n1,250,3,\n4,5,\n", "line 3: .* has 4"),
    "a short row": ("x,y,z\n1,2,3\n4,6\n7,8,9\n", "line 3: .* has 2"),
    "mostly short rows": ("x,y,z\n1,2,3\n4,6\n7,9\n", "line 3: .* has 2"),
    "a note at the foot": (CLEAN + "Source: census\n", "line 5: .*notes"),
    "a row of units": ("x,y\nm,kg\n" + BODY, "line 2, column 'y': 'kg'"),
    "a repeated header": (CLEAN + CLEAN, "line 5, column 'y': 'y'"),
    "an unclosed quote": ('x,y\n1,2\n"3,4\n5,6\n', "line 3: a quote"),
    "lines count within quotes": ('t\n\nn,x,y\n"a\nb",1,2\nc,3o,4\n', "line 6, column 'x': '3o'"),
    "a total": ("n,x,y\na,1,2\nb,3,5\nTotal,4,7\n", "line 4.*totals"),
    "a total under categories": ("n,x,y\na,1,2\na,3,5\nTOTAL:,4,7\n", "line 4.*totals"),
    "an average": ("n,x,y\na,1,2\nb,3,6\nAverage,2,4\n", "line 4.*totals"),
    "a total in any language": ("n,x,y\na,1,2\nb,3,5\nc,2,1\nd,7,4\nИтого,13,12\n", "6.*totals"),
    "both decimal marks": ("x;y\n1,5;1\n2.5;2\n3,5;3\n", "line 3.*'2.5' has another decimal"),
    "two currencies": ("x,y\n$1,1\n€2,2\n", "line 3.*one currency"),
    "a typo in the target": ("x,y\n1,1\n2,2\n3,thre\n", "line 4.*'thre'.*--classify"),
    "numbers among many of one word": ("x,y\n1,1\n2,1\nno,1\nno,1\nno,1\n", "'no' is not a number"),
    "only identifiers": ("who,y\nAnn,1\nBob,2\n", "no features.*'who'"),
    "Windows text": ("x,y,é\n1,2,3\n".encode("cp1252"), "--encoding"),
    "UTF-16": (CLEAN.encode("utf-16"), "--encoding"),
    "UTF-16 with no mark": (CLEAN.encode("utf-16-le"), "--encoding"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_a_refusal_names_its_cause(load, name):
    content, message = REFUSED[name]
    with pytest.raises(ValueError, match=message):
        load(content)


@pytest.mark.parametrize(
    "cell",
    ["3o", "1_0", "inf", "-Infinity", "1e999", "0x10", "#DIV/0!", "(4)", "10²", "1.2.3", "-"],
)
def test_a_stray_cell_is_shown_with_its_line_and_column(load, cell):
    with pytest.raises(ValueError) as refusal:
        load(f"rooms,y\n1,1\n{cell},2\n3,3\n", drop_missing=True)
    assert f"line 3, column 'rooms': {cell!r}" in str(refusal.value)


AMOUNTS = {
    "date or time": [
        *["2024-01-0#", "#/1/24", "0#.01.2024", "2024-01-0#T10:00:00Z", "# Jan 2024", "0#JAN2024"],
        *["March #, 2024", "Mon, # Sep 2024", "Jan-2#", "2024-0#", "2024Q#", "#:30", "#h 30m"],
    ],
    "percentage": ["#%", "-#.5 %", "%#"],
    "price": ["USD #", "US$#", "$#M", "($#.00)", "PLN #.50", "#,- €", "$# per day"],
    "unit": ["# kg", "#km", "# m²", "# m2", "# sq ft", "#°C", "# EUR", "# Bedrooms"],
    "not a number": ["'#", '="#"', "~#", "#_0"],
}


@pytest.mark.parametrize(("cause", "form"), [(c, form) for c in AMOUNTS for form in AMOUNTS[c]])
@pytest.mark.parametrize("digits", ["1122", "1234"])
def test_amounts_never_become_categories_or_identifiers(load, cause, form, digits):
    rows = "".join(f"1;{form.replace('#', digit)};{digit}\n" for digit in digits)
    with pytest.raises(ValueError, match=f"line 2, column 'x'.*{cause}"):
        load("other;x;y\n" + rows)


@pytest.mark.parametrize(
    "pair",
    ["1st/2nd", "18-25/26-35", "<=50K/>50K", "A1/B2", "April/May", "FALSE/TRUE", "None/Some"],
)
def test_these_are_categories(load, pair):
    a, b = pair.split("/")
    assert load(f"x,y\n{a},1\n{b},2\n{a},3\n")[0] == [[1, 0], [0, 1], [1, 0]]


def test_categories_and_labels_ignore_case_and_spacing(load):
    content = "x,y\nCafé,Yes\n cafe\u0301 ,yes\nCAFÉ.,Yes\nold  inn,no\nOld\xa0Inn,no\n"
    assert load(content) == ([[1, 0]] * 3 + [[0, 1]] * 2, ["Yes", "Yes", "Yes", "no", "no"])


def test_numbers_can_be_declared_categories(load):
    content = "x,y\n10,1\n9,1.0\n3+,2\n"
    expected = [[0, 1, 0], [1, 0, 0], [0, 0, 1]], ["1", "1", "2"]
    assert load(content, categorical=["x"], classify=True) == expected


@pytest.mark.parametrize(
    ("content", "x"),
    [
        ("x,y\n1.250,1\n", 1.25),
        ("x;y\n1,250;1\n", 1.25),
        ("x;y\n1.250;1,5\n", 1250),
        ("x;y\n1.250;1.5\n", 1.25),
        ("x;y\n1,250;1.5\n", 1250),
        ('x,y\n"1,250",1.5\n', 1250),
        ("x;y\n0.250;1\n", 0.25),
        ('x,y\n"1,250,000",1\n', 1_250_000),
    ],
)
def test_the_rest_of_the_file_settles_three_digits_after_a_mark(load, content, x):
    assert load(content)[0] == [[x]]


@pytest.mark.parametrize(
    ("content", "with_point", "with_comma"),
    [("x;y\n1.250;1\n", 1.25, 1250), ('x,y\n"1,250",1\n', 1250, 1.25)],
)
def test_where_nothing_settles_them_the_user_must(load, content, with_point, with_comma):
    with pytest.raises(ValueError, match=r"line 2, column 'x'.*--decimal"):
        load(content)
    assert load(content, decimal=".")[0] == [[with_point]]
    assert load(content, decimal=",")[0] == [[with_comma]]


@pytest.mark.parametrize("gap", ["", " ", "NA", "NaN", "n/a", "#N/A", "null", "?"])
@pytest.mark.parametrize("value", ["1", "flat"])
def test_a_missing_value_is_refused_or_its_row_dropped(load, gap, value):
    content = f"x,y\n{value},1\n{gap},2\n{value},3\n{value},{gap}\n"
    with pytest.raises(ValueError, match=r"line 3, column 'x'.*--drop-missing"):
        load(content)
    assert load(content, drop_missing=True) == ([[1], [1]], [1, 3])


def test_columns_that_are_not_used_may_hold_anything(load):
    content = "x,when,z,z,y\n1,2024-01-01,NA,3o,2\n"
    assert load(content, features=["X"]) == load(content, features="x") == ([[1]], [2])


def test_an_identifier_is_a_feature_if_it_is_named(load):
    assert load("who,y\nAnn,1\nBob,2\n", features=["who"])[0] == [[1, 0], [0, 1]]


def test_the_target_is_never_a_feature(load):
    with pytest.raises(ValueError, match="'y' is the target"):
        load(CLEAN, features=["x", " Y"])


def test_a_label_may_equal_the_name_of_its_column(load):
    assert load(",x,spam\nA,1,spam\nB,2,ham\n", "spam") == ([[1], [2]], ["spam", "ham"])


def test_years_can_be_names(load):
    assert load("Sales, May\n\n2023,2024\n1,2\n3,4\n", "2024") == ([[1], [3]], [2, 4])


def test_rows_that_only_resemble_totals_are_data(load):
    assert load("x,y\n1,10\n2,20\n3,30\n")[1] == [10, 20, 30]
    assert load("quality,y\ngood,1\ngood,2\naverage,3\n")[1] == [1, 2, 3]
    assert load("brand,y\nTotal,1\nShell,2\ntotal,3\n")[1] == [1, 2, 3]


@pytest.mark.parametrize("encoding", ["utf-16", "cp1252"])
def test_another_encoding_can_be_named(load, encoding):
    assert load(("é,y\n" + BODY).encode(encoding), features=["É"], encoding=encoding) == (X, Y)


@pytest.mark.parametrize("encoding", ["klingon", "base64"])
def test_an_unknown_encoding_is_named(load, encoding):
    with pytest.raises(ValueError, match=f"--encoding {encoding} is not known"):
        load(CLEAN, encoding=encoding)


def test_a_workbook_is_told_to_be_saved_as_csv(load):
    with zipfile.ZipFile(content := io.BytesIO(), "w") as workbook:
        workbook.writestr("xl/workbook.xml", "<workbook/>")
    with pytest.raises(ValueError, match="Excel"):
        load(content.getvalue())


def test_the_row_limit_is_a_million(load):
    assert len(load("x,y\n" + "1,2\n" * 1_000_000)[1]) == 1_000_000
    with pytest.raises(ValueError, match="limit of 1,000,000"):
        load("x,y\n" + "1,2\n" * 1_000_001)


def test_the_column_limit_counts_categories(load):
    def categories(n):
        return "kind,y\n" + "".join(f"c{i},{i}\n" for i in range(n)) * 2

    assert len(load(categories(500))[0][0]) == 500
    with pytest.raises(ValueError, match=r"'kind' has 501 categories.*limit is 500"):
        load(categories(501))
    with pytest.raises(ValueError, match=r"501 columns.*limit is 500"):
        load("".join(f"x{j}," for j in range(501)) + "y\n" + "1," * 501 + "1\n")


def test_a_fault_past_the_first_block_has_the_right_line(load):
    n = 2 * reading.BLOCK_ROWS + 7
    with pytest.raises(ValueError, match=f"line {n + 2}, column 'x': 'oops'"):
        load("x,y\n" + "1,2\n" * n + "oops,2\n1,2\n")


FLOATS = st.floats(-1e100, 1e100)


@given(
    rows=st.lists(st.tuples(FLOATS, FLOATS), max_size=3),
    dialect=st.sampled_from([",.", ",,", ";.", ";,", "\t.", "\t,"]),
    line_end=st.sampled_from(["\n", "\r", "\r\n"]),
    quoting=st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    title=st.text(st.sampled_from("Sale ,;\t2"), max_size=12),
)
def test_what_the_csv_module_writes_is_read_back(load, rows, dialect, line_end, quoting, title):
    rows = [(0.5, 0.25), *rows]  # This shows the decimal mark.
    separator, mark = dialect
    text = io.StringIO(title + line_end, newline="")
    text.seek(0, io.SEEK_END)
    writer = csv.writer(text, delimiter=separator, lineterminator=line_end, quoting=quoting)
    writer.writerows([["x", "y"], *([repr(v).replace(".", mark) for v in row] for row in rows)])
    assert load(text.getvalue()) == ([[x] for x, _ in rows], [y for _, y in rows])


@given(st.lists(st.sampled_from([*',;\t\n\r"-.$ xy12', "x,y\n", "NA", "Total", "1,2\n"])))
def test_any_text_gives_a_table_or_a_refusal(load, pieces):
    try:
        X, y = load("".join(pieces), drop_missing=True)
    except ValueError as refusal:
        assert "data.csv" in str(refusal)
    else:
        assert len(X) == len(y) > 0


def test_a_column_that_is_left_out_does_not_count_towards_the_limit(load):
    header, numbers = "".join(f"x{j}," for j in range(500)), "1," * 500
    assert len(load(f"who,{header}y\nAnn,{numbers}1\nBob,{numbers}2\n")[0][0]) == 500


@pytest.mark.parametrize("name", ["Id", "PassengerId", "house_id", "index", "rownames"])
def test_a_column_that_numbers_the_rows_is_a_feature_only_by_name(load, name):
    text = f"{name},x,y\n1,7,10\n2,5,20\n4,6,30\n"
    assert load(text)[0] == [[7], [5], [6]]
    assert load(text, features=[name])[0] == [[1], [2], [4]]


@pytest.mark.parametrize(("name", "last"), [("paid", 3), ("X", 3), ("id", 2), ("index", 2.5)])
def test_other_numbers_are_features(load, name, last):
    assert load(f"{name},y\n1,10\n2,20\n{last},30\n")[0] == [[1], [2], [last]]


def test_dollars_between_commas_have_thousands(load):
    assert load('x,y\n1,"$255,735"\n2,"$99,000"\n')[1] == [255735, 99000]


def test_other_prices_with_three_digits_after_the_mark_are_ambiguous(load):
    text = "x\ty\n1\t255.735 €\n2\t99.000 €\n"
    with pytest.raises(ValueError, match="--decimal"):
        load(text)
    assert load(text, decimal=",")[1] == [255735, 99000]


def test_a_spreadsheet_error_is_not_a_category(load):
    with pytest.raises(ValueError, match="line 3, column 'kind': '#REF!'"):
        load("kind,y\nflat,1\n#REF!,2\nflat,3\nhouse,4\n")
