"""However a table was saved, it gives the same rows, or a message that names the cause."""

import csv
import gzip
import io
import json
import zipfile
from datetime import date, datetime

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from gamerec.errors import UserError
from gamerec.sources.tables import delimited
from gamerec.sources.tables.table import Hints
from gamerec.warehouse.imports.interactions import read_interactions

HEADER = "player_id,game,hours,date\n"
BODY = '007,Pokémon™,12.5,2024-03-15\np2,"Papers, Please",1234.5,2024-01-02\n'
CLEAN = HEADER + BODY
NAMES = HEADER.strip().split(",")
CELLS = [
    ["007", "Pokémon™", 12.5, date(2024, 3, 15)],
    ["p2", "Papers, Please", 1234.5, date(2024, 1, 2)],
]
ROWS = [(player, f"title:{game}", hours, day) for player, game, hours, day in CELLS]


def rows(path, **hints):
    table = read_interactions(path, Hints(**hints)).rows["interactions"]
    return [tuple(row.values()) for row in table.to_pylist()]


def zipped(**members):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, text in members.items():
            archive.writestr(name, text)
    return content.getvalue()


SAVED = {
    "clean": CLEAN,
    "byte-order mark": "\ufeff" + CLEAN,
    "utf-16": CLEAN.encode("utf-16"),
    "windows": CLEAN.replace("\n", "\r\n").encode("cp1252"),
    "old mac": CLEAN.replace("\n", "\r"),
    "accents apart": CLEAN.replace("é", "e\u0301"),
    "no last line end": CLEAN.strip(),
    "gzip": gzip.compress(CLEAN.encode()),
    "zip": zipped(export=CLEAN),
    "title": "Sales export\nDate:,2024\n\n" + CLEAN,
    "empty rows": HEADER + "\n,,,\n" + BODY.replace("\n", "\n  \n"),
    "empty columns": "".join(f",{line},\n" for line in CLEAN.splitlines()),
    "spaces": CLEAN.replace(',"', ', "').replace("007,", " 007\u00a0,"),
    "spellings": "User ID,Title,HOURS PLAYED ,Purchase date\n" + BODY,
    "joined": HEADER + BODY.replace("\n", "\n" + HEADER),
    "totals": CLEAN + "Total,,1247,\n",
    "protected id": CLEAN.replace("007", '"=""007"""'),
    "german": "sep=;\nplayer_id;game;hours;date\n007;Pokémon™;12,5;15.03.2024\n"
    "p2;Papers, Please;1.234,5;02.01.2024\n",
    "american tabs": "player_id\tgame\thours\tdate\n007\tPokémon™\t12:30\t3/15/24 1:05 PM\n"
    "p2\tPapers, Please\t1,234.5 hrs\t1/2/24\n",
    "json lines": "".join(
        json.dumps(dict(zip(NAMES, row, strict=True)), default=str) + "\n" for row in CELLS
    ),
    "workbook": [NAMES, *CELLS],
    "workbook with notes": {
        "Notes": [["Name", "Sales"]],
        "Data": [["Sales"], [], *([None, *row] for row in [NAMES, *CELLS])],
    },
}


@pytest.mark.parametrize("form", SAVED)
def test_every_way_of_saving_gives_the_same_rows(write, form):
    assert rows(write(SAVED[form])) == ROWS


def test_parquet_keeps_its_types(tmp_path):
    columns = {
        "player_id": pa.array(["007", "p2"]).dictionary_encode(),
        "appid": [620.0, 400.0],
        "hours": [float("nan"), 2],
        "date": [datetime(2024, 3, 15, 23, 59), None],
    }
    pq.write_table(pa.table(columns), tmp_path / "a[1].parquet")
    assert rows(tmp_path / "a[1].parquet") == [
        ("007", "steam:620", None, date(2024, 3, 15)),
        ("p2", "steam:400", 2, None),
    ]


@pytest.mark.parametrize(
    ("title", "encoding"),
    [
        ("DARK SOULS™ III®", "utf-8"),
        ("Brütal – Assassin’s", "cp1252"),
        ("Watch_Dogs® 2", "cp1252"),
        ("Ведьмак", "cp1251"),
    ],
)
def test_a_short_file_is_decoded_rightly(write, title, encoding):
    path = write(f"player_id,game,hours\n007,{title},12.5\np2,Portal 2,3\n", encoding=encoding)
    assert rows(path)[0][1] == f"title:{title}"


@pytest.mark.parametrize("encoding", ["cp1251", "utf-8", "utf-16", "utf-32"])
def test_a_few_cyrillic_names_among_many_english_ones_are_decoded_rightly(write, encoding):
    titles = [*["The Talos Principle"] * 500, "Ведьмак", "Космические рейнджеры"]
    lines = "".join(f"p{number},{title}\n" for number, title in enumerate(titles))
    path = write(f"player_id,game\n{lines}", encoding=encoding)
    assert {row[1] for row in rows(path)} == {f"title:{title}" for title in titles}


@pytest.mark.parametrize(
    "text",
    ["15 Mar, 2024", "March 15th, 2024", "2024/3/15", "20240315", "45366", "1710500000",
     "2024-03-15T23:30:00-08:00", "15-Mar-24", "2024年3月15日"],
)  # fmt: skip
def test_date_spellings(write, text):
    assert rows(write(f'player_id,appid,date\na,1,"{text}"\n'))[0][2] == date(2024, 3, 15)


