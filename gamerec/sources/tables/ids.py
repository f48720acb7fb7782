"""Reads ids, which are text, and names."""

import re

import pyarrow as pa
import pyarrow.compute as pc

from gamerec.errors import UserError
from gamerec.sources.steam_ids import FIRST_ID, PREFIX, steam_player_id
from gamerec.sources.tables import limits
from gamerec.sources.tables.values import (
    BadCell,
    Parsed,
    as_text,
    cast_whole,
    is_blank,
    parse_each,
    text_bytes,
)

ROUNDED = re.compile(r"\d(?:[.,]\d+)?[eE]\+\d\d|\d[.,]\d+[eE]1\d|7656\d{13}\.0")
APP = re.compile(r"(?:steam:|.*store\.steampowered\.com/app/)(\d+)(?:/.*)?", re.IGNORECASE)
# What exports write for a missing id. `NA` and `None` are not here: they may be someone's name.
NO_ID = frozenset(["NULL", "null", "\\N", "#N/A", "N/A", "n/a", "NaN", "nan", "<NA>"])
SPREADSHEET_ERROR = re.compile(r"#(?:REF|VALUE|DIV/0|NUM|NULL)!|#NAME\?")

PLAYER_SPELLINGS = {
    "player_id": ["userid customerid memberid accountid", "player user customer uid", "username"],
    "steam_id": ["steamid64 steam64 steam64id steamaccount steamprofile authorsteamid"],
}
GAME_SPELLINGS = ["itemid productid", "sku"]
APP_SPELLINGS = ["steamappid steamapp applicationid app"]


def own_ids(column: pa.Array) -> Parsed:
    """A file's own ids, kept as written."""
    if pa.types.is_floating(column.type):
        exact = 2**53 if column.type == pa.float64() else 2**24
        if (pc.max(pc.abs(column)).as_py() or 0) >= exact:
            _refuse_rounded(f"{pc.max(column).as_py():.5E}")
        whole = cast_whole(pc.if_else(pc.is_nan(column), None, column), pa.int64())
        column = column if whole is None else whole
    column = as_text(column)
    _refuse_zeroed(column)
    if _is_plain(column):
        return Parsed(column)
    parsed = parse_each(column, _own_id, pa.string())
    # A column of whole numbers that passed through floating point, as pandas writes it.
    if pc.all(pc.match_substring_regex(parsed.values, r"^(0|[1-9]\d*)\.0$")).as_py():
        parsed.values = pc.utf8_slice_codeunits(parsed.values, 0, -2)
    return parsed


def steam_accounts(column: pa.Array) -> Parsed:
    column = as_text(column)
    _refuse_zeroed(column)
    return _prefixed(column, FIRST_ID) or parse_each(column, _steam_account, pa.string())


def steam_apps(column: pa.Array) -> Parsed:
    return _prefixed(column, 0) or parse_each(column, _steam_app, pa.string())


def names(column: pa.Array) -> Parsed:
    return parse_each(column, _name, pa.string())


def linked_ids(rows: pa.Table, own: str, steam: str) -> tuple[pa.ChunkedArray, pa.Table]:
    """Each row's own id, or else its Steam id; and the different pairs in rows that have both."""
    given = [rows[name] for name in (own, steam) if name in rows.column_names]
    ids = pc.coalesce(*given) if given else pa.chunked_array([pa.nulls(len(rows), pa.string())])
    both = given if len(given) == 2 else [pa.array([], pa.string())] * 2
    pairs = pa.table(both, names=[own, "steam_id"]).drop_null()
    if len(pairs):
        pairs = pairs.filter(pc.not_equal(pairs[own], pairs["steam_id"]))
        pairs = pairs.group_by(pairs.column_names, use_threads=False).aggregate([])
    return ids, pairs


def _is_plain(column: pa.Array) -> bool:
    """Whether every cell is an id as it stands, which a large file needs told at once."""
    lengths = pc.min_max(pc.binary_length(column)).as_py()
    if not lengths["min"] or lengths["max"] > limits.ID_LENGTH:
        return False
    letters = text_bytes(column)
    if letters.min() < ord("-") or letters.max() > ord("~") or (letters == ord(".")).any():
        return False
    short = column.filter(pc.less_equal(pc.binary_length(column), 4))
    return NO_ID.isdisjoint(short.unique().to_pylist())


def _prefixed(column: pa.Array, below_first: int) -> Parsed | None:
    """The column as Steam's ids, if it is all plain numbers in their range."""
    is_whole = column.type == pa.string() or pa.types.is_integer(column.type)
    numbers = cast_whole(column, pa.int64()) if is_whole else None
    if numbers is None or numbers.null_count == len(numbers):
        return None
    if pc.min(numbers).as_py() <= below_first or pc.max(numbers).as_py() >= below_first + 2**32:
        return None
    return Parsed(pc.binary_join_element_wise(PREFIX, numbers.cast(pa.string()), ""))


def _own_id(text: str) -> str | None:
    text = _unprotected(text)
    if len(text) > limits.ID_LENGTH or "\n" in text or SPREADSHEET_ERROR.fullmatch(text):
        raise BadCell("is not an id")
    if ROUNDED.fullmatch(text):
        _refuse_rounded(text)
    return None if text in NO_ID else text


def _steam_account(text: str) -> str | None:
    if is_blank(text):
        return None
    if account := steam_player_id(_own_id(text.removeprefix("'")) or ""):
        return account
    raise BadCell("is not a Steam id")


def _steam_app(text: str) -> str | None:
    if is_blank(text):
        return None
    text = found[1] if (found := APP.fullmatch(text)) else _unprotected(text)
    if re.fullmatch(r"\d{1,3}(?:[,. ]\d{3})+", text):
        text = re.sub(r"\D", "", text)
    try:
        number = float(text)
    except ValueError:
        number = -1
    if not (0 <= number < 2**32 and number == int(number)):
        raise BadCell("is not a Steam app's number")
    return f"{PREFIX}{int(number)}" if number else None


def _name(text: str) -> str | None:
    if len(text) > limits.TITLE_LENGTH or SPREADSHEET_ERROR.fullmatch(text):
        raise BadCell("is not a name")
    return None if text in NO_ID else " ".join(text.split())


def _unprotected(text: str) -> str:
    """Exports write ="007" to keep Excel from dropping the zeros."""
    return text[2:-1] if text.startswith('="') and text.endswith('"') else text


def _refuse_zeroed(column: pa.Array) -> None:
    """Shown in full, a rounded Steam id ends in 00, as only one real id in a hundred does."""
    # The start clears most files at once, but one player's library may fill it.
    for part in (column[:200], column):
        cells = part.unique().to_pylist()
        accounts = [text for text in cells if re.fullmatch(r"7656\d{13}(?:\.0+)?", text)]
        if not accounts or any(text[15:17] != "00" for text in accounts):
            return
    if len(accounts) >= 3:
        _refuse_rounded(accounts[0])


def _refuse_rounded(text: str) -> None:
    raise UserError(
        f"The id {text} was rounded by a spreadsheet, which keeps only 15 digits of a number, so "
        "different players would be merged: export it again with the column formatted as text."
    )
