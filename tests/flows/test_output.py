import csv
import io
import json
from datetime import date

from hypothesis import given
from hypothesis import strategies as st

from gamerec.flows.output import Format, print_rows, write_csv


@given(st.lists(st.tuples(*[st.text('=-1a,"\r\n', min_size=1)] * 2)))
def test_csv_reads_back_as_the_same_cells_and_none_is_a_formula(rows):
    file = io.StringIO(newline="")
    write_csv(file, ["a", "b"], [*rows, ("x\r=1", "-123")])
    _, *found, last = csv.reader(io.StringIO(file.getvalue(), newline=""))
    assert [tuple(cell.removeprefix("'") for cell in row) for row in found] == rows
    assert not any(cell.startswith(("=", "-a", "-1-", "\r")) for row in found for cell in row)
    assert last == ["x\r=1", "-123"]


def test_json_keeps_every_column_and_is_valid(capsys):
    row = ("Doom", "Quake", [float("nan")], {date(2024, 1, 1): float("inf")})
    print_rows(["name", "name", "name_1", "map"], [row], Format.JSON)
    assert json.loads(capsys.readouterr().out) == [
        {"name": "Doom", "name_1": "Quake", "name_1_1": [None], "map": {"2024-01-01": None}}
    ]