def test_steam_names_and_minutes(write):
    path = write("steamid,App ID,name,playtime_forever\n76561197960287930,620,Portal 2,90\n")
    assert rows(path) == [("steam:76561197960287930", "steam:620", 1.5)]


def test_ids_that_passed_through_floats_are_whole_again_but_others_stay(write):
    assert [row[0] for row in rows(write("player_id,appid\n7.0,1\n12.0,1\n"))] == ["7", "12"]
    ids = ["007", "7", "7.0", "1e3", "NA"]
    path = write("player_id,appid\n" + "".join(f"{one},1\n" for one in ids))
    assert [row[0] for row in rows(path)] == ids


DOUBTS = {
    "--dates": (HEADER + "a,b,1,01/02/2024\n", {"dates": "day-first"}, 3, date(2024, 2, 1)),
    "--decimal point": (HEADER + 'a,b,"1,234",\n', {"decimal": "point"}, 2, 1234),
    "--decimal comma": ("player_id;game;hours\na;b;1.250\n", {"decimal": "comma"}, 2, 1250),
    "minutes": ("player_id,game,playtime\na,b,30\n", {"columns": {"minutes": "playtime"}}, 2, 0.5),
    "player_id=#1": ("user,player,game\na,b,c\n", {"columns": {"player_id": "#2"}}, 0, "b"),
    "player_id=NAME": ("Kunde,game\na,b\n", {"columns": {"player_id": "kunde"}}, 0, "a"),
    "--sheet": ({"A": [NAMES, CELLS[0]], "B": [NAMES, CELLS[1]]}, {"sheet": "b"}, 0, "p2"),
}


@pytest.mark.parametrize("remedy", DOUBTS)
def test_a_doubt_is_asked_about_and_an_option_settles_it(write, remedy):
    content, hints, place, value = DOUBTS[remedy]
    with pytest.raises(UserError, match=remedy):
        rows(write(content))
    assert rows(write(content), **hints)[0][place] == value


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "is empty"),
        ([], "is empty"),
        (HEADER, "no rows"),
        ("player_id,hours\na,1\n", "no column game_id"),
        ("player_id,appid\n7.65612E+16,1\n", "rounded"),
        ('steamid,appid\n"7,65612E+16",1\n', "rounded"),
        ([["steam_id", "appid"], [76561197960287930, 1]], "rounded"),
        ("steamid,appid\n" + "".join(f"76561197960287{n}00,1\n" for n in (1, 4, 9)), "rounded"),
        (HEADER + 'a,"b,1,\nc,d,2,\n', "Row 2 has a quote"),
        ('player_id,game\na,b\nc,"d\n', "Row 3 has a quote"),
        (HEADER + "a,b,1,13/01/2024\na,b,1,01/13/2024\n", "has both"),
        (gzip.compress(CLEAN.encode())[:-12], "cannot be unpacked"),
        (zipped(one=CLEAN, two=CLEAN), "zip of 2 files"),
        (b"PAR1 cut short", "Parquet file cannot be read"),
        ('{"player_id": "a"}\n{"player_id"\n', "Line 2"),
    ],
)
def test_a_file_that_cannot_be_read_rightly_is_refused(write, content, cause):
    with pytest.raises(UserError, match=cause):
        rows(write(content))


def test_bad_rows_are_rejected_with_their_numbers_and_causes(write, monkeypatch):
    monkeypatch.setattr(delimited, "BLOCK_BYTES", 20)
    lines = ["Title", HEADER.strip(), "a,b,1,", "", "a,b,-1,", 'a,"two\nlines",1,', ",b,1,"]
    report = read_interactions(write("\n".join([*lines, "a,b,1,soon", "a,b,c,1,2"]))).report
    assert (report.read, report.kept) == (6, 2)
    assert report.rejected.first == [
        (5, "hours '-1' is not a number from 0 to 1,000,000"),
        (7, "has no player_id"),
        (8, "date 'soon' is not a date"),
        (9, "has more cells than the header"),
    ]


def test_a_workbook_keeps_row_numbers_and_tells_of_error_cells(write):
    report = read_interactions(
        write([[], [], NAMES, ["a", "b", "#DIV/0!"], ["a", "b", "x"]])
    ).report
    assert report.rejected.first[0][0] == 5
    assert "C4" in report.notes[0]


def test_a_late_change_of_encoding_is_refused(write, monkeypatch):
    monkeypatch.setattr(delimited, "SAMPLE_BYTES", 30)
    path = write(CLEAN, encoding="cp1252")
    with pytest.raises(UserError, match="--encoding"):
        rows(path)
    assert rows(path, encoding="cp1252") == ROWS


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.lists(
        st.from_regex(r'[a-cé0][a-c,;|"\' ]{0,6}[a-c]', fullmatch=True), min_size=1, max_size=9
    ),
    st.sampled_from(",;\t|"),
    st.sampled_from([csv.QUOTE_ALL, csv.QUOTE_MINIMAL]),
    st.integers(8, 100),
)
def test_ids_come_back_as_written(write, monkeypatch, players, delimiter, quoting, block):
    monkeypatch.setattr(delimited, "BLOCK_BYTES", block)
    text = io.StringIO()
    lines = [("appid", "player_id"), *((1, player) for player in players)]
    csv.writer(text, delimiter=delimiter, quoting=quoting).writerows(lines)
    assert [row[0] for row in rows(write(text.getvalue()))] == players
